// Launches at and beyond the limits on shared memory and on grids.
#include "scan_subject.h"

namespace {

constexpr unsigned kibibyte = 1024;

// `Twin` makes another kernel of the same type.
template <unsigned StaticBytes, int Twin = 0>
__global__ void use_shared(scan_job job) {
    __shared__ unsigned first_half[StaticBytes / 8], second_half[StaticBytes / 8];
    extern __shared__ unsigned given[];
    const unsigned t = threadIdx.x;
    first_half[t] = sum_of(job.in, 0, blockIdx.x * tile);
    __syncthreads();
    second_half[t] = first_half[t ^ 1];
    __syncthreads();
    given[t] = second_half[t ^ 1];
    __syncthreads();
    write_tile(job, blockIdx.x, given[t ^ 1]);
}

enum opt_in {
    none,
    own,
    twin
};

template <unsigned Static, unsigned Dynamic, opt_in OptIn, unsigned Allowed = Dynamic>
void launch_with(scan_job job) {
    if constexpr (OptIn != none) {
        (void)cudaFuncSetAttribute((const void *)use_shared<Static * kibibyte, OptIn == twin>,
                                   cudaFuncAttributeMaxDynamicSharedMemorySize, Allowed * kibibyte);
    }
    use_shared<Static * kibibyte><<<job.tiles, tile, Dynamic * kibibyte, job.stream>>>(job);
}
LAUNCHER("shared-48", launch_with<24, 24, none>);
LAUNCHER("shared-49", launch_with<25, 24, none>);
LAUNCHER("dynamic-49", launch_with<1, 49, none>);
LAUNCHER("opted-in", launch_with<2, 100, own>);
LAUNCHER("opted-in-for-less", launch_with<3, 100, own, 99>);
LAUNCHER("opted-in-for-twin", launch_with<4, 100, twin>);
LAUNCHER("opted-in-beyond-device", launch_with<32, 200, own>);
#ifndef __NVCC__ // which refuses it
LAUNCHER("static-49", launch_with<49, 1, own>);
#endif

__global__ void use_rows(scan_job job) {
    if (blockIdx.y == 0) {
        write_tile(job, blockIdx.x, sum_of(job.in, 0, blockIdx.x * tile));
    }
}

template <unsigned Rows>
void launch_rows(scan_job job) {
    use_rows<<<dim3(job.tiles, Rows), tile, 0, job.stream>>>(job);
}
LAUNCHER("rows-65535", launch_rows<65535>);
LAUNCHER("rows-65536", launch_rows<65536>);

} // namespace
