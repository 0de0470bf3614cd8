// rocPRIM's merge asks for scratch with a word for each tile and one more, but every thread of its partition
// kernel stores a word. This takes the kernel's launch, and runs its threads on the host, so it needs no GPU.
// hipcc -std=gnu++17 --offload-arch=gfx90a rocprim-merge-partitions.hip && ./a.out
// It exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <chrono>
#include <cstdio>
#include <iostream>

#include <rocprim/config.hpp>

static unsigned launched = 0;
__device__ __attribute__((unused)) static unsigned device_thread;
static unsigned host_thread;
#if defined(__HIP_DEVICE_COMPILE__)
#define THREAD device_thread
#else
#define THREAD host_thread
#endif

#undef ROCPRIM_DEVICE
#define ROCPRIM_DEVICE __host__ __device__
#undef hipThreadIdx_x
#undef hipBlockIdx_x
#undef hipBlockDim_x
#define hipThreadIdx_x THREAD
#define hipBlockIdx_x 0
#define hipBlockDim_x 0
#define threadIdx dim3(THREAD, 0, 0)
#define blockIdx dim3(0, 0, 0)
#define blockDim dim3(0, 0, 0)
#undef hipLaunchKernelGGL
#define hipLaunchKernelGGL(kernel, grid, block, ...) (launched = launched != 0 ? launched : (block).x)
#define hipGetLastError() hipSuccess

#include <rocprim/functional.hpp>

#include <rocprim/device/device_merge.hpp>

int main() {
    static unsigned first[1] = {1}, second[1] = {2}, merged[2], scratch[1024];
    size_t bytes = 0;
    if (rocprim::merge(nullptr, bytes, first, second, merged, 1, 1) != hipSuccess ||
        rocprim::merge(scratch, bytes, first, second, merged, 1, 1) != hipSuccess) {
        return 2;
    }
    size_t written = 0;
    for (host_thread = 0; host_thread < launched; host_thread++) {
        scratch[host_thread] = ~0u;
        rocprim::detail::partition_kernel_impl(scratch, first, second, 1, 1, 1024, rocprim::less<unsigned>());
        written += scratch[host_thread] != ~0u ? sizeof *scratch : 0;
    }
    printf("it asks for %zu bytes of scratch, and its %u threads write %zu\n", bytes, launched, written);
    return written > bytes ? 1 : 0;
}
