// Asynchronous copies and mbarriers.
#include "subject.h"

#include <cuda/barrier>
#include <cuda_pipeline.h>

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace {

using block_barrier = cuda::barrier<cuda::thread_scope_block>;

// Each thread starts two groups, and may leave the last `Spared` of them unfinished.
template <int Spared>
__global__ void pipeline(arrays a) {
    __shared__ alignas(16) uint32_t tiles[2][256];
    const uint32_t first = 4 * threadIdx.x;
    for (uint32_t stage = 0; stage < 2; stage++) {
        __pipeline_memcpy_async(&tiles[stage][first], &a.in[256 * stage + first], 16, 4 * stage); // fault
        __pipeline_commit();
    }
    __pipeline_wait_prior(Spared);
    __syncthreads();
    a.out[threadIdx.x] = tiles[0][255 - first]; // fault
    assert(Spared == 2 || a.out[threadIdx.x] == 255 - first);
    __pipeline_wait_prior(0);
    assert(tiles[1][first + 2] == 258 + first && tiles[1][first + 3] == 0);
}
SUBJECT("pipeline", pipeline<1>, 1, 64);
SUBJECT("pipeline-waits-too-little", pipeline<2>, 1, 64);

// Without the barrier, a thread may refill the tile while another still reads it.
template <bool Waits>
__global__ void refill(arrays a) {
    __shared__ alignas(16) uint32_t tile[256];
    for (uint32_t round = 0; round < 2; round++) {
        __pipeline_memcpy_async(&tile[4 * threadIdx.x], &a.in[256 * round + 4 * threadIdx.x], 16); // fault
        __pipeline_commit();
        __syncthreads();
        __pipeline_wait_prior(0);
        __syncthreads();
        a.out[64 * round + threadIdx.x] = tile[255 - 4 * threadIdx.x]; // fault
        if (Waits) {
            __syncthreads();
        }
    }
}
SUBJECT("refill", refill<true>, 1, 64);
SUBJECT("refill-too-early", refill<false>, 1, 64);

__global__ void prefetch_past_end(arrays a) {
    __shared__ uint32_t next;
    __pipeline_memcpy_async(&next, &a.in[a.n], 4); // fault
    __pipeline_commit();
}
SUBJECT("prefetch-past-end", prefetch_past_end, 1, 1);

// A thread of the second wave gives up the line of 128 bytes that the first wave has written.
template <bool Waits>
__global__ void discard(arrays a) {
    a.out[threadIdx.x] = 1; // fault
    if (Waits) {
        __syncthreads();
    }
    if (threadIdx.x == 32) {
        asm volatile("discard.global.L2 [%0], 128;" ::"l"(a.out) : "memory"); // fault
    }
    __syncthreads();
    assert((a.out[threadIdx.x] == 1) == (threadIdx.x >= 32));
}
SUBJECT("discard", discard<true>, 1, 64);
SUBJECT("discard-too-early", discard<false>, 1, 64);

// libcu++ takes a bulk copy for 16 aligned bytes on sm_90, and cp.async otherwise.
template <size_t Alignment, bool Waits>
__global__ void copy_with_barrier(arrays a) {
    __shared__ alignas(16) uint32_t tile[256];
    __shared__ block_barrier barrier;
    if (threadIdx.x == 0) {
        init(&barrier, blockDim.x);
    }
    __syncthreads();
    for (uint32_t round = 0; round < 3; round++) {
        if (threadIdx.x == 33) {
            const cuda::aligned_size_t<Alignment> bytes(sizeof tile);
            cuda::memcpy_async(tile, a.in + 256 * round, bytes, barrier);
        }
        if (Waits) {
            barrier.arrive_and_wait();
        } else {
            __syncthreads();
        }
        a.out[threadIdx.x] = tile[255 - threadIdx.x]; // fault
        if (!Waits) {
            return;
        }
        assert(a.out[threadIdx.x] == 256 * round + 255 - threadIdx.x);
        barrier.arrive_and_wait();
    }
}
SUBJECT("bulk-copy", (copy_with_barrier<16, true>), 1, 96);
SUBJECT("small-copies", (copy_with_barrier<4, true>), 1, 96);
SUBJECT("copy-without-its-barrier", (copy_with_barrier<16, false>), 1, 96);

template <int Missing>
__global__ void phases(arrays a) {
    __shared__ uint32_t words[64];
    __shared__ block_barrier barrier;
    if (threadIdx.x == 0) {
        init(&barrier, blockDim.x + Missing);
    }
    __syncthreads();
    words[threadIdx.x] = a.in[threadIdx.x];
    if (threadIdx.x >= 32) {
        barrier.arrive_and_drop();
        return;
    }
    static_cast<void>(barrier.arrive());
    barrier.wait_parity(false); // fault
    assert(words[32 + threadIdx.x] == 32 + threadIdx.x);
    barrier.arrive_and_wait();
}
SUBJECT("phases", phases<0>, 1, 64);
SUBJECT("phase-never-ends", phases<1>, 1, 64);

__global__ void bulk_store(arrays a) {
#if __CUDA_ARCH__ >= 900
    __shared__ alignas(16) uint32_t tile[64];
    tile[threadIdx.x] = a.in[threadIdx.x];
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();
    if (threadIdx.x == 0) {
        asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 256;"
                     "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::"l"(a.out),
                     "r"(static_cast<uint32_t>(__cvta_generic_to_shared(tile)))
                     : "memory");
    }
    __syncthreads();
    assert(a.out[threadIdx.x] == threadIdx.x);
#endif
}
SUBJECT("bulk-store", bulk_store, 1, 64);

} // namespace
