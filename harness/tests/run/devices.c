/* Each device is counted once, and used as asked. */
#include "run/record/devices.h"
#include "run/distributed/placement.h"
#include "run/loader/hardware.h"
#include "run/process/launcher.h"
#include "tests/support.h"

#include <stdlib.h>

TestSuite(devices, .init = enter_scratch, .fini = leave_scratch);

#define RUN " primcheck run --out out --subject right/sort --case sort:n=5 "
#define ON_MOCK RUN "--backend cuda --modules " MODULES "/mock "
#define ON_SICK RUN "--backend sim --modules " MODULES "/wrong --modules " MODULES "/sick "

static void expect_devices(const char *expected) {
    const json_t *devices = json_object_get(run_json(), "devices");
    char got[16] = "";
    for (size_t d = 0; d < json_array_size(devices); d++) {
        got[d] = (char)('0' + pc_json_count(json_array_get(devices, d), "index"));
    }
    EXPECT_TEXT(got, expected);
}

Test(devices, a_sick_partition_is_found_whatever_address_it_reports) {
    for (int functions = 1; functions <= 4; functions *= 2) {
        EXPECT_EXIT(1, "SICK_PARTITIONS=%d" ON_SICK "--every-device", functions);
        EXPECT_CONTAINS(printed(), "1 of 4 devices disagrees with the others");
        cr_expect(count_results("\"pass\"") == 3 && count_results("\"device\":2,\"status\":\"fail\"") == 1);
        expect_devices("0123");
    }
}

Test(devices, one_partitions_results_do_not_stand_for_another) {
    EXPECT_EXIT(0, "SICK_PARTITIONS=1" ON_SICK "--every-device --device 1");
    EXPECT_EXIT(2, "SICK_PARTITIONS=1" ON_SICK "--every-device --device 2 --resume");
    EXPECT_CONTAINS(printed(), "other devices");
}

Test(devices, different_chips_of_one_name_each_meet_every_case) {
    EXPECT_EXIT(0, "MOCK_CARDS=1 MOCK_DEVICES=2" ON_MOCK);
    cr_expect(count_results("\"device\":0") == 1 && count_results("\"device\":1") == 1);
}

static size_t count_devices(const char *visible_text, const char *numbers_text) {
    json_t *visible = json_loads(visible_text, 0, NULL);
    json_t *numbers = json_loads(numbers_text, 0, NULL);
    pc_rank_devices ranks[2] = {0};
    for (size_t rank = 0; rank < PC_COUNT(ranks); rank++) {
        ranks[rank].visible = pc_devices_from_json(json_array_get(visible, rank));
        ranks[rank].numbers = json_incref(json_array_get(numbers, rank));
        pc_mark_partitions(&ranks[rank].visible, ranks[rank].numbers);
    }
    pc_devices used = pc_place_ranks(ranks, PC_COUNT(ranks), true, false);
    const size_t count = used.count;
    pc_devices_free(&used);
    pc_rank_devices_free(&ranks[0]);
    pc_rank_devices_free(&ranks[1]);
    json_decref(numbers);
    json_decref(visible);
    return count;
}

#define AT(index, pci) "{\"index\":" #index ",\"pci\":\"" #pci "\"}"

Test(devices, ranks_count_a_device_once_under_any_number) {
    cr_expect(count_devices("[[" AT(0, a) "," AT(1, b) "], [" AT(0, b) "]]", "[[], []]") == 2);
    cr_expect(count_devices("[[" AT(0, a) "," AT(1, b) "], [" AT(0, b) "," AT(1, a) "]]", "[[0,1], [1,0]]") ==
              2);
    cr_expect(count_devices("[[" AT(0, a) "," AT(1, a) "], [" AT(0, a) "," AT(1, a) "]]", "[[], []]") == 2);
    cr_expect(count_devices("[[" AT(0, a) "," AT(1, a) "], [" AT(0, a) "," AT(1, a) "]]", "[[0,1], [1,2]]") ==
              3);
    cr_expect(count_devices("[[" AT(0, a) "," AT(1, a) "], [" AT(0, a) "]]", "[[], [1]]") == 2);
    cr_expect(count_devices("[[" AT(0, a) "," AT(1, a) "], [" AT(0, a) "]]", "[[], [2]]") == 3);
}

Test(devices, hip_chooses_among_those_that_rocr_leaves) {
    setenv("ROCR_VISIBLE_DEVICES", "4,6,7", 1);
    setenv("HIP_VISIBLE_DEVICES", "2,0,9", 1);
    json_t *numbers = pc_visible_numbers("hip");
    char *text = json_dumps(numbers, JSON_COMPACT);
    EXPECT_TEXT(text, "[7,4]");
    free(text);
    json_decref(numbers);
}

#define GROUP " CTEST_RESOURCE_GROUP_"

Test(devices, ctests_ids_choose_the_devices_that_they_name) {
    static const char *const rows[][2] = {
        {GROUP "0_GPUS=id:gpu1,slots:1", "1"},
        {GROUP "0_GPUS=id:cuda_2,slots:1", "2"},
        {GROUP "0_GPUS=id:gpu_0000fe02_89ab_cdef_0123_456789abcdef,slots:1", "2"},
        {GROUP "0_GPUS=id:0000_c3_00_0,slots:1", "3"},
        {GROUP "0_GPUS='id:3,slots:2;id:1,slots:1'", "13"},
        {GROUP "0_GPUS=id:1,slots:1" GROUP "1_GPUS=id:2,slots:1", "12"},
        {GROUP "0_CPUS=id:1,slots:1" GROUP "1_NVIDIA_GPU=id:3,slots:1", "3"},
        {GROUP "0_CPUS=id:1,slots:1", "0123"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(0, "MOCK_CARDS=1 MOCK_DEVICES=4 %s" ON_MOCK, rows[i][0]);
        expect_devices(rows[i][1]);
    }
}

Test(devices, an_id_that_names_no_device_is_refused) {
    static const char *const groups[] = {"id:left,slots:1",
                                         "id:gpu4,slots:1",
                                         "id:t1,slots:1",
                                         "id:1x,slots:1",
                                         "id:,slots:1",
                                         "id:gpu,slots:1",
                                         "id:0,slots:1;id:9,slots:1",
                                         "1"};
    for (size_t i = 0; i < PC_COUNT(groups); i++) {
        EXPECT_EXIT(2, "MOCK_CARDS=1 MOCK_DEVICES=4" GROUP "0_GPUS='%s'" ON_MOCK, groups[i]);
        EXPECT_CONTAINS(printed(), "CTest allots the GPU");
    }
}

Test(devices, a_launcher_shows_by_its_variables) {
    static const struct {
        const char *variables[4][2];
        uint32_t rank;
        uint32_t count;
    } rows[] = {
        {{{"MV2_COMM_WORLD_RANK", "1"}, {"MV2_COMM_WORLD_SIZE", "4"}}, 1, 4},
        {{{"JSM_NAMESPACE_RANK", "0"}, {"JSM_NAMESPACE_SIZE", "6"}}, 0, 6},
        {{{"FLUX_TASK_RANK", "2"}, {"FLUX_JOB_SIZE", "3"}}, 2, 3},
        {{{"RANK", "0"}, {"WORLD_SIZE", "8"}, {"SLURM_PROCID", "0"}, {"SLURM_STEP_NUM_TASKS", "1"}}, 0, 8},
        {{{"PMIX_RANK", "0"}}, 0, 2},
        {{{"PALS_RANKID", "5"}}, 5, 6},
        {{{"PMI_RANK", "1"}}, 1, 2},
        {{{"ACME_RANK", "0"}, {"ACME_NRANKS", "3"}}, 0, 3},
        /* A lone task, a batch script, and variables that only look alike. */
        {{{"PMIX_RANK", "0"}, {"SLURM_PROCID", "0"}, {"SLURM_STEP_NUM_TASKS", "1"}}, 0, 0},
        {{{"SLURM_PROCID", "0"}, {"SLURM_NTASKS", "4"}, {"SLURM_NPROCS", "4"}}, 0, 0},
        {{{"RANK", "0"}, {"WORLD_SIZE", "1"}}, 0, 0},
        {{{"LORA_RANK", "16"}, {"BATCH_SIZE", "32"}, {"RANK", "major"}}, 0, 0},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        clearenv();
        setenv("PATH", "/usr/bin:/bin", 1);
        for (size_t v = 0; v < PC_COUNT(rows[i].variables) && rows[i].variables[v][0] != NULL; v++) {
            setenv(rows[i].variables[v][0], rows[i].variables[v][1], 1);
        }
        const pc_launch launch = pc_find_launch();
        cr_expect(launch.rank == rows[i].rank && launch.count == rows[i].count, "row %zu: rank %u of %u", i,
                  launch.rank, launch.count);
    }
}
