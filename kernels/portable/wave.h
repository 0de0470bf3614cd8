// Operations across a wave of 32 or 64 lanes, in one-dimensional blocks of whole waves. Every lane of the
// wave must make each call. Only wave_sync orders memory.
#pragma once

#include "portable/platform.h"

#include <type_traits>

#if defined(PC_BACKEND_HIP) && !defined(__HIP_PLATFORM_NVIDIA__)
#define PC_AMD_WAVES
#endif

namespace pc {

// For device code only: one HIP module holds code for both sizes, and its host code is compiled once.
#if defined(PC_BACKEND_SIM)
constexpr uint32_t wave_size = PC_SIM_WAVE_SIZE;
#elif defined(PC_AMD_WAVES) && defined(__AMDGCN_WAVEFRONT_SIZE)
constexpr uint32_t wave_size = __AMDGCN_WAVEFRONT_SIZE;
#elif defined(PC_AMD_WAVES) && defined(__GFX9__)
constexpr uint32_t wave_size = 64;
#else
constexpr uint32_t wave_size = 32;
#endif

using lane_mask = std::conditional_t<wave_size == 64, uint64_t, uint32_t>;
constexpr lane_mask all_lanes = ~lane_mask{0};

__device__ inline uint32_t lane_index() {
    return threadIdx.x % wave_size;
}

__device__ inline uint32_t wave_index() {
    return threadIdx.x / wave_size;
}

__device__ inline uint32_t count_lanes(lane_mask lanes) {
    return wave_size == 64 ? __popcll(lanes) : __popc(static_cast<uint32_t>(lanes));
}

// How many of the lanes lie below the caller's.
__device__ inline uint32_t rank_among(lane_mask lanes) {
    return count_lanes(lanes & ((lane_mask{1} << lane_index()) - 1));
}

// The lowest of the lanes, or wave_size if there is none.
__device__ inline uint32_t first_lane(lane_mask lanes) {
    return count_lanes(~lanes & (lanes - 1));
}

__device__ inline void wave_sync() {
#if defined(PC_AMD_WAVES)
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#else
    __syncwarp(all_lanes);
#endif
}

__device__ inline lane_mask wave_ballot(bool vote) {
#if defined(PC_AMD_WAVES)
    return static_cast<lane_mask>(__ballot(vote));
#else
    return __ballot_sync(all_lanes, vote);
#endif
}

// The lanes whose label, of Bits bits, equals the caller's.
template <uint32_t Bits>
__device__ lane_mask wave_match(uint32_t label) {
#if defined(PC_BACKEND_HIP)
    lane_mask peers = all_lanes;
    for (uint32_t bit = 0; bit < Bits; bit++) {
        const bool set = ((label >> bit) & 1) != 0;
        const lane_mask votes = wave_ballot(set);
        peers &= set ? votes : ~votes;
    }
    return peers;
#else
    return __match_any_sync(all_lanes, label);
#endif
}

// The value that `lane` holds. T is any plain type made of 32-bit words.
template <class T>
__device__ T wave_shuffle(T value, uint32_t lane) {
    using word = std::conditional_t<sizeof(T) % 8 == 0, unsigned long long, uint32_t>;
    static_assert(sizeof(T) % sizeof(word) == 0);
    word words[sizeof(T) / sizeof(word)];
    __builtin_memcpy(words, &value, sizeof value);
    for (word &part : words) {
#if defined(PC_AMD_WAVES)
        part = __shfl(part, static_cast<int>(lane));
#else
        part = __shfl_sync(all_lanes, part, static_cast<int>(lane));
#endif
    }
    __builtin_memcpy(&value, words, sizeof value);
    return value;
}

// The value held `distance` lanes below; the lowest lanes keep their own.
template <class T>
__device__ T wave_shuffle_up(T value, uint32_t distance) {
    const uint32_t lane = lane_index();
    return wave_shuffle(value, lane >= distance ? lane - distance : lane);
}

} // namespace pc
