// Atomics with their scopes and the plain reads around them, and read-only loads.
#include "scan_subject.h"

namespace {

__device__ unsigned own_item(const scan_job &job) {
    const unsigned i = blockIdx.x * tile + threadIdx.x;
    return i < job.n ? job.in[i] : 0;
}

__global__ void finish(scan_job job) {
    write_tile(job, blockIdx.x, sum_of(job.totals, 0, blockIdx.x));
}

__device__ void add_by_swapping(unsigned *address, unsigned value) {
    unsigned old = *address;
    unsigned assumed = 0;
    do {
        assumed = old;
        old = atomicCAS(address, assumed, assumed + value);
    } while (assumed != old);
}

__global__ void swap_totals(scan_job job) {
    add_by_swapping(&job.totals[blockIdx.x], own_item(job));
    add_by_swapping(job.counter, 1);
}
KERNELS("swap-loop", swap_totals, finish);

__global__ void read_after_swapping(scan_job job) {
    add_by_swapping(&job.flags[blockIdx.x], own_item(job));
    if (threadIdx.x == 0) {
        job.totals[blockIdx.x] = job.flags[blockIdx.x];
    }
}
KERNELS("read-after-swap-loop", read_after_swapping, finish);

__global__ void swap_once(scan_job job) {
    if (threadIdx.x == 0) {
        const unsigned total = tile_total(job, blockIdx.x);
        for (unsigned later = blockIdx.x + 1; later < job.tiles; later++) {
            const unsigned old = job.totals[later];
            atomicCAS(&job.totals[later], old, old + total);
        }
    }
}

__global__ void finish_from_sums(scan_job job) {
    write_tile(job, blockIdx.x, job.totals[blockIdx.x]);
}
KERNELS("swap-once", swap_once, finish_from_sums);

// The read stands where a guard would, but is of another word.
__global__ void read_beside_atomic(scan_job job) {
    __shared__ unsigned bits[tile];
    bits[threadIdx.x] = 0;
    __syncthreads();
    const unsigned got = bits[threadIdx.x];
    atomicOr(&bits[threadIdx.x ^ 1], own_item(job));
    write_tile(job, blockIdx.x, got + sum_of(job.in, 0, blockIdx.x * tile));
}
KERNELS("read-beside-atomic", read_beside_atomic);

template <bool Adds>
__global__ void guard_atomic(scan_job job) {
    atomicAdd(&job.totals[blockIdx.x], own_item(job));
    const unsigned rank = blockIdx.x * tile + threadIdx.x;
    if (rank > *job.counter) {
        Adds ? atomicAdd(job.counter, 1) : atomicMax(job.counter, rank);
    }
}
KERNELS("guarded-maximum", guard_atomic<false>, finish);
KERNELS("guarded-add", guard_atomic<true>, finish);

template <bool CountsBlocks>
__global__ void add_in_block_scope(scan_job job) {
    atomicAdd_block(&job.totals[blockIdx.x], own_item(job));
    CountsBlocks ? atomicAdd_block(job.counter, 1) : atomicAdd(job.counter, 1);
}
KERNELS("block-scope", add_in_block_scope<false>, finish);
KERNELS("block-scope-across-blocks", add_in_block_scope<true>, finish);

template <bool Stages, bool Sums>
__global__ void load_read_only(scan_job job) {
    const unsigned first = blockIdx.x * tile;
    if (Stages && first + threadIdx.x < job.n) {
        job.spare[first + threadIdx.x] = __ldg(&job.in[first + threadIdx.x]);
    }
    __syncthreads();
    for (unsigned i = first; Sums && threadIdx.x == 0 && i < min(job.n, first + tile); i++) {
        job.totals[blockIdx.x] += __ldg(&job.spare[i]);
    }
}
KERNELS("read-only", load_read_only<true, false>, load_read_only<false, true>, finish);
KERNELS("read-only-own-data", load_read_only<true, true>, finish);

} // namespace
