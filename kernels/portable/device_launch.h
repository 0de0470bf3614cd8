// Launching a kernel from a kernel. The file must be among its module's DEVICE_LAUNCH_SOURCES.
#pragma once

#include "portable/platform.h"

#include <cstdlib>

// PC_LAUNCH_FROM_DEVICE(kernel, blocks, threads, arguments...) gives whether the kernel was launched. It
// never is on HIP, and elsewhere not while 2,048 launches are pending, so the caller needs another way. The
// child sees what the calling thread has seen, may start at once, and ends before the stream goes on. This is
// a macro because HIP's device code may not even name a kernel.
#if defined(PC_BACKEND_HIP)
#define PC_LAUNCH_FROM_DEVICE(kernel, blocks, threads, ...) ((void)(blocks), false)
#elif defined(PC_BACKEND_SIM)
#define PC_LAUNCH_FROM_DEVICE(kernel, blocks, threads, ...)                                                  \
    (pc_sim_launch(kernel, dim3(blocks), dim3(threads), 0, cudaStreamFireAndForget, __VA_ARGS__),            \
     cudaGetLastError() == cudaSuccess)
#else
// clang-format off
#define PC_LAUNCH_FROM_DEVICE(kernel, blocks, threads, ...) \
    (kernel<<<blocks, threads, 0, cudaStreamFireAndForget>>>(__VA_ARGS__), cudaGetLastError() == cudaSuccess)
// clang-format on
#endif

namespace pc {

// Why such a file's kernels cannot run in this process, or nullptr.
inline const char *device_launch_obstacle() {
#if defined(PC_BACKEND_CUDA)
    const char *const from_ptx = getenv("CUDA_FORCE_PTX_JIT");
    if (from_ptx != nullptr && from_ptx[0] == '1') {
        return "the driver cannot load its device-linked code from PTX";
    }
#endif
    return nullptr;
}

} // namespace pc
