/* The real hip backend, on the stand-in for AMD's library. */
#include "tests/support.h"

#include <stdlib.h>

#define ROCM_5_2 "STAND_IN_VERSION=50221153 "
#define ROCM_6_0 "STAND_IN_VERSION=60032831 "

#define ON_HIP " --backend hip --modules " MODULES "/hip --out out "
#define RUN " primcheck run" ON_HIP
#define SMALL RUN "--subject right/sort --case sort:n=5 "

/* A machine whose bus shows an Instinct GPU. */
static void set_up(void) {
    enter_scratch();
    setenv("LD_LIBRARY_PATH", MODULES "/stand-in", 1);
    cr_assert(shell("mkdir -p sys/bus/pci/devices/1 && cd sys/bus/pci/devices/1 && echo 0x1002 >vendor && "
                    "echo 0x120000 >class") == 0);
}

TestSuite(hip, .init = set_up, .fini = leave_scratch);

static const json_t *device(size_t index) {
    return json_array_get(json_object_get(run_json(), "devices"), index);
}

Test(hip, a_device_is_described) {
    EXPECT_EXIT(0, "mkdir -p sys/module/amdgpu && echo 6.16.13 >sys/module/amdgpu/version &&" SMALL);
    EXPECT_TEXT(pc_json_text(device(0), "model"), "AMD Instinct MI300X (gfx942, 38 multiprocessors)");
    EXPECT_TEXT(pc_json_text(device(0), "architecture"), "gfx942");
    EXPECT_TEXT(pc_json_text(device(0), "uuid"), "GPU-ab9aee17a8d0754d");
    EXPECT_TEXT(pc_json_text(device(0), "pci"), "0000:c1:00.0");
    EXPECT_TEXT(pc_json_text(device(0), "driver"), "6.16.13 (amdgpu)");
    EXPECT_TEXT(pc_json_text(device(0), "runtime"), "7.2.53211");
    cr_expect(json_is_true(json_object_get(device(0), "verifies")));
}

Test(hip, results_under_one_driver_do_not_stand_for_another) {
    EXPECT_EXIT(0, "mkdir -p sys/module/amdgpu && echo 6.14.14 >sys/module/amdgpu/version &&" SMALL);
    EXPECT_EXIT(0, SMALL "--resume");
    EXPECT_EXIT(2, "echo 6.16.13 >sys/module/amdgpu/version &&" SMALL "--resume");
}

Test(hip, different_chips_of_one_name_each_meet_every_case) {
    EXPECT_EXIT(0, "STAND_IN_DEVICES=2" SMALL);
    cr_expect(count_results("\"pass\"") == 1);
    EXPECT_EXIT(0, "STAND_IN_DEVICES=2 STAND_IN_CARDS=1" SMALL);
    cr_expect(count_results("\"device\":0") == 1 && count_results("\"device\":1") == 1);
    EXPECT_TEXT(pc_json_text(device(1), "uuid"), "");
}

Test(hip, a_sick_partition_is_found_with_and_without_its_pci_function) {
    for (int old = 0; old <= 1; old++) {
        EXPECT_EXIT(1,
                    "%sSTAND_IN_DEVICES=4 STAND_IN_SICK=2" RUN
                    "--subject errors/b-asks --case sort:n=5,input=sorted --every-device",
                    old ? ROCM_6_0 : "");
        cr_expect(count_results("\"pass\"") == 3 && count_results("\"device\":2,\"status\":\"fail\"") == 1);
    }
}

Test(hip, partitions_go_by_their_numbers_on_the_whole_machine) {
    static const struct {
        const char *variables;
        uint64_t numbers[2];
    } rows[] = {
        {"ROCR_VISIBLE_DEVICES=5,2", {5, 2}},
        {"ROCR_VISIBLE_DEVICES='5, 2'", {5, 2}},
        {"CUDA_VISIBLE_DEVICES=3,1", {3, 1}},
        {"HIP_VISIBLE_DEVICES=6,6,4 CUDA_VISIBLE_DEVICES=3,1", {6, 4}},
        {"ROCR_VISIBLE_DEVICES=4,6,7 HIP_VISIBLE_DEVICES=2,0,9,1", {7, 4}},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(0, ROCM_6_0 "STAND_IN_DEVICES=8 %s" SMALL "--every-device", rows[i].variables);
        cr_expect(device(2) == NULL && pc_json_count(device(0), "partition") == rows[i].numbers[0] &&
                      pc_json_count(device(1), "partition") == rows[i].numbers[1],
                  "%s", rows[i].variables);
    }
}

Test(hip, hidden_devices_are_absent_and_missing_ones_are_not) {
    static const struct {
        const char *variables;
        int exit_code;
    } rows[] = {
        {"ROCR_VISIBLE_DEVICES=", 77},
        {"ROCR_VISIBLE_DEVICES=-1 HIP_VISIBLE_DEVICES=0", 77},
        {"HIP_VISIBLE_DEVICES=", 77},
        {ROCM_5_2 "HIP_VISIBLE_DEVICES=", 77},
        {"CUDA_VISIBLE_DEVICES=", 77},
        {"CUDA_VISIBLE_DEVICES= HIP_VISIBLE_DEVICES=0", 0},
        {"CUDA_VISIBLE_DEVICES= HIP_VISIBLE_DEVICES=0 STAND_IN_DEVICES=0", 3},
        {"HIP_VISIBLE_DEVICES=1", 3},
        {"STAND_IN_DEVICES=0", 3},
        {"STAND_IN_DEVICES=broken", 3},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        cr_expect(shell("%s" SMALL, rows[i].variables) == rows[i].exit_code, "%s:\n%s", rows[i].variables,
                  printed());
    }
    EXPECT_CONTAINS(printed(), "ROCm's runtime cannot initialise");
}

Test(hip, an_integrated_gpu_whose_runtime_loads_is_no_absent_one) {
    EXPECT_EXIT(3, "cd sys/bus/pci/devices && echo 0x030000 >1/class && mkdir 2 && echo 0x1022 >2/vendor && "
                   "cd - && STAND_IN_DEVICES=0" SMALL);
}

Test(hip, no_subject_gets_the_blame_for_anothers_last_error) {
    static const char *const methods[] = {"host", "device"};
    for (size_t i = 0; i < PC_COUNT(methods); i++) {
        EXPECT_EXIT(1, RUN "--subject 'errors/*' --verify %s --case sort:n=9,input=sorted", methods[i]);
        cr_expect(count_results("\"pass\"") == 3, "%s", printed());
        EXPECT_CONTAINS(printed(), "FAIL  errors/a-fails");
    }
}

Test(hip, nor_for_an_allocation_that_the_harness_had_to_try_twice) {
    for (int moats = 0; moats <= 1; moats++) {
        EXPECT_EXIT(0,
                    "HIP_VMEM_MANAGE_SUPPORT=%d" RUN "--subject memory/much --verify device "
                    "--case sort:n=8,input=sorted --case sort:n=9,input=sorted",
                    moats);
        cr_expect(count_results("\"pass\"") == 2, "%s", printed());
    }
}

Test(hip, a_lack_of_memory_is_no_fault_in_old_words_either) {
    EXPECT_EXIT(3, ROCM_5_2 "STAND_IN_FULL=1" SMALL "--verify device");
    EXPECT_CONTAINS(printed(), "device memory");
    EXPECT_LACKS(printed(), "faulted");
}

Test(hip, a_read_one_item_out_and_a_distant_write_fall_into_a_moat) {
    static const char *const versions[] = {"60443484", "70051831", "70253211"};
    for (size_t i = 0; i < PC_COUNT(versions); i++) {
        EXPECT_EXIT(1,
                    "STAND_IN_VERSION=%s" RUN "--subject right/sort --subject wrong/reads-past-end "
                    "--subject wrong/far-away --case sort:n=512",
                    versions[i]);
        cr_expect(count_results("\"pass\"") == 1 && count_results("\"status\":\"crash\"") == 2, "%s",
                  printed());
        EXPECT_LACKS(printed(), "moats");
    }
}

Test(hip, without_moats_the_run_says_why) {
    static const char *const rows[][2] = {
        {ROCM_5_2, "they need ROCm 6.4.2 or later"},
        {"STAND_IN_VERSION=60140093", "they need ROCm 6.4.2 or later"},
        {"STAND_IN_VERSION=60443483", "they need ROCm 6.4.2 or later"},
        {"HIP_VMEM_MANAGE_SUPPORT=0", "the driver has no virtual memory management"},
        {"STAND_IN_ARCHITECTURE=gfx1201", "AMD's driver can lose stores to new mappings on RDNA 4"},
        {"ulimit -v 64000000;", "the driver cannot reserve 128 GiB of addresses"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(
            1, "%s" RUN "--subject right/sort --subject wrong/past-end --case sort:n=512 --verify device",
            rows[i][0]);
        EXPECT_CONTAINS(printed(), rows[i][1]);
        EXPECT_TEXT(pc_json_text(device(0), "why_no_moats"), rows[i][1]);
        cr_expect(count_results("\"pass\"") == 1 && count_results("\"check\":\"bounds\"") == 1);
    }
    EXPECT_EXIT(0, SOURCE_DIR "/harness/tests/frozen/validate " SOURCE_DIR
                              "/reports/run.schema.json out/run.json");
}

Test(hip, a_spoiled_capture_is_an_error_and_leaves_the_stream_usable) {
    EXPECT_EXIT(1, RUN "--subject 'graph/*' --case sort:n=9,input=sorted,launch=graph");
    cr_expect(count_results("\"check\":\"error\",\"detail\":\"during capture") == 1 &&
                  count_results("\"pass\"") == 1,
              "%s", printed());
}

Test(hip, no_other_case_runs_during_a_capture) {
    EXPECT_EXIT(0,
                RUN "--subject graph/b-copies $(for n in $(seq 2 21); do "
                    "echo --case sort:n=$n,input=sorted --case sort:n=$n,input=sorted,launch=graph; done)");
    cr_expect(count_results("\"pass\"") == 40, "%s", printed());
}

Test(hip, the_devices_clock_times_a_benchmark) {
    EXPECT_EXIT(0, "primcheck bench" ON_HIP "--subject graph/b-copies --case sort:n=100,input=sorted");
    cr_expect(count_results("\"median_ms\"") == 1, "%s", read_file("out/results.jsonl"));
}
