// Ordinary CUDA, which knows nothing of primcheck.
#include "scan.h"

constexpr unsigned tile_items = 256;
constexpr unsigned warp_lanes = 32;

// Each block scans one tile, and leaves its total in tile_sums.
__global__ void scan_tiles(const uint32_t *in, uint32_t *out, size_t n, uint32_t *tile_sums) {
    __shared__ uint32_t warp_sums[tile_items / warp_lanes];
    const size_t index = size_t{blockIdx.x} * tile_items + threadIdx.x;
    const unsigned lane = threadIdx.x % warp_lanes;
    const unsigned warp = threadIdx.x / warp_lanes;

    uint32_t sum = index < n ? in[index] : 0;
    for (unsigned distance = 1; distance < warp_lanes; distance *= 2) {
        const uint32_t below = __shfl_up_sync(0xffffffff, sum, distance);
        sum += lane >= distance ? below : 0;
    }
    if (lane == warp_lanes - 1) {
        warp_sums[warp] = sum;
    }
    __syncthreads();
    for (unsigned earlier = 0; earlier < warp; earlier++) {
        sum += warp_sums[earlier];
    }

    if (index < n) {
        out[index] = sum;
    }
    if (threadIdx.x == tile_items - 1) {
        tile_sums[blockIdx.x] = sum;
    }
}

__global__ void add_earlier_tiles(uint32_t *out, size_t n, const uint32_t *tile_sums) {
    const size_t index = size_t{blockIdx.x + 1} * tile_items + threadIdx.x;
    if (index < n) {
        out[index] += tile_sums[blockIdx.x];
    }
}

static size_t count_tiles(size_t n) {
    return (n + tile_items - 1) / tile_items;
}

size_t acme_scan_scratch_words(size_t n) {
    const size_t tiles = count_tiles(n);
    return tiles > 1 ? tiles + acme_scan_scratch_words(tiles) : tiles;
}

cudaError_t acme_scan(const uint32_t *in, uint32_t *out, size_t n, uint32_t *scratch, cudaStream_t stream) {
    const size_t tiles = count_tiles(n);
    if (tiles > 0) {
        scan_tiles<<<tiles, tile_items, 0, stream>>>(in, out, n, scratch);
    }
    if (tiles > 1) {
        const cudaError_t status = acme_scan(scratch, scratch, tiles, scratch + tiles, stream);
        if (status != cudaSuccess) {
            return status;
        }
        add_earlier_tiles<<<tiles - 1, tile_items, 0, stream>>>(out, n, scratch);
    }
    return cudaGetLastError();
}
