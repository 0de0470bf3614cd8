// Prefix sums by one block, in ways that only the PTX can show. right/NAME must pass, and wrong/NAME must
// fail.
#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>
#include <primcheck/subject.h>

namespace {

namespace cg = cooperative_groups;

constexpr uint32_t threads = 128;

// The library keeps the barriers of such a tile in shared memory that CUDA reserves and clears.
struct wide_tile {
    __device__ static uint32_t scan(uint32_t item) {
        return cg::inclusive_scan(cg::tiled_partition<threads>(cg::this_thread_block()), item);
    }
};

#define ADD_IF(condition, sum, addend)                                                                       \
    if (condition) {                                                                                         \
        const uint32_t earlier = addend;                                                                     \
        __syncthreads();                                                                                     \
        sum += earlier;                                                                                      \
    }                                                                                                        \
    __syncthreads()

// Both barriers have one line, and the sums come out right even if some threads skip the first.
template <bool skips>
struct barriers_in_macro {
    __device__ static uint32_t scan(uint32_t item) {
        __shared__ uint32_t sums[threads];
        const uint32_t own = threadIdx.x;
        sums[own] = item;
        __syncthreads();
        for (uint32_t step = 1; step < threads; step *= 2) {
            ADD_IF(!skips || own >= step, sums[own], own >= step ? sums[own - step] : 0);
        }
        return sums[own];
    }
};

template <class Method>
__global__ void scan(const uint32_t *items, uint32_t *sums, uint32_t n) {
    const uint32_t sum = Method::scan(threadIdx.x < n ? items[threadIdx.x] : 0);
    if (threadIdx.x < n) {
        sums[threadIdx.x] = sum;
    }
}

const char *accept(const pc_call *call, pc_contract *) {
    const bool plain = call->with == PC_SUM && !call->exclusive && !call->has_init && call->n <= threads;
    return plain && call->item == PC_U32 && call->item_out == PC_U32 ? nullptr : "only short sums of u32";
}

template <class Method>
const char *run(const pc_call *call) {
    scan<Method><<<1, threads, 0, static_cast<cudaStream_t>(call->stream)>>>(
        static_cast<const uint32_t *>(call->items_in), static_cast<uint32_t *>(call->items_out),
        static_cast<uint32_t>(call->n));
    const cudaError_t status = cudaGetLastError();
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

#define SUBJECT(name, ...) PC_SUBJECT(name, PC_SCAN, nullptr, nullptr, accept, nullptr, run<__VA_ARGS__>)

SUBJECT("right/wide-tile", wide_tile);
SUBJECT("right/barriers-in-macro", barriers_in_macro<false>);
SUBJECT("wrong/barriers-in-macro", barriers_in_macro<true>);

} // namespace
