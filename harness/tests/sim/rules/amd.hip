// HIP's scopes, its wait for stores, and its limit on shared memory.
#include <hip/hip_runtime.h>

#include "scan_subject.h"

namespace {

template <int Scope, bool Waits>
__global__ void chain(scan_job job) {
    __shared__ unsigned before;
    if (threadIdx.x == 0) {
        const unsigned number = blockIdx.x;
        while (number > 0 && __hip_atomic_load(&job.flags[number - 1], __ATOMIC_RELAXED, Scope) == 0) {
        }
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
        before = number > 0 ? __hip_atomic_load(&job.totals[number - 1], __ATOMIC_RELAXED, Scope) : 0;
        __hip_atomic_store(&job.totals[number], before + tile_total(job, number), __ATOMIC_RELAXED, Scope);
        if (Waits) {
            asm volatile("s_waitcnt vmcnt(0)");
        }
        __hip_atomic_store(&job.flags[number], 1, __ATOMIC_RELAXED, Scope);
    }
    __syncthreads();
    write_tile(job, blockIdx.x, before);
}
KERNELS("agent-scope", chain<__HIP_MEMORY_SCOPE_AGENT, true>);
KERNELS("agent-scope-no-wait", chain<__HIP_MEMORY_SCOPE_AGENT, false>);
KERNELS("workgroup-scope", chain<__HIP_MEMORY_SCOPE_WORKGROUP, true>);

// Inlined, each call is a place of its own.
__device__ __forceinline__ unsigned scan_eight(unsigned item, bool keeps_to_its_eight) {
    for (unsigned distance = 1; distance < 8; distance *= 2) {
        const unsigned before = __shfl(item, (threadIdx.x - distance) % tile);
        item += threadIdx.x % 8 >= distance || !keeps_to_its_eight ? before : 0;
    }
    return item;
}

// Logical warps of eight lanes take two branches, and each reads lanes of the other.
template <bool Drops>
__global__ void part_ways(scan_job job) {
    const unsigned i = blockIdx.x * tile + threadIdx.x;
    const unsigned item = i < job.n ? job.in[i] : 0;
    unsigned sum = 0;
    if (threadIdx.x / 8 % 2 == 0) {
        sum = scan_eight(item, Drops);
    } else {
        sum = 0 - scan_eight(0 - item, Drops);
    }
    if (i < job.n) {
        job.out[i] = sum_of(job.in, 0, i / 8 * 8) + sum;
    }
}
KERNELS("parted-warps", part_ways<true>);
KERNELS("parted-warps-use-each-other", part_ways<false>);

template <unsigned Kibibytes>
__global__ void use_shared(scan_job job) {
    __shared__ unsigned sums[Kibibytes * 256];
    sums[threadIdx.x] = sum_of(job.in, 0, blockIdx.x * tile);
    __syncthreads();
    write_tile(job, blockIdx.x, sums[threadIdx.x ^ 1]);
}
KERNELS("shared-64", use_shared<64>);
KERNELS("shared-65", use_shared<65>);

} // namespace
