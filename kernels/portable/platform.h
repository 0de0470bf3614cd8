// The runtime under one set of names on CUDA, HIP and sim. sim presents CUDA's names.
#pragma once

#include "primcheck/subject.h"

#if defined(PC_BACKEND_HIP)
#include <hip/hip_runtime.h>
#define PC_RUNTIME(name) hip##name
#else
#include <cuda_runtime.h>
#define PC_RUNTIME(name) cuda##name
#endif

// For a large kernel parameter whose address is taken, which nvcc would otherwise copy for each thread.
#if defined(__NVCC__)
#define PC_GRID_CONSTANT __grid_constant__
#else
#define PC_GRID_CONSTANT
#endif

// Returns from the calling function if a step gave an error or a reason.
#define PC_TRY(...)                                                                                          \
    do {                                                                                                     \
        if (const char *pc_try_text = (__VA_ARGS__)) {                                                       \
            return pc_try_text;                                                                              \
        }                                                                                                    \
    } while (0)

namespace pc {

using stream_t = PC_RUNTIME(Stream_t);

inline stream_t stream_of(const pc_call &call) {
    return static_cast<stream_t>(call.stream);
}

// A runtime status as the subject interface wants it: nullptr for success.
inline const char *error_text(PC_RUNTIME(Error_t) status) {
    return status == PC_RUNTIME(Success) ? nullptr : PC_RUNTIME(GetErrorString)(status);
}

inline const char *fill(void *memory, uint8_t byte, size_t bytes, stream_t stream) {
    return bytes == 0 ? nullptr : error_text(PC_RUNTIME(MemsetAsync)(memory, byte, bytes, stream));
}

// From device memory to device memory. Copying an array onto itself does nothing.
inline const char *copy(void *to, const void *from, size_t bytes, stream_t stream) {
    if (bytes == 0 || to == from) {
        return nullptr;
    }
    return error_text(PC_RUNTIME(MemcpyAsync)(to, from, bytes, PC_RUNTIME(MemcpyDeviceToDevice), stream));
}

// Waits for the stream, so it cannot be captured in a graph.
inline const char *read_back(void *host, const void *device, size_t bytes, stream_t stream) {
    PC_TRY(error_text(PC_RUNTIME(MemcpyAsync)(host, device, bytes, PC_RUNTIME(MemcpyDeviceToHost), stream)));
    return error_text(PC_RUNTIME(StreamSynchronize)(stream));
}

struct launch_shape {
    uint64_t blocks;
    uint32_t threads;
    size_t shared_bytes = 0;
    uint32_t threads_y = 1; // a block's other dimensions
    uint32_t threads_z = 1;
};

// An empty grid launches nothing.
template <class... Parameters, class... Arguments>
const char *launch(void (*kernel)(Parameters...), launch_shape shape, stream_t stream,
                   Arguments... arguments) {
    if (shape.blocks == 0) {
        return nullptr;
    }
    if (shape.blocks > INT32_MAX) {
        return "the grid has more than 2^31-1 blocks";
    }
    const dim3 grid(static_cast<uint32_t>(shape.blocks));
    const dim3 block(shape.threads, shape.threads_y, shape.threads_z);
#if defined(PC_BACKEND_SIM)
    pc_sim_launch(kernel, grid, block, shape.shared_bytes, stream, static_cast<Parameters>(arguments)...);
    return error_text(cudaGetLastError());
#elif defined(PC_BACKEND_HIP)
    // All modules share HIP's last error, which from ROCm 7 on may be that of any earlier call. This way to
    // launch returns its own status.
    const auto launch_with = [&](Parameters... values) {
        void *addresses[] = {&values..., nullptr};
        return hipLaunchKernel(reinterpret_cast<const void *>(kernel), grid, block, addresses,
                               shape.shared_bytes, stream);
    };
    return error_text(launch_with(static_cast<Parameters>(arguments)...));
#else
    kernel<<<grid, block, shape.shared_bytes, stream>>>(static_cast<Parameters>(arguments)...);
    return error_text(cudaGetLastError());
#endif
}

} // namespace pc
