// Unwritten and undefined shared memory, and lanes that work together.
#include "scan_subject.h"

namespace {

constexpr unsigned all_lanes = 0xffffffff;

__device__ unsigned own_index() {
    return blockIdx.x * tile + threadIdx.x;
}

__device__ void write_own(const scan_job &job, unsigned sum_in_tile) {
    if (own_index() < job.n) {
        job.out[own_index()] = sum_of(job.in, 0, blockIdx.x * tile) + sum_in_tile;
    }
}

enum start {
    zeroed,
    added,
    compared,
    one
};

// The last tile scans its padding too. The sums start from a word that some forms have not written.
template <start Start>
__global__ void scan_padding(scan_job job) {
    __shared__ unsigned sums[tile];
    __shared__ unsigned starts[2];
    const unsigned t = threadIdx.x;
    if (own_index() < job.n) {
        sums[t] = job.in[own_index()];
    }
    if (t < (Start == zeroed || Start == one ? 2 : 1)) {
        starts[t] = Start == one;
    }
    for (unsigned step = 1; step < tile; step *= 2) {
        __syncthreads();
        const unsigned sum = sums[t] + (t >= step ? sums[t - step] : 0);
        __syncthreads();
        sums[t] = sum;
    }
    const unsigned first = starts[t % 2];
    write_own(job, sums[t] + (Start == compared ? static_cast<int>(first) > 1000 : first));
}
KERNELS("padding", scan_padding<zeroed>);
KERNELS("padding-and-wrong-start", scan_padding<one>);
KERNELS("padding-and-unwritten-start", scan_padding<added>);
KERNELS("padding-and-unwritten-maximum", scan_padding<compared>);

// Threads past the end write to a spare place, which is right unless an item has that place too.
template <unsigned Spare>
__global__ void write_spare_place(scan_job job) {
    __shared__ unsigned items[tile + 1];
    const bool present = own_index() < job.n;
    items[present ? threadIdx.x : Spare] = present ? job.in[own_index()] : threadIdx.x;
    __syncthreads();
    write_own(job, present ? sum_of(items, 0, threadIdx.x + 1) : 0);
}
KERNELS("spare-place", write_spare_place<tile>);
KERNELS("spare-place-in-use", write_spare_place<0>);

__device__ unsigned kept;

__global__ void write_variable_together(scan_job job) {
    kept = threadIdx.x;
    write_tile(job, blockIdx.x, sum_of(job.in, 0, blockIdx.x * tile));
}
KERNELS("racing-variable", write_variable_together);

// The race is in one launch, and the use in the next.
__global__ void write_total_together(scan_job job) {
    job.totals[blockIdx.x] = sum_of(job.in, blockIdx.x * tile, min(job.n, own_index() + 1));
}

__global__ void use_totals(scan_job job) {
    write_tile(job, blockIdx.x, sum_of(job.totals, 0, blockIdx.x));
}
KERNELS("racing-totals", write_total_together, use_totals);

void copy_racing_totals(scan_job job) {
    write_total_together<<<job.tiles, tile, 0, job.stream>>>(job);
    (void)cudaMemcpyAsync(job.out, job.totals, sizeof *job.out, cudaMemcpyDeviceToDevice, job.stream);
}
LAUNCHER("racing-totals-copied", copy_racing_totals);

template <bool Shuffles>
__global__ void scan_in_place(scan_job job) {
    __shared__ unsigned sums[tile];
    const unsigned t = threadIdx.x;
    sums[t] = own_index() < job.n ? job.in[own_index()] : 0;
    for (unsigned step = 1; step < tile; step *= 2) {
        __syncwarp();
        if (t >= step) {
            const unsigned below = sums[t - step];
            sums[t] += Shuffles ? __shfl_sync(all_lanes << step, below, t) : below;
        }
    }
    write_own(job, sums[t]);
}
KERNELS("shuffle-before-write", scan_in_place<true>);
KERNELS("nothing-before-write", scan_in_place<false>);

__device__ unsigned scan_active_lanes(unsigned sum) {
    const unsigned mask = __activemask();
    for (unsigned step = 1; step < tile; step *= 2) {
        const unsigned source =
            threadIdx.x >= step && (mask >> (threadIdx.x - step) & 1) != 0 ? threadIdx.x - step : threadIdx.x;
        const unsigned below = __shfl_sync(mask, sum, source);
        sum += source != threadIdx.x ? below : 0;
    }
    return sum;
}

// The lanes that have items came by one path, which on a GPU keeps them together.
__global__ void active_in_branch(scan_job job) {
    if (own_index() < job.n) {
        write_own(job, scan_active_lanes(job.in[own_index()]));
    }
}
KERNELS("active-in-branch", active_in_branch);

__device__ void work_apart(const scan_job &job) {
    for (unsigned round = 0; round < threadIdx.x % 3; round++) {
        atomicAdd(job.counter, 1);
    }
}

template <bool Reunites>
__global__ void active_after_branch(scan_job job) {
    work_apart(job);
    if (Reunites) {
        __syncwarp();
    }
    write_own(job, scan_active_lanes(job.in[min(own_index(), job.n - 1)]));
}
KERNELS("active-after-syncwarp", active_after_branch<true>);
KERNELS("active-after-branch", active_after_branch<false>);

// Any group of lanes will do.
__global__ void add_for_active_lanes(scan_job job) {
    work_apart(job);
    const unsigned mask = __activemask();
    const unsigned sum = __reduce_add_sync(mask, own_index() < job.n ? job.in[own_index()] : 0);
    if (threadIdx.x + 1 == static_cast<unsigned>(__ffs(mask))) {
        atomicAdd(&job.totals[blockIdx.x], sum);
    }
}
KERNELS("any-active-lanes", add_for_active_lanes, use_totals);

} // namespace
