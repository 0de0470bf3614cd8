// Barriers and wave operations.
#include "subject.h"

#ifdef PC_BACKEND_SIM
#include <hip/hip_runtime.h>
#endif

namespace {

constexpr uint64_t whole_wave = UINT64_MAX >> (64 - warpSize);
constexpr uint64_t odd_lanes = 0xaaaaaaaaaaaaaaaa & whole_wave;

__global__ void shuffle(arrays) {
    const uint32_t lane = threadIdx.x % warpSize;
    assert(__shfl_sync(0xffffffff, lane, warpSize - 1) == warpSize - 1);
    assert(__shfl_sync(0xffffffff, lane, 9, 8) == lane / 8 * 8 + 1);
    assert(__shfl_up_sync(0xffffffff, lane, 3, 16) == (lane % 16 < 3 ? lane : lane - 3));
    assert(__shfl_down_sync(0xffffffff, lane, 3) == (lane + 3 < warpSize ? lane + 3 : lane));
    assert(__shfl_xor_sync(0xffffffff, lane + 0.5, 5) == (lane ^ 5) + 0.5);
    assert(__shfl_xor_sync(0xffffffff, lane, 8, 8) == (lane & ~8U));
}
SUBJECT("shuffles", shuffle, 2, 128);

__global__ void vote(arrays) {
    const uint32_t lane = threadIdx.x % warpSize;
    const uint64_t alike = lane % 2 ? odd_lanes : odd_lanes >> 1;
    assert(__ballot_sync(0xffffffff, lane % 2) == odd_lanes);
    assert(__any_sync(whole_wave, lane == 31) && !__all_sync(whole_wave, lane != 31));
    assert(__match_any_sync(whole_wave, lane % 2) == alike);
    int same = 0;
    assert(__match_all_sync(alike, lane % 2, &same) == alike && same);
    assert(__match_all_sync(alike, lane, &same) == 0 && !same);
    if (lane < 32) {
        assert(__ballot_sync(uint64_t{0xffffffff}, 1) == 0xffffffff);
    }
    if (lane % 2) {
        assert(__activemask() == odd_lanes);
    }
    assert(__syncthreads_count(threadIdx.x < 7) == 7);
    assert(__syncthreads_or(threadIdx.x == 99) && !__syncthreads_or(0));
    assert(__syncthreads_and(1) && !__syncthreads_and(threadIdx.x != 99));
}
SUBJECT("votes", vote, 2, 128);

__global__ void vote_in_part(arrays) {
    if (threadIdx.x != 3) {
        assert(__ballot_sync(0xffffffff, 1) == 0x3f7);
        assert(__shfl_sync(0xffffffff, 1U, 3) == 0xa5a5a5a5); // fault, in PTX
    }
}
SUBJECT("partial-wave", vote_in_part, 1, 10);

#ifdef PC_BACKEND_SIM
// Groups of 8 lanes loop different numbers of times, and then the whole wave meets.
__global__ void diverge_without_masks(arrays) {
    __shared__ uint32_t tile[128];
    const uint32_t lane = __lane_id();
    uint32_t value = lane;
    for (uint32_t round = 0; round < lane / 8; round++) {
        value = __shfl_xor(value, 1, 8);
    }
    tile[threadIdx.x] = __shfl(value, lane ^ 8);
    __builtin_amdgcn_wave_barrier();
    assert(tile[threadIdx.x ^ 8] == (lane ^ (lane / 8 % 2)));
    assert(__ballot(lane % 2) == odd_lanes && __all(1) && !__any(0));
}
SUBJECT("lockstep", diverge_without_masks, 1, 128);

__global__ void ballot_without_mask(arrays a) {
    if (threadIdx.x % 2) {
        a.out[threadIdx.x] = __ballot(1); // fault
    } else {
        a.scratch[threadIdx.x] = __ballot(0); // fault
    }
}
SUBJECT("divergent-ballot", ballot_without_mask, 1, 64);
#endif

__global__ void barrier_in_branch(arrays a) {
    if (threadIdx.x < 40) {
        __syncthreads(); // fault
        a.out[threadIdx.x] = 1;
    }
    __syncthreads(); // fault
}
SUBJECT("divergent-barrier", barrier_in_branch, 1, 128);

__attribute__((noinline)) __device__ void meet() {
    __syncthreads();
}

__global__ void barrier_in_function(arrays a) {
    if (threadIdx.x < 40) {
        meet(); // fault
        a.out[threadIdx.x] = 1;
    }
    meet(); // fault
}
SUBJECT("divergent-call", barrier_in_function, 1, 128);

// Two calls on one line stand for one call that the compiler has copied.
#define MEET_EITHER_WAY(choice) ((choice) ? (meet(), 1) : (__threadfence(), meet(), 2))

__global__ void barrier_copied(arrays a) {
    a.out[threadIdx.x] = MEET_EITHER_WAY(threadIdx.x % 2);
}
SUBJECT("copied-barrier", barrier_copied, 1, 128);

__global__ void return_early(arrays) {
    if (threadIdx.x >= 100) {
        return;
    }
    __syncthreads(); // fault
}
SUBJECT("early-return", return_early, 2, 128);

__global__ void shuffle_in_branch(arrays a) {
    if (threadIdx.x < 5) {
        a.out[threadIdx.x] = __shfl_sync(0xffffffff, 1, 0); // fault
    }
    __syncthreads(); // fault
}
SUBJECT("absent-lane", shuffle_in_branch, 1, 64);

__global__ void shuffle_outside_mask(arrays a) {
    a.out[threadIdx.x] = __shfl_sync(0xffff, 1, 0); // fault
}
SUBJECT("narrow-mask", shuffle_outside_mask, 1, 32);

} // namespace
