/* Which backend a run takes, and when it must not run at all. */
#include "tests/support.h"

#include <stdlib.h>

/* A copy of the program beside sim alone, whatever else was built. */
static void set_up(void) {
    enter_scratch();
    cr_assert(shell("home=$(dirname " PROGRAM ")/.. && mkdir -p bin lib/primcheck && cp " PROGRAM " bin && "
                    "ln -s \"$home/share\" . && ln -s \"$home/lib/primcheck/backend.sim.so\" " MODULES
                    "/wrong/* lib/primcheck") == 0);
}

TestSuite(backend, .init = set_up, .fini = leave_scratch);

#define RUN "bin/primcheck run --out out --subject right/sort --case sort:n=9 "

static void plug_in(const char *vendor, const char *class) {
    cr_assert(shell("mkdir -p sys/bus/pci/devices/1 && cd sys/bus/pci/devices/1 && echo %s > vendor && echo "
                    "%s > class",
                    vendor, class) == 0);
}

static void install_mock(void) {
    cr_assert(shell("ln -s " MODULES "/mock/* lib/primcheck") == 0);
}

static void expect_refusal(const char *command, const char *cause) {
    EXPECT_EXIT(3, "%s", command);
    EXPECT_CONTAINS(printed(), cause);
    EXPECT_CONTAINS(printed(), "--backend sim");
    EXPECT_EXIT(0, "test ! -s out/results.jsonl");
}

Test(backend, with_no_gpu_it_takes_sim_and_says_so) {
    plug_in("0x10de", "0x020000");
    install_mock();
    EXPECT_EXIT(0, "MOCK_DEVICES=broken " RUN);
    EXPECT_CONTAINS(printed(), "on sim, since this machine has no GPU");
    EXPECT_EXIT(77, "MOCK_DEVICES=broken " RUN "--backend cuda");
    EXPECT_EXIT(77, "MOCK_DEVICES=0 bin/primcheck list devices --backend cuda");
    EXPECT_EXIT(77, RUN "--backend hip");
    EXPECT_EXIT(3, "PRIMCHECK_REQUIRE_GPU=1 " RUN "--backend hip");
    EXPECT_EXIT(3, "PRIMCHECK_REQUIRE_GPU=1 MOCK_DEVICES=0 " RUN);
    EXPECT_EXIT(0, "PRIMCHECK_REQUIRE_GPU=1 " RUN "--backend sim");
}

Test(backend, a_device_that_works_is_taken) {
    install_mock();
    EXPECT_EXIT(0, RUN);
    EXPECT_TEXT(pc_json_text(run_json(), "backend"), "cuda");
}

Test(backend, a_run_that_cannot_begin_leaves_no_earlier_pass_standing) {
    install_mock();
    EXPECT_EXIT(0, RUN);
    EXPECT_EXIT(3, "PRIMCHECK_REQUIRE_GPU=true MOCK_DEVICES=broken " RUN "--backend cuda");
    cr_expect(pc_json_count(run_json(), "exit_code") == 3 && count_results("\"pass\"") == 0);
    EXPECT_CONTAINS(read_file("out/junit.xml"), "the driver is too old");
}

Test(backend, a_gpu_whose_driver_will_not_start_is_no_pass_on_sim) {
    plug_in("0x10de", "0x030200");
    install_mock();
    expect_refusal("MOCK_DEVICES=broken " RUN, "the driver is too old");
    expect_refusal("MOCK_DEVICES=broken " RUN "--backend cuda", "the driver is too old");
    expect_refusal("MOCK_DEVICES=0 " RUN, "the driver finds no device");
    EXPECT_EXIT(0, "MOCK_DEVICES=broken " RUN "--backend sim");
    EXPECT_EXIT(77, "CUDA_VISIBLE_DEVICES= MOCK_DEVICES=0 " RUN "--backend cuda");
}

Test(backend, a_gpu_whose_module_will_not_load_is_no_pass_on_sim) {
    plug_in("0x1002", "0x120000");
    expect_refusal(RUN, "there is no backend.hip.so");
    write_file("lib/primcheck/backend.hip.so", "not a library");
    expect_refusal(RUN, "cannot load a module");
}

Test(backend, a_device_file_shows_a_gpu_too) {
    cr_assert(shell("mkdir dev && touch dev/nvidia0") == 0);
    expect_refusal(RUN, "dev/nvidia0");
}

Test(backend, gpus_on_no_bus_are_seen) {
    static const struct {
        const char *files;
        const char *backend; /* NULL if no backend is for such a GPU */
    } machines[] = {
        {"dev/dxg", "cuda"},
        {"dev/dxg usr/lib/wsl/lib/libcuda.so.1 usr/lib/wsl/drivers/iigd_dch.inf_amd64_1", "cuda"},
        {"dev/dxg usr/lib/wsl/drivers/nvami.inf_amd64_1/libcuda.so.1.1", "cuda"},
        {"dev/dxg opt/rocm-6.4.0/lib/libhsa-runtime64.so.1", "hip"},
        {"dev/dxg usr/lib/wsl/drivers/u0386458.inf_amd64_1 usr/lib/wsl/drivers/iigd_dch.inf_amd64_1", "hip"},
        {"dev/dxg usr/lib/wsl/drivers/iigd_dch.inf_amd64_1", NULL},
        {"opt/rocm/lib/libhsa-runtime64.so.1", NULL},
        {"dev/nvgpu/igpu0/ctrl", "cuda"},
        {"dev/nvhost-ctrl-gpu", "cuda"},
        {"proc/driver/nvidia/gpus/0000:01:00.0", "cuda"},
    };
    for (size_t i = 0; i < PC_COUNT(machines); i++) {
        EXPECT_EXIT(machines[i].backend != NULL ? 3 : 0,
                    "for file in %s; do install -D /dev/null %zu/$file; done; PRIMCHECK_SYSROOT=%zu " RUN,
                    machines[i].files, i, i);
        char *words = pc_format("has a GPU for %s", machines[i].backend != NULL ? machines[i].backend : "");
        EXPECT_CONTAINS(printed(), machines[i].backend != NULL ? words : "has no GPU");
        free(words);
    }
}

static void expect_gpu(const char *change, bool counts) {
    cr_assert(shell("%s", change) == 0);
    cr_expect(shell(RUN) == (counts ? 3 : 0), "after %s:\n%s", change, printed());
}

#define BUS "sys/bus/pci/devices/0000:"
#define ADD(address, vendor, kind)                                                                           \
    "(mkdir -p " BUS address " && cd " BUS address " && echo " vendor " >vendor && echo " kind " >class)"

Test(backend, a_processors_own_radeon_counts_only_where_rocm_is_installed) {
    expect_gpu("install -D /dev/null dev/kfd && " ADD("c5:00.0", "0x1002", "0x030000"), true);
    expect_gpu(ADD("c5:00.1", "0x1002", "0x040300") " && " ADD("c6:00.0", "0x1022", "0x130000"), true);
    expect_gpu(ADD("c5:00.2", "0x1022", "0x108000"), false);
    EXPECT_EXIT(3, "ROCM_PATH=/rocm " RUN);
    expect_gpu("mkdir -p opt/rocm-7.2.4", true);
    expect_gpu("rm -r opt && install -D /dev/null usr/lib/x86_64-linux-gnu/libamdhip64.so.5", true);
    expect_gpu("rm -r usr && " ADD("d3:00.0", "0x1002", "0x030000"), true);
    expect_gpu("rm -r " BUS "d3:00.0 && " ADD("c5:00.0", "0x1002", "0x120000"), true);
}

Test(backend, a_container_has_only_the_gpus_that_it_was_given) {
    expect_gpu("mkdir -p dev proc/driver/nvidia/gpus/0000:17:00.0 && " ADD("17:00.0", "0x10de", "0x030200"),
               true);
    expect_gpu("touch .dockerenv", true);
    expect_gpu("mkdir " BUS "17:00.0/driver", false);
    EXPECT_EXIT(3, "PRIMCHECK_REQUIRE_GPU=1 " RUN);
    expect_gpu("touch dev/nvidiactl", true);
    expect_gpu("rm dev/nvidiactl .dockerenv", true);
    EXPECT_EXIT(0, "KUBERNETES_SERVICE_HOST=cluster " RUN);
    expect_gpu(
        "install -D /dev/null run/.containerenv && " ADD("17:00.0", "0x1002", "0x120000") " && rm -r proc",
        false);
    expect_gpu("touch dev/kfd", true);
}

Test(backend, an_amd_gpu_is_hidden_by_any_variable_that_rocm_heeds) {
    plug_in("0x1002", "0x120000");
    EXPECT_EXIT(0, "ROCR_VISIBLE_DEVICES= " RUN);
    EXPECT_EXIT(0, "CUDA_VISIBLE_DEVICES=NoDevFiles " RUN);
    EXPECT_EXIT(3, "CUDA_VISIBLE_DEVICES= HIP_VISIBLE_DEVICES=0 " RUN);
    EXPECT_EXIT(3, "ROCR_VISIBLE_DEVICES=9 " RUN);
}

Test(backend, under_wsl_a_gpu_that_works_raises_no_alarm_for_the_other_maker) {
    install_mock();
    EXPECT_EXIT(0, "mkdir dev && touch dev/dxg && bin/primcheck list devices && " RUN);
    EXPECT_EXIT(77, RUN "--backend hip");
}

Test(backend, one_bad_module_of_subjects_stops_the_run) {
    install_mock();
    write_file("lib/primcheck/other.cuda.so", "not a library");
    expect_refusal(RUN, "other.cuda.so");
}

Test(backend, a_device_that_will_not_open_blames_no_subject) {
    install_mock();
    EXPECT_EXIT(3, "MOCK_DEVICES=closed " RUN);
    EXPECT_CONTAINS(printed(), "cuda:0: the device cannot be used: no kernel image is available");
    cr_expect(count_results("\"case\"") == 0);
}

Test(backend, a_module_that_does_not_fit_is_named_with_the_cause) {
    EXPECT_EXIT(3, RUN "--modules " MODULES "/future");
    EXPECT_CONTAINS(printed(), "future.sim.so: it was built for interface version 2");
    EXPECT_EXIT(3, "mkdir twice && cp lib/primcheck/wrong.sim.so twice && " RUN
                   "--modules twice --modules lib/primcheck");
    EXPECT_CONTAINS(printed(), "is in both");
    EXPECT_EXIT(3, "cp " MODULES "/mock/wrong.cuda.so twice/wrong.sim.so && " RUN "--modules twice");
    EXPECT_CONTAINS(printed(), "it was built for the backend cuda");
    EXPECT_EXIT(2, "mkdir empty && " RUN "--modules empty");
    EXPECT_CONTAINS(printed(), "found no subjects for sim");
}
