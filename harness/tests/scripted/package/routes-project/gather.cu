#include "choice.h"

#include <cstdint>

#ifdef SEPARATE
__device__ int64_t index_at(const int64_t *indices, uint64_t place);
#else
#define index_at(indices, place) (indices)[place]
#endif

__global__ void gather(const uint32_t *items, const int64_t *indices, uint32_t *gathered, uint64_t n) {
    for (uint64_t i = threadIdx.x; i < n; i += blockDim.x) {
        gathered[i] = pass_on(items[index_at(indices, i)]);
    }
}

extern "C" void launch_gather(const uint32_t *items, const int64_t *indices, uint32_t *gathered, uint64_t n,
                              void *stream) {
    gather<<<1, 32, 0, static_cast<cudaStream_t>(stream)>>>(items, indices, gathered, n);
}
