// Prefix sums by one block, in the ways of published code. right/NAME must pass, and wrong/NAME must fail.
#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>
#include <primcheck/subject.h>

#include <atomic>
#include <thread>
#include <vector>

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

__device__ uint32_t arrivals;

// The thread that counts last resets the counter for the next call. A launch that stops halfway does not.
template <bool traps>
struct counting {
    __device__ static uint32_t scan(uint32_t item) {
        const uint32_t ticket = atomicAdd(&arrivals, 1);
        if (traps && ticket == threads / 2 && gridDim.x > 1) {
            __trap();
        }
        if (ticket == gridDim.x * threads - 1) {
            arrivals = 0;
        }
        return barriers_in_macro<false>::scan(item) + (ticket >= gridDim.x * threads);
    }
};

// One thread waits until the others have counted, and then resets the counter.
struct polling {
    __device__ static uint32_t scan(uint32_t item) {
        if (threadIdx.x != 0) {
            atomicAdd(&arrivals, 1);
        } else if (blockIdx.x == 0) {
            while (*static_cast<volatile uint32_t *>(&arrivals) < gridDim.x * (threads - 1)) {
            }
            __threadfence();
            arrivals = 0;
        }
        return barriers_in_macro<false>::scan(item);
    }
};

__device__ __align__(16) uint32_t copied[3][threads];

template <bool fences>
struct bulk_store {
    __device__ static uint32_t scan(uint32_t item) {
        __shared__ __align__(16) uint32_t tile[threads];
        tile[threadIdx.x] = barriers_in_macro<false>::scan(item);
#if __CUDA_ARCH__ >= 900
        if (fences) {
            asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
        }
        __syncthreads();
        if (threadIdx.x == 0) {
            asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
                         "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::"l"(copied[blockIdx.x]),
                         "r"(static_cast<uint32_t>(__cvta_generic_to_shared(tile))), "n"(sizeof tile)
                         : "memory");
        }
#endif
        return tile[threadIdx.x];
    }
};

__device__ uint32_t flag;

// The compiler moves the load out of the loop.
struct plain_poll {
    __device__ static uint32_t scan(uint32_t item) {
        while (flag == 0) {
            asm volatile("");
        }
        return item;
    }
};

template <class Method>
__global__ void scan(const uint32_t *items, uint32_t *sums, uint32_t n) {
    const uint32_t sum = Method::scan(threadIdx.x < n ? items[threadIdx.x] : 0);
    if (blockIdx.x == 0 && threadIdx.x < n) {
        sums[threadIdx.x] = sum;
    }
}

const char *accept(const pc_call *call, pc_contract *contract) {
    contract->synchronous = true;
    const bool plain = call->with == PC_SUM && !call->exclusive && !call->has_init && call->n <= threads;
    return plain && call->item == PC_U32 && call->item_out == PC_U32 ? nullptr : "only short sums of u32";
}

template <class Method>
const char *run(const pc_call *call) {
    const uint32_t n = static_cast<uint32_t>(call->n);
    const uint32_t blocks = n > threads / 2 ? 3 : 1; // the others only repeat the work of the first
    scan<Method><<<blocks, threads, 0, static_cast<cudaStream_t>(call->stream)>>>(
        static_cast<const uint32_t *>(call->items_in), static_cast<uint32_t *>(call->items_out), n);
    const cudaError_t status = cudaGetLastError();
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

// As alpaka does, it frees memory in threads of its own, while kernels run.
const char *run_among_threads(const pc_call *call) {
    std::atomic<bool> done(false);
    std::vector<std::thread> helpers;
    for (int count = 0; count < 3; count++) {
        helpers.emplace_back([&] {
            while (!done) {
                std::this_thread::sleep_for(std::chrono::microseconds(100));
                std::vector<void *> memory(1);
                cudaMalloc(memory.data(), 1);
                cudaFree(memory[0]);
            }
        });
    }
    const char *problem = nullptr;
    for (int round = 0; round < 100 && problem == nullptr; round++) {
        problem = run<barriers_in_macro<false>>(call);
    }
    done = true;
    for (std::thread &helper : helpers) {
        helper.join();
    }
    return problem;
}
PC_SUBJECT("right/host-threads", PC_SCAN, nullptr, nullptr, accept, nullptr, run_among_threads);

#define SUBJECT(name, ...) PC_SUBJECT(name, PC_SCAN, nullptr, nullptr, accept, nullptr, run<__VA_ARGS__>)

SUBJECT("right/wide-tile", wide_tile);
SUBJECT("right/barriers-in-macro", barriers_in_macro<false>);
SUBJECT("wrong/barriers-in-macro", barriers_in_macro<true>);
SUBJECT("right/counting", counting<false>);
SUBJECT("wrong/counting", counting<true>);
SUBJECT("right/polling", polling);
SUBJECT("right/bulk-store", bulk_store<true>);
SUBJECT("wrong/bulk-store", bulk_store<false>);
SUBJECT("wrong/plain-poll", plain_poll);

} // namespace
