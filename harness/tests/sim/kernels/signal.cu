// Blocks and grids that pass data to each other, and waits that never end.
#ifdef PC_SIM_FROM_PTX
#include <cuda/atomic>
#define __atomic_load_n(word, order) cuda::atomic_ref<uint32_t>(*(word)).load(cuda::memory_order(order))
#define __atomic_store_n(word, value, order)                                                                 \
    cuda::atomic_ref<uint32_t>(*(word)).store(value, cuda::memory_order(order))
#define __atomic_thread_fence(order) cuda::atomic_thread_fence(cuda::memory_order(order))
#endif

#include "subject.h"

namespace {

enum form {
    fences,
    no_release,
    no_acquire,
    block_fences,
    ordered_atomics,
    builtin_fences,
    by_block_index
};

template <form Form>
__device__ void fence(form missing, int order) {
    if (Form == block_fences) {
        __threadfence_block();
    } else if (Form == builtin_fences) {
        __atomic_thread_fence(order);
    } else if (Form != missing && Form != ordered_atomics) {
        __threadfence();
    }
}

// Each tile waits for the one before, and adds 1 to its words.
template <form Form>
__global__ void look_back(arrays a) {
    __shared__ uint32_t tile;
    uint32_t *flags = a.scratch + 1;
    if (threadIdx.x == 0) {
        tile = Form == by_block_index ? blockIdx.x : atomicAdd(a.scratch, 1);
        constexpr int order = Form == ordered_atomics ? __ATOMIC_ACQUIRE : __ATOMIC_RELAXED;
        while (tile > 0 && __atomic_load_n(&flags[tile - 1], order) == 0) { // fault
            __nanosleep(1);
        }
        fence<Form>(no_acquire, __ATOMIC_ACQUIRE);
    }
    __syncthreads();
    const uint32_t i = tile * blockDim.x + threadIdx.x;
    const uint32_t before = tile == 0 ? 0 : a.out[i - blockDim.x]; // fault
    a.out[i] = before + 1;                                         // fault
    assert(before == tile);
    __syncthreads();
    if (threadIdx.x == 0) {
        fence<Form>(no_release, __ATOMIC_RELEASE);
        __atomic_store_n(&flags[tile], 1, Form == ordered_atomics ? __ATOMIC_RELEASE : __ATOMIC_RELAXED);
    }
}
SUBJECT("look-back", look_back<fences>, 60, 16);
SUBJECT("look-back-ordered", look_back<ordered_atomics>, 8, 128);
SUBJECT("look-back-builtin", look_back<builtin_fences>, 8, 128);
SUBJECT("no-release-fence", look_back<no_release>, 2, 128);
SUBJECT("no-acquire-fence", look_back<no_acquire>, 2, 128);
SUBJECT("block-fences", look_back<block_fences>, 2, 128);
SUBJECT("unstarted-block", look_back<by_block_index>, 2, 128);
SUBJECT("unstarted-blocks", look_back<by_block_index>, 7, 128);

// All threads fence, and one counts the block as done.
__global__ void sum_in_last_block(arrays a) {
    a.out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
    __threadfence();
    __syncthreads();
    if (__syncthreads_or(threadIdx.x == 0 && atomicInc(a.scratch, gridDim.x) == gridDim.x - 1)) {
        __threadfence();
        for (uint32_t i = threadIdx.x; i < a.n; i += blockDim.x) {
            assert(a.out[i] == 1);
        }
    }
}
SUBJECT("last-block", sum_in_last_block, 8, 128);

// Lane 1 writes, lane 0 signals, and another wave waits, after a long time for the writer.
template <bool WholeWave>
__global__ void signal_in_block(arrays a) {
    __shared__ volatile uint32_t flag;
    if (threadIdx.x == 0) {
        flag = 0;
    }
    __syncthreads();
    if (threadIdx.x == 1) {
        uint32_t sum = 0;
        for (uint32_t i = 0; i < 100 * a.n; i++) {
            sum += a.in[i % a.n];
        }
        a.out[blockIdx.x] = sum;
    }
    if (WholeWave || threadIdx.x < 2) {
        __syncwarp(WholeWave ? UINT64_MAX : 3);
    }
    if (threadIdx.x == 0) {
        __threadfence_block();
        flag = 1;
    } else if (threadIdx.x == 64) {
        while (flag == 0) {
        }
        __threadfence_block();
        assert(a.out[blockIdx.x] == 50 * a.n * (a.n - 1));
    }
    __syncthreads();
}
SUBJECT("signal-from-wave", signal_in_block<true>, 3, 128);
SUBJECT("signal-from-lanes", signal_in_block<false>, 3, 128);

__global__ void write_after_fence(arrays a) {
    if (atomicAdd(a.scratch, 1) == 0) {
        __threadfence();
        a.out[0] = 1; // fault
        atomicExch(a.scratch + 1, 1);
    } else {
        while (atomicAdd(a.scratch + 1, 0) == 0) {
            __threadfence();
        }
        __threadfence();
        a.out[1] = a.out[0]; // fault
    }
}
SUBJECT("early-fence", write_after_fence, 2, 1);

__global__ void spin_as_block(arrays a) {
    volatile uint32_t *flags = a.scratch;
    while (!__syncthreads_or(threadIdx.x == 0 && flags[0] + flags[1] + flags[2] > 0)) { // fault
    }
}
SUBJECT("block-spins", spin_as_block, 1, 65);

// Its atomics change nothing for longer than a spin may, but it is getting through its input.
__global__ void find_maximum(arrays a) {
    for (uint32_t i = 0; i < 8 * a.n; i++) {
        atomicMax(a.scratch, a.in[i % a.n] / a.n);
    }
}
SUBJECT("idle-atomics", find_maximum, 1, 1);

__global__ void increment(uint32_t *word) {
    *word += 1; // fault
}

__global__ void increment_deeply(uint32_t *word, uint32_t depth) {
    *word += 1;
    if (depth > 0) {
        pc_sim_launch(increment_deeply, 1, 1, 0, cudaStreamFireAndForget, word, depth - 1);
    }
}

// Launches from one block into one stream follow each other, with all their descendants.
__global__ void launch_in_order(arrays a) {
    uint32_t *word = &a.out[blockIdx.x];
    *word = 0;
    pc_sim_launch(increment_deeply, 1, 1, 0, nullptr, word, blockIdx.x);
    for (uint32_t naps = 0; naps < 100 * blockIdx.x; naps++) {
        __nanosleep(1);
    }
    pc_sim_launch(increment, 1, 1, 0, nullptr, word);
}
HOST_SUBJECT("child-grids", [](arrays a) {
    launch(launch_in_order, a, 4, 1);
    uint32_t words[4];
    cudaMemcpy(words, a.out, sizeof words, cudaMemcpyDeviceToHost);
    assert(words[0] == 2 && words[1] == 3 && words[2] == 4 && words[3] == 5);
});

__global__ void launch_side_by_side(arrays a) {
    for (int child = 0; child < 2; child++) {
        cudaStream_t stream;
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
        pc_sim_launch(increment, 1, 1, 0, stream, a.scratch);
        cudaStreamDestroy(stream);
    }
}
SUBJECT("racing-children", launch_side_by_side, 1, 1);

__global__ void read_after_launch(arrays a) {
    pc_sim_launch(increment, 1, 1, 0, cudaStreamFireAndForget, a.scratch);
    a.out[0] = a.scratch[0]; // fault
}
SUBJECT("parent-races-child", read_after_launch, 1, 1);

__global__ void do_nothing() {
}

__global__ void launch_too_many(arrays) {
    for (uint32_t launched = 0; launched < 2048; launched++) {
        pc_sim_launch(do_nothing, 1, 1, 0, cudaStreamFireAndForget);
        assert(cudaGetLastError() == cudaSuccess);
    }
    pc_sim_launch(do_nothing, 1, 1, 0, cudaStreamFireAndForget);
    assert(cudaGetLastError() == cudaErrorLaunchPendingCountExceeded && cudaGetLastError() == cudaSuccess);
}
SUBJECT("pending-limit", launch_too_many, 1, 1);

} // namespace
