// Dividing work among blocks. Grids are capped and stride over the rest, so no count is too large to launch.
#pragma once

#include "portable/tuning.h"

namespace pc::own {

constexpr uint32_t most_blocks = tuned_grid(1 << 16, 6);
constexpr uint32_t stride_threads = tuned(256, 32);

template <class T>
__host__ __device__ constexpr T smaller(T a, T b) {
    return b < a ? b : a;
}

template <class T>
__host__ __device__ constexpr T larger(T a, T b) {
    return a < b ? b : a;
}

__host__ __device__ constexpr uint64_t divide_up(uint64_t n, uint64_t size) {
    return (n + size - 1) / size;
}

inline launch_shape over_tiles(uint64_t tiles, uint32_t threads) {
    return {smaller<uint64_t>(tiles, most_blocks), threads};
}

// For a loop from grid_thread() to n in steps of grid_threads().
inline launch_shape over_items(uint64_t n) {
    return over_tiles(divide_up(n, stride_threads), stride_threads);
}

__device__ inline uint64_t grid_thread() {
    return uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

__device__ inline uint64_t grid_threads() {
    return uint64_t{gridDim.x} * blockDim.x;
}

} // namespace pc::own
