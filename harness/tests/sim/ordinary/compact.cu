// A compaction of three kernels on the null stream, which allocates for itself and returns its count.
#include "checked.h"

#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>
#include <device_launch_parameters.h>

namespace cg = cooperative_groups;

constexpr int threads = 128;

__constant__ uint kept_bit;
__device__ uint total;

struct has_bit {
    __host__ __device__ bool operator()(uint item) const {
        return (item & kept_bit) != 0;
    }
};

template <class Predicate>
__global__ void count_blocks(const uint *items, int n, uint *counts, Predicate keep) {
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    const int count = __syncthreads_count(index < n && keep(items[index]));
    if (threadIdx.x == 0) {
        counts[blockIdx.x] = count;
    }
}

__global__ void scan_counts(uint *counts, int blocks) {
    const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
    uint carry = 0;
    for (int index = warp.thread_rank(); warp.any(index < blocks); index += warp.size()) {
        const uint count = index < blocks ? counts[index] : 0;
        const uint before = carry + cg::exclusive_scan(warp, count);
        if (index < blocks) {
            counts[index] = before;
        }
        carry = warp.shfl(before + count, warp.size() - 1);
    }
    if (warp.thread_rank() == 0) {
        total = carry;
    }
}

template <class Predicate>
__global__ void scatter(const uint *items, int n, const uint *offsets, uint *kept, Predicate keep) {
    __shared__ uint warp_counts[threads / 32];
    cg::thread_block block = cg::this_thread_block();
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    const int lane = threadIdx.x % warpSize;
    const bool keeps = index < n && keep(__ldg(items + index));
    const uint votes = __ballot_sync(0xffffffff, keeps);
    if (lane == 0) {
        warp_counts[threadIdx.x / warpSize] = __popc(votes);
    }
    cg::sync(block);
    uint place = offsets[blockIdx.x] + __popc(votes & 0xffffffff >> (warpSize - lane));
    for (uint warp = 0; warp < threadIdx.x / warpSize; warp++) {
        place += warp_counts[warp];
    }
    if (keeps) {
        kept[place] = items[index];
    }
}

extern "C" uint compact_odd(const uint *items, uint *kept, int n) {
    if (n == 0) {
        return 0;
    }
    const int blocks = (n + threads - 1) / threads;
    const uint bit = 1;
    uint *counts, count;
    CHECKED(cudaMalloc((void **)&counts, blocks * sizeof(uint)));
    CHECKED(cudaMemcpyToSymbol(kept_bit, &bit, sizeof bit));
    LAUNCH(count_blocks, blocks, threads, items, n, counts, has_bit());
    LAUNCH(scan_counts, 1, 32, counts, blocks);
    LAUNCH(scatter<has_bit>, blocks, threads, items, n, counts, kept, {});
    CHECKED(cudaDeviceSynchronize());
    CHECKED(cudaMemcpyFromSymbol(&count, total, sizeof count));
    CHECKED(cudaFree(counts));
    return count;
}

extern "C" void store_count(int64_t *device, int64_t count) {
    CHECKED(cudaMemcpy(device, &count, sizeof count, cudaMemcpyHostToDevice));
}
