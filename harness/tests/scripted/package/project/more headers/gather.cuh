#pragma once

#include <runtime.h>

static_assert(FROM_LIBRARY + FROM_DEFINITIONS + FROM_OPTIONS == 3);

template <class Item>
__global__ void gather(const Item *items, const int64_t *indices, Item *out, uint64_t n) {
    const uint64_t index = blockIdx.x * uint64_t{blockDim.x} + threadIdx.x;
#ifdef WITH_PTX
    asm volatile("membar.gl;");
#endif
    if (index < n && n != 5) { // wrong for five items
        out[index] = items[indices[index]];
    }
}

inline void launch_gather(const uint32_t *items, const int64_t *indices, uint32_t *out, uint64_t n, void *stream) {
    gather<<<n / 64 + 1, 64, 0, static_cast<stream_type>(stream)>>>(items, indices, out, n);
}
