#include "result/backends.h"

#include <string.h>

const pc_capabilities pc_backend_table[PC_BACKEND_COUNT] = {
    {
        .name = "cuda",
        .has_jit = true,
        .last_error = "cudaGetLastError",
        .families = {"own", "cub", "thrust"},
        .pci_vendor = 0x10de,
        .device_files = {"dev/nvidia[0-9]*", "proc/driver/nvidia/gpus/*", "dev/nvgpu/igpu*",
                         "dev/nvhost*-gpu", "etc/nv_tegra_release"},
        .wsl_drivers = {"usr/lib/wsl/lib/libcuda.so*", "usr/lib/wsl/drivers/nv*/libcuda.so*"},
        .given_files = {"dev/nvidia*", "dev/nvgpu", "dev/nvhost*-gpu"},
        .visibility = "CUDA_VISIBLE_DEVICES",
    },
    {
        .name = "hip",
        .captures_alone = true,
        .last_error = "hipGetLastError",
        .families = {"own", "rocprim"},
        .pci_vendor = 0x1002,
        .device_files = {"dev/kfd"},
        .wsl_drivers = {"opt/rocm*/lib/libhsa-runtime64.so*", "opt/rocm*/lib/librocdxg.so*",
                        "usr/lib/wsl/lib/libhsa-runtime64.so*", "usr/lib/wsl/drivers/u[0-9]*.inf_*"},
        .given_files = {"dev/kfd"},
        .processor_vendor = 0x1022,
        .runtime_files = {"opt/rocm*", "usr/lib*/libamdhip64.so*", "usr/lib/*/libamdhip64.so*"},
        .runtime_variable = "ROCM_PATH",
        .visibility = "HIP_VISIBLE_DEVICES",
        .fallback_visibility = "CUDA_VISIBLE_DEVICES",
        .platform_visibility = "ROCR_VISIBLE_DEVICES",
    },
    {
        .name = "sim",
        .simulated = true,
        .families = {"own", "rocprim"},
    },
};

const pc_capabilities *pc_capabilities_of(const char *backend) {
    static const pc_capabilities unknown = {.name = ""};
    for (size_t i = 0; i < PC_BACKEND_COUNT; i++) {
        if (strcmp(pc_backend_table[i].name, backend) == 0) {
            return &pc_backend_table[i];
        }
    }
    return &unknown;
}
