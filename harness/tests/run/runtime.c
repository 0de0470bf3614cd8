/* What of the cuda and hip backends can be tested without their toolchains. */
#include "runtime/identity.h"
#include "tests/support.h"

#include <dlfcn.h>

TestSuite(runtime, .init = enter_scratch, .fini = leave_scratch);

static pc_device nvidia(const char *name) {
    const pc_runtime_facts facts = {name, "\x00\x11\x22\x33\x44\x55\x66\x77\x88\x99\xaa\xbb\xcc\xdd\xee\xff",
                                    "sm_90", 132, 13000};
    pc_device device = {0};
    pc_identify_nvidia(&facts, &device);
    return device;
}

static pc_device amd(const char *name) {
    const pc_runtime_facts facts = {name, "0123456789abcdef and no end", "gfx90a:xnack-", 104, 0};
    pc_device device = {0};
    pc_identify_amd(&facts, &device);
    return device;
}

Test(runtime, a_mig_instance_has_its_own_kind_of_uuid) {
    const pc_device whole = nvidia("NVIDIA H100 80GB HBM3");
    const pc_device part = nvidia("NVIDIA H100 80GB HBM3 MIG 1g.10gb");
    EXPECT_TEXT(whole.uuid, "GPU-00112233-4455-6677-8899-aabbccddeeff");
    EXPECT_TEXT(part.uuid, "MIG-00112233-4455-6677-8899-aabbccddeeff");
}

Test(runtime, nvml_names_the_driver_where_no_kernel_module_does) {
    cr_assert(dlopen(MODULES "/nvml/libnvidia-ml.so.1", RTLD_NOW) != NULL);
    pc_device device = nvidia("NVIDIA GeForce RTX 4090");
    EXPECT_TEXT(device.driver, "581.57 (CUDA 13.0)");
    cr_assert(shell("mkdir -p sys/module/nvidia && echo 580.65.06 >sys/module/nvidia/version") == 0);
    device = nvidia("NVIDIA GeForce RTX 4090");
    EXPECT_TEXT(device.driver, "580.65.06 (CUDA 13.0)");
}

Test(runtime, amds_driver_goes_by_its_module_or_else_its_kernel) {
    static const char *const rows[][3] = {
        {"proc/sys/kernel/osrelease", "6.8.0-45-generic", "unknown"},
        {"sys/class/kfd/kfd/dev", "235:0", "6.8.0-45-generic (amdgpu of Linux)"},
        {"sys/module/amdgpu/version", "6.16.13", "6.16.13 (amdgpu)"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        cr_assert(shell("install -D /dev/null %s && echo %s >%s", rows[i][0], rows[i][1], rows[i][0]) == 0);
        const pc_device device = amd("AMD Instinct MI210");
        EXPECT_TEXT(device.driver, rows[i][2]);
    }
}

Test(runtime, a_chip_with_no_name_still_has_a_model) {
    const pc_device device = amd("");
    EXPECT_TEXT(device.model, "AMD GPU (gfx90a, 104 multiprocessors)");
    EXPECT_TEXT(device.uuid, "GPU-0123456789abcdef");
}

Test(runtime, the_last_error_of_a_modules_own_runtime_does_not_reach_the_next_subject) {
    EXPECT_EXIT(0, "mkdir modules && cp " MODULES "/mock/backend.cuda.so " MODULES
                   "/own-runtime/*.so modules && "
                   "primcheck run --backend cuda --modules modules --out out --case sort:n=9,input=sorted");
    cr_expect(count_results("\"pass\"") == 2);
}
