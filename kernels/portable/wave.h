// Operations across a wave of 32 or 64 lanes, in one-dimensional blocks of whole waves. Every lane of the
// wave must make each call. Only wave_sync orders memory.
#pragma once

#include "portable/platform.h"

#include <type_traits>

#if (defined(PC_BACKEND_HIP) && !defined(__HIP_PLATFORM_NVIDIA__)) || defined(PC_SIM_WITH_ROCPRIM)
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

// What host code may count on.
#if defined(PC_AMD_WAVES) && !defined(PC_BACKEND_SIM)
constexpr uint32_t least_wave_size = 32;
#else
constexpr uint32_t least_wave_size = wave_size;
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

// Whether none of the lanes lies above the caller's.
__device__ inline bool is_last_among(lane_mask lanes) {
    return (lanes & (~lane_mask{1} << lane_index())) == 0;
}

// The lowest of the lanes, or wave_size if there is none.
__device__ inline uint32_t first_lane(lane_mask lanes) {
    return count_lanes(~lanes & (lanes - 1));
}

// Only the given lanes need make this call.
__device__ inline void wave_sync([[maybe_unused]] lane_mask lanes = all_lanes) {
#if defined(PC_AMD_WAVES)
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#else
    __syncwarp(lanes);
#endif
}

__device__ inline lane_mask wave_ballot(bool vote) {
#if defined(PC_AMD_WAVES)
    return static_cast<lane_mask>(__ballot(vote));
#else
    return __ballot_sync(all_lanes, vote);
#endif
}

// The lanes that agree with the caller on whether `bits` is 0.
__device__ inline lane_mask wave_agree(uint32_t bits) {
#if defined(__NVCC__)
    // In this form, one instruction sets the predicates of several calls.
    lane_mask alike;
    asm volatile("{ .reg .pred set; setp.ne.u32 set, %1, 0; vote.sync.ballot.b32 %0, set, 0xffffffff;"
                 "@!set not.b32 %0, %0; }"
                 : "=r"(alike)
                 : "r"(bits));
    return alike;
#else
    const lane_mask votes = wave_ballot(bits != 0);
    return bits != 0 ? votes : ~votes;
#endif
}

// The lanes that are in all three.
__device__ inline lane_mask common_lanes(lane_mask a, lane_mask b, lane_mask c) {
#if defined(__NVCC__)
    // Left to itself, the compiler takes two instructions.
    asm("lop3.b32 %0, %0, %1, %2, 0x80;" : "+r"(a) : "r"(b), "r"(c));
    return a;
#else
    return a & b & c;
#endif
}

// The lanes whose label, of Bits bits, equals the caller's.
template <uint32_t Bits>
__device__ lane_mask wave_match(uint32_t label) {
#if defined(PC_BACKEND_SIM) && !defined(PC_AMD_WAVES)
    return __match_any_sync(all_lanes, label);
#else
    // NVIDIA's match instruction takes a step for each distinct label, so a ballot for each bit is faster.
    // They go in pairs, and all lanes agree on a bit above the last.
    lane_mask peers = all_lanes;
#pragma unroll
    for (uint32_t bit = 0; bit < Bits; bit += 2) {
        const lane_mask low = wave_agree(label & 1u << bit);
        peers = common_lanes(peers, low, wave_agree(label & 2u << bit));
    }
    return peers;
#endif
}

// Applies `exchange` to each word of a value. T is any plain type made of 32-bit words.
template <class T, class Exchange>
__device__ T exchange_words(T value, const Exchange &exchange) {
    using word = std::conditional_t<sizeof(T) % 8 == 0, unsigned long long, uint32_t>;
    static_assert(sizeof(T) % sizeof(word) == 0);
    word words[sizeof(T) / sizeof(word)];
    __builtin_memcpy(words, &value, sizeof value);
    for (word &part : words) {
        part = exchange(part);
    }
    __builtin_memcpy(&value, words, sizeof value);
    return value;
}

// The value that `lane` holds.
template <class T>
__device__ T wave_shuffle(T value, uint32_t lane) {
#if defined(PC_AMD_WAVES)
    return exchange_words(value, [=](auto word) { return __shfl(word, static_cast<int>(lane)); });
#else
    return exchange_words(value,
                          [=](auto word) { return __shfl_sync(all_lanes, word, static_cast<int>(lane)); });
#endif
}

// The value held `distance` lanes below; the lowest lanes keep their own.
template <class T>
__device__ T wave_shuffle_up(T value, uint32_t distance) {
#if defined(PC_AMD_WAVES)
    return exchange_words(value, [=](auto word) { return __shfl_up(word, distance); });
#else
    return exchange_words(value, [=](auto word) { return __shfl_up_sync(all_lanes, word, distance); });
#endif
}

} // namespace pc
