// Wave operations that name their lanes. Masks are as wide as the wave.
#pragma once

#include "language.h"

namespace pc_sim {

// From ROCm 7 a mask has 64 bits, whatever the wave's size.
constexpr bool wide_masks_only = PC_SIM_POSED_HIP >= 700;

using lane_mask = std::conditional_t<PC_SIM_WAVE_SIZE == 64 || wide_masks_only, unsigned long long, unsigned>;

// Code written for 32 lanes says 0xffffffff for "all". In a 64-bit type, the same number means 32 lanes.
struct lanes {
    uint64_t bits;

    template <class T, class = std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>>>
    PC_SIM_INLINE constexpr lanes(T mask)
        : bits(sizeof(T) > 4                               ? static_cast<uint64_t>(mask)
               : static_cast<uint32_t>(mask) == UINT32_MAX ? UINT64_MAX
                                                           : static_cast<uint32_t>(mask)) {
        static_assert(sizeof(T) == 8 || !wide_masks_only, "ROCm 7 takes only masks of 64 bits");
    }
};

// The lane that each kind of shuffle reads, in a wave cut into groups of `width`.

PC_SIM_INLINE uint32_t lane_at(int source, int width) {
    return (pc_sim_here.lane & ~(width - 1)) | (source & (width - 1));
}

PC_SIM_INLINE uint32_t lane_below(unsigned delta, int width) {
    const uint32_t lane = pc_sim_here.lane;
    return (lane & (width - 1)) >= delta ? lane - delta : lane;
}

PC_SIM_INLINE uint32_t lane_above(unsigned delta, int width) {
    const uint32_t lane = pc_sim_here.lane;
    return delta < width - (lane & (width - 1)) ? lane + delta : lane;
}

PC_SIM_INLINE uint32_t lane_across(int flip, int width) {
    const uint32_t lane = pc_sim_here.lane;
    return (lane ^ flip) <= (lane | (width - 1)) ? lane ^ flip : lane;
}

template <class T>
PC_SIM_INLINE T shuffle(lanes mask, T value, uint32_t source) {
    return from_bits<T>(pc_sim_wave_masked(PC_SIM_SHUFFLE, mask.bits, to_bits(value), source));
}

} // namespace pc_sim

PC_SIM_INLINE void __syncwarp(pc_sim::lanes mask = UINT64_MAX) {
    pc_sim_wave_masked(PC_SIM_WAVE_BARRIER, mask.bits, 0, 0);
}

PC_SIM_INLINE pc_sim::lane_mask __activemask() {
    return pc_sim_wave_converged(PC_SIM_ACTIVE, pc_sim::on_amd ? 0 : PC_SIM_INDEPENDENT_LANES, 0);
}

template <class T>
PC_SIM_INLINE T __shfl_sync(pc_sim::lanes mask, T value, int source, int width = warpSize) {
    return pc_sim::shuffle(mask, value, pc_sim::lane_at(source, width));
}

template <class T>
PC_SIM_INLINE T __shfl_up_sync(pc_sim::lanes mask, T value, unsigned delta, int width = warpSize) {
    return pc_sim::shuffle(mask, value, pc_sim::lane_below(delta, width));
}

template <class T>
PC_SIM_INLINE T __shfl_down_sync(pc_sim::lanes mask, T value, unsigned delta, int width = warpSize) {
    return pc_sim::shuffle(mask, value, pc_sim::lane_above(delta, width));
}

template <class T>
PC_SIM_INLINE T __shfl_xor_sync(pc_sim::lanes mask, T value, int flip, int width = warpSize) {
    return pc_sim::shuffle(mask, value, pc_sim::lane_across(flip, width));
}

PC_SIM_INLINE pc_sim::lane_mask __ballot_sync(pc_sim::lanes mask, int predicate) {
    return pc_sim_wave_masked(PC_SIM_BALLOT, mask.bits, predicate != 0, 0);
}

PC_SIM_INLINE int __any_sync(pc_sim::lanes mask, int predicate) {
    return __ballot_sync(mask, predicate) != 0;
}

PC_SIM_INLINE int __all_sync(pc_sim::lanes mask, int predicate) {
    return __ballot_sync(mask, !predicate) == 0;
}

template <class T>
PC_SIM_INLINE pc_sim::lane_mask __match_any_sync(pc_sim::lanes mask, T value) {
    return pc_sim_wave_masked(PC_SIM_MATCH, mask.bits, pc_sim::to_bits(value), 0);
}

template <class T>
PC_SIM_INLINE pc_sim::lane_mask __match_all_sync(pc_sim::lanes mask, T value, int *all_equal) {
    const pc_sim::lane_mask equal = __match_any_sync(mask, value);
    *all_equal = equal == __ballot_sync(mask, 1);
    return *all_equal ? mask.bits & UINT64_MAX >> (64 - PC_SIM_WAVE_SIZE) : 0;
}
