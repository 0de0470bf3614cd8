// Small kernels that try out sim. Right ones assert their own results. In wrong ones, the comment "fault"
// marks each line that the report must name.
#pragma once

#undef NDEBUG
#include "portable/platform.h"

#include <cassert>

// nvcc lacks these. What else it does not take stands under PC_BACKEND_SIM.
#ifdef PC_SIM_FROM_PTX
#define warpSize 32
#define pc_sim_launch(kernel, grid, block, shared_bytes, stream, ...)                                        \
    kernel<<<grid, block, shared_bytes, stream>>>(__VA_ARGS__)
// nvcc would drop the stores to a shared variable that nothing reads.
#define KEEP(variable) asm volatile("" : : "l"(&(variable)) : "memory")
#else
#define KEEP(variable) (void)0
#endif

// Each array has `n` words. in[i] is i; the others start unwritten.
struct arrays {
    const uint32_t *in;
    uint32_t *out;
    uint32_t *scratch;
    uint32_t n;
    cudaStream_t stream;
};

inline arrays arrays_of(const pc_call *call) {
    return {static_cast<const uint32_t *>(call->items_in), static_cast<uint32_t *>(call->items_out),
            static_cast<uint32_t *>(call->scratch), static_cast<uint32_t>(call->n), pc::stream_of(*call)};
}

// The first words of the scratch are zeroed for kernels to use as flags.
constexpr uint32_t flag_words = 64;

inline void launch(void (*kernel)(arrays), arrays a, dim3 grid, dim3 block, size_t shared_bytes = 0) {
    cudaMemsetAsync(a.scratch, 0, flag_words * sizeof(uint32_t), a.stream);
#ifdef PC_BACKEND_CUDA
    kernel<<<grid, block, shared_bytes, a.stream>>>(a);
#else
    pc_sim_launch(kernel, grid, block, shared_bytes, a.stream, a);
#endif
}

#define HOST_SUBJECT(name, ...)                                                                              \
    PC_SUBJECT(name, PC_SCAN, nullptr, nullptr, nullptr, nullptr, [](const pc_call *call) {                  \
        (__VA_ARGS__)(arrays_of(call));                                                                      \
        return pc::error_text(cudaGetLastError());                                                           \
    })

// SUBJECT(name, kernel, grid, block[, shared_bytes])
#define SUBJECT(name, kernel, ...) HOST_SUBJECT(name, [](arrays a) { launch(kernel, a, __VA_ARGS__); })
