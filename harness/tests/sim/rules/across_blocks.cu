// Blocks that hand sums to each other.
#include "scan_subject.h"

#include <cooperative_groups.h>

namespace {

enum fence {
    none,
    for_block,
    for_device
};

template <fence Fence>
__device__ void put_fence() {
    if (Fence == for_block) {
        __threadfence_block();
    } else if (Fence == for_device) {
        __threadfence();
    }
}

enum numbering {
    by_ticket,
    upwards,
    downwards
};

// Each tile waits for the one before. `Word` is the type through which the sum is handed on.
template <numbering Order, class Word, fence Release, fence Acquire>
__global__ void chain(scan_job job) {
    __shared__ unsigned number, before;
    if (threadIdx.x == 0) {
        number = Order == by_ticket ? atomicAdd(job.counter, 1)
                 : Order == upwards ? blockIdx.x
                                    : job.tiles - 1 - blockIdx.x;
        volatile unsigned *flags = job.flags;
        Word *sums = job.totals;
        before = 0;
        if (number > 0) {
            while (flags[number - 1] == 0) {
            }
            put_fence<Acquire>();
            before = sums[number - 1];
        }
        sums[number] = before + tile_total(job, number);
        put_fence<Release>();
        flags[number] = 1;
    }
    __syncthreads();
    write_tile(job, number, before);
}
KERNELS("chain-upwards", chain<upwards, unsigned, for_device, for_device>);
KERNELS("chain-downwards", chain<downwards, unsigned, for_device, for_device>);
KERNELS("chain-no-acquire", chain<by_ticket, unsigned, for_device, none>);
KERNELS("volatile-chain", chain<by_ticket, volatile unsigned, for_device, for_device>);
KERNELS("volatile-chain-no-acquire", chain<by_ticket, volatile unsigned, for_device, none>);
KERNELS("volatile-chain-no-release", chain<by_ticket, volatile unsigned, none, for_device>);
KERNELS("volatile-chain-block-release", chain<by_ticket, volatile unsigned, for_block, for_device>);

// The same through atomics alone, where adding 0 is a load.
template <fence Release>
__global__ void atomic_chain(scan_job job) {
    __shared__ unsigned before;
    if (threadIdx.x == 0) {
        const unsigned number = blockIdx.x;
        while (number > 0 && atomicAdd(&job.flags[number - 1], 0) == 0) {
        }
        before = number > 0 ? atomicAdd(&job.totals[number - 1], 0) : 0;
        atomicExch(&job.totals[number], before + tile_total(job, number));
        put_fence<Release>();
        atomicExch(&job.flags[number], 1);
    }
    __syncthreads();
    write_tile(job, blockIdx.x, before);
}
KERNELS("atomic-chain", atomic_chain<for_device>);
KERNELS("atomic-chain-no-release", atomic_chain<none>);

__device__ unsigned load_relaxed(unsigned *address) {
#ifdef __NVCC__
    unsigned value;
    asm volatile("ld.relaxed.gpu.u32 %0, [%1];" : "=r"(value) : "l"(address) : "memory");
    return value;
#else
    return __atomic_load_n(address, __ATOMIC_RELAXED);
#endif
}

// `Error` is a fault that has nothing to do with the older flags that it sees.
template <fence Acquire, unsigned Error = 0>
__global__ void relaxed_chain(scan_job job) {
    __shared__ unsigned number, before;
    if (threadIdx.x == 0) {
        number = atomicAdd(job.counter, 1);
        while (number > 0 && load_relaxed(&job.flags[number - 1]) == 0) {
        }
        put_fence<Acquire>();
        before = number > 0 ? load_relaxed(&job.totals[number - 1]) : Error;
        atomicExch(&job.totals[number], before + tile_total(job, number));
        __threadfence();
        atomicExch(&job.flags[number], 1);
    }
    __syncthreads();
    write_tile(job, number, before);
}
KERNELS("relaxed-chain", relaxed_chain<for_device>);
KERNELS("relaxed-chain-block-acquire", relaxed_chain<for_block>);
KERNELS("relaxed-chain-no-acquire", relaxed_chain<none>);
KERNELS("relaxed-chain-off-by-one", relaxed_chain<for_device, 1>);

// The first block sets a flag that nothing has cleared, and only its delay lets the others see it unwritten.
__global__ void wait_for_dirty_flag(scan_job job) {
    volatile unsigned *flag = job.spare;
    if (threadIdx.x == 0 && blockIdx.x == 0) {
        *flag = 1;
        atomicExch(job.counter, 1);
    }
    while (atomicAdd(job.counter, 0) == 0) {
    }
    unsigned seen = 1;
    while (blockIdx.x > 0 && (seen = *flag) == 0) {
    }
    write_tile(job, blockIdx.x, sum_of(job.in, 0, blockIdx.x * tile) + (seen != 1));
}
KERNELS("dirty-flag", wait_for_dirty_flag);

// The block that finishes last writes all the output.
template <class Word, fence Release>
__global__ void last_block(scan_job job) {
    __shared__ bool is_last;
    Word *totals = job.totals;
    if (threadIdx.x == 0) {
        totals[blockIdx.x] = tile_total(job, blockIdx.x);
        put_fence<Release>();
        is_last = atomicInc(job.counter, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    for (unsigned number = 0, before = 0; is_last && number < job.tiles; before += totals[number++]) {
        write_tile(job, number, before);
    }
}
KERNELS("last-block", last_block<unsigned, for_device>);
KERNELS("last-block-block-release", last_block<unsigned, for_block>);
KERNELS("volatile-last-block", last_block<volatile unsigned, for_device>);
KERNELS("volatile-last-block-no-release", last_block<volatile unsigned, none>);

template <fence Fence>
__global__ void own_barrier(scan_job job) {
    if (threadIdx.x == 0) {
        job.totals[blockIdx.x] = tile_total(job, blockIdx.x);
        put_fence<Fence>();
        atomicAdd(job.counter, 1);
        while (*static_cast<volatile unsigned *>(job.counter) < gridDim.x) {
        }
        put_fence<Fence>();
    }
    __syncthreads();
    write_tile(job, blockIdx.x, sum_of(job.totals, 0, blockIdx.x));
}
KERNELS("own-barrier", own_barrier<for_device>);
KERNELS("own-barrier-no-fences", own_barrier<none>);

enum arrivals {
    all_blocks,
    no_block,
    all_but_one
};

template <arrivals Arrivals>
__global__ void grid_barrier(scan_job job) {
    const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    if (threadIdx.x == 1) {
        job.totals[blockIdx.x] = tile_total(job, blockIdx.x);
    }
    if (Arrivals == all_blocks || (Arrivals == all_but_one && blockIdx.x > 0)) {
        grid.sync();
    }
    const unsigned before = sum_of(job.totals, 0, blockIdx.x);
    if (Arrivals == all_blocks) {
        grid.sync();
        job.totals[blockIdx.x] = 0; // the others have read it
    }
    write_tile(job, blockIdx.x, before);
}

template <arrivals Arrivals>
void launch_together(scan_job job) {
    void *arguments[] = {&job};
    (void)cudaLaunchCooperativeKernel((void *)grid_barrier<Arrivals>, job.tiles, tile, arguments, 0,
                                      job.stream);
}
LAUNCHER("cooperative", launch_together<all_blocks>);
LAUNCHER("cooperative-no-sync", launch_together<no_block>);
LAUNCHER("cooperative-block-missing", launch_together<all_but_one>);
KERNELS("not-cooperative", grid_barrier<all_blocks>);

} // namespace
