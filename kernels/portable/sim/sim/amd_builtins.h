// The builtins of AMD's compiler, as the instruction sets of CDNA 3 and RDNA 3 define what they compile to.
// A lane that does not come to a call is one that the hardware has masked off.
#pragma once

#include "arithmetic.h"
#include "synchronise.h"

namespace pc_sim {

constexpr int no_lane = -1;
constexpr int undefined_word = static_cast<int>(0xa5a5a5a5);

template <class T>
PC_SIM_INLINE T shuffle(T value, uint32_t source) {
    return from_bits<T>(pc_sim_wave_converged(PC_SIM_SHUFFLE, to_bits(value), source));
}

// The word of lane `source`, or `otherwise` if there is no such lane or it takes no part. The upper half of
// what such a lane gives is not 0.
PC_SIM_INLINE int fetch(int word, int source, int otherwise) {
    const uint64_t got =
        shuffle<uint64_t>(static_cast<uint32_t>(word), source == no_lane ? pc_sim_here.lane : source);
    return source == no_lane || got >> 32 != 0 ? otherwise : static_cast<int>(got);
}

// Each of four neighbours has two bits of `selectors`.
PC_SIM_INLINE int lane_in_quad(int lane, int selectors) {
    return (lane & ~3) | (selectors >> 2 * (lane & 3) & 3);
}

// The lane that a DPP control word reads. A row is 16 lanes. GPUs with 64 lanes can move across rows, and
// those with 32 can flip bits within one.
PC_SIM_INLINE int dpp_source(int control) {
    const int lane = pc_sim_here.lane;
    const int row = lane & ~15;
    const int column = lane & 15;
    const int count = control & 15;
    constexpr bool across_rows = PC_SIM_WAVE_SIZE == 64;
    switch (control) {
    case 0x000 ... 0x0ff:
        return lane_in_quad(lane, control);
    case 0x101 ... 0x10f: // row_shl
        return column + count < 16 ? lane + count : no_lane;
    case 0x111 ... 0x11f: // row_shr
        return column >= count ? lane - count : no_lane;
    case 0x121 ... 0x12f: // row_ror
        return row | ((column - count) & 15);
    case 0x140: // row_mirror
        return lane ^ 15;
    case 0x141: // row_half_mirror
        return lane ^ 7;
    case 0x150 ... 0x15f: // row_newbcast, or row_share
        return row | count;
    }
    switch (across_rows ? control : 0) {
    case 0x130: // wave_shl
        return lane < 63 ? lane + 1 : no_lane;
    case 0x134: // wave_rol
        return (lane + 1) & 63;
    case 0x138: // wave_shr
        return lane > 0 ? lane - 1 : no_lane;
    case 0x13c: // wave_ror
        return (lane - 1) & 63;
    case 0x142: // row_bcast:15
        return row > 0 ? row - 1 : no_lane;
    case 0x143: // row_bcast:31
        return lane >= 32 ? 31 : no_lane;
    }
    if (!across_rows && (control & ~15) == 0x160) { // row_xmask
        return lane ^ count;
    }
    pc_sim_unsupported("a GPU with waves of this size has no such DPP control");
}

// Each half of a wave of 64 swizzles by itself.
PC_SIM_INLINE int swizzle_source(int pattern) {
    const int lane = pc_sim_here.lane;
    if (pattern >= 0xc000) {
        pc_sim_unsupported("sim lacks the rotating and FFT modes of ds_swizzle");
    }
    const int masked = ((lane & pattern) | pattern >> 5) ^ pattern >> 10;
    return pattern >= 0x8000 ? lane_in_quad(lane, pattern) : (lane & 32) | (masked & 31);
}

// Each lane of a row has four bits of the selectors. sim cannot read a lane that takes no part, as
// `fetch_inactive` asks.
PC_SIM_INLINE int permute_row(int old, int word, uint64_t selectors, int other_row, bool fetch_inactive,
                              bool zero) {
    if (PC_SIM_WAVE_SIZE != 32) {
        pc_sim_unsupported("a GPU with waves of this size has no permlane16");
    }
    const int lane = pc_sim_here.lane;
    const int source = ((lane & ~15) ^ other_row) | (selectors >> 4 * (lane & 15) & 15);
    return fetch(word, source, fetch_inactive ? undefined_word : zero ? 0 : old);
}

PC_SIM_INLINE uint64_t lanes_below() {
    return (uint64_t{1} << pc_sim_here.lane) - 1;
}

} // namespace pc_sim

// Moves between lanes

// A lane whose row, or whose bank of four in the row, is not in the masks keeps `old`. So does one with no
// source, unless `zero` is set.
PC_SIM_INLINE int __builtin_amdgcn_update_dpp(int old, int word, int control, int rows, int banks,
                                              bool zero) {
    const int lane = pc_sim_here.lane;
    const int moved = pc_sim::fetch(word, pc_sim::dpp_source(control), zero ? 0 : old);
    return (rows >> lane / 16 & banks >> lane % 16 / 4 & 1) != 0 ? moved : old;
}

PC_SIM_INLINE int __builtin_amdgcn_mov_dpp(int word, int control, int rows, int banks, bool zero) {
    return __builtin_amdgcn_update_dpp(pc_sim::undefined_word, word, control, rows, banks, zero);
}

PC_SIM_INLINE int __builtin_amdgcn_ds_swizzle(int word, int pattern) {
    return pc_sim::fetch(word, pc_sim::swizzle_source(pattern), 0);
}

// These two name a lane by four times its number.

PC_SIM_INLINE int __builtin_amdgcn_ds_bpermute(int from, int word) {
    return pc_sim::fetch(word, from >> 2 & (PC_SIM_WAVE_SIZE - 1), 0);
}

PC_SIM_INLINE int __builtin_amdgcn_ds_permute(int to, int word) {
    return static_cast<int>(pc_sim_wave_converged(PC_SIM_SCATTER, static_cast<uint32_t>(word), to >> 2));
}

PC_SIM_INLINE int __builtin_amdgcn_permlane16(int old, int word, unsigned low, unsigned high,
                                              bool fetch_inactive, bool zero) {
    return pc_sim::permute_row(old, word, uint64_t{high} << 32 | low, 0, fetch_inactive, zero);
}

PC_SIM_INLINE int __builtin_amdgcn_permlanex16(int old, int word, unsigned low, unsigned high,
                                               bool fetch_inactive, bool zero) {
    return pc_sim::permute_row(old, word, uint64_t{high} << 32 | low, 16, fetch_inactive, zero);
}

PC_SIM_INLINE int __builtin_amdgcn_readlane(int word, int lane) {
    return pc_sim::shuffle(word, lane);
}

PC_SIM_INLINE int __builtin_amdgcn_readfirstlane(int word) {
    return pc_sim::shuffle(word, __builtin_ctzll(pc_sim_wave_converged(PC_SIM_ACTIVE, 0, 0)));
}

// Lanes and masks

PC_SIM_INLINE unsigned __builtin_amdgcn_wavefrontsize() {
    return PC_SIM_WAVE_SIZE;
}

PC_SIM_INLINE uint64_t __builtin_amdgcn_ballot_w64(bool vote) {
    return pc_sim_wave_converged(PC_SIM_BALLOT, vote, 0);
}

PC_SIM_INLINE uint32_t __builtin_amdgcn_ballot_w32(bool vote) {
    return static_cast<uint32_t>(__builtin_amdgcn_ballot_w64(vote));
}

// They add to `count` the lanes of one half of a mask that lie below the caller's.

PC_SIM_INLINE unsigned __builtin_amdgcn_mbcnt_lo(unsigned lanes, unsigned count) {
    return count + __popcll(lanes & pc_sim::lanes_below());
}

PC_SIM_INLINE unsigned __builtin_amdgcn_mbcnt_hi(unsigned lanes, unsigned count) {
    return count + __popcll(uint64_t{lanes} << 32 & pc_sim::lanes_below());
}

// Waits and fences

PC_SIM_INLINE void __builtin_amdgcn_wave_barrier() {
    pc_sim_wave_converged(PC_SIM_WAVE_BARRIER, 0, 0);
}

// rocPRIM declares it too.
extern "C" PC_SIM_INLINE void __builtin_amdgcn_s_sleep(int) {
    pc_sim_sleep();
}

PC_SIM_INLINE void __builtin_amdgcn_s_waitcnt(int) {
    pc_sim_wait_for_stores();
}

// Within a wave, it is the wave's operations that order accesses.
PC_SIM_INLINE void __builtin_amdgcn_fence(int order, const char *scope) {
    if (__builtin_strncmp(scope, "wavefront", 9) == 0 || __builtin_strncmp(scope, "singlethread", 12) == 0) {
        return;
    }
    const bool whole_device = __builtin_strncmp(scope, "workgroup", 9) != 0;
    if (order == __ATOMIC_ACQUIRE || order == __ATOMIC_RELEASE) {
        pc_sim_one_way_fence(whole_device, order == __ATOMIC_ACQUIRE);
    } else {
        pc_sim_fence(whole_device);
    }
}

// Memory

#ifndef __HIP_MEMORY_SCOPE_AGENT
#define __HIP_MEMORY_SCOPE_SINGLETHREAD 1
#define __HIP_MEMORY_SCOPE_WAVEFRONT 2
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5
#endif

namespace pc_sim {

// A scope narrower than the block counts as the block.
template <class T>
PC_SIM_INLINE T *in_scope(T *address, int scope) {
    if (scope <= __HIP_MEMORY_SCOPE_WORKGROUP) {
        pc_sim_narrow_atomic(address);
    }
    return address;
}

} // namespace pc_sim

#define __hip_atomic_load(address, order, scope) __atomic_load_n(::pc_sim::in_scope(address, scope), order)
#define __hip_atomic_store(address, value, order, scope)                                                     \
    __atomic_store_n(::pc_sim::in_scope(address, scope), value, order)
#define __hip_atomic_exchange(address, value, order, scope)                                                  \
    __atomic_exchange_n(::pc_sim::in_scope(address, scope), value, order)
#define __hip_atomic_fetch_add(address, value, order, scope)                                                 \
    __atomic_fetch_add(::pc_sim::in_scope(address, scope), value, order)
#define __hip_atomic_fetch_sub(address, value, order, scope)                                                 \
    __atomic_fetch_sub(::pc_sim::in_scope(address, scope), value, order)
#define __hip_atomic_fetch_and(address, value, order, scope)                                                 \
    __atomic_fetch_and(::pc_sim::in_scope(address, scope), value, order)
#define __hip_atomic_fetch_or(address, value, order, scope)                                                  \
    __atomic_fetch_or(::pc_sim::in_scope(address, scope), value, order)
#define __hip_atomic_fetch_xor(address, value, order, scope)                                                 \
    __atomic_fetch_xor(::pc_sim::in_scope(address, scope), value, order)
#define __hip_atomic_compare_exchange_strong(address, expected, value, order, failure_order, scope)          \
    __atomic_compare_exchange_n(::pc_sim::in_scope(address, scope), expected, value, false, order,           \
                                failure_order)
#define __hip_atomic_compare_exchange_weak __hip_atomic_compare_exchange_strong

#define __builtin_nontemporal_load(...) (*(__VA_ARGS__))
#define __builtin_nontemporal_store(value, ...) ((void)(*(__VA_ARGS__) = (value)))

// From ROCm 7, DPP moves the bits of any number of up to 8 bytes. Earlier compilers convert it to an int.
#if PC_SIM_POSED_HIP >= 700
template <class Old, class T>
PC_SIM_INLINE Old __builtin_amdgcn_update_dpp(Old old, T value, int control, int rows, int banks, bool zero) {
    static_assert(sizeof(Old) == sizeof(T) && std::is_integral_v<Old> == std::is_integral_v<T>,
                  "update_dpp takes two values of one type");
    uint64_t moved = 0;
    for (uint32_t shift = 0; shift < 8 * sizeof(T); shift += 32) {
        const uint32_t word = __builtin_amdgcn_update_dpp(static_cast<int>(pc_sim::to_bits(old) >> shift),
                                                          static_cast<int>(pc_sim::to_bits(value) >> shift),
                                                          control, rows, banks, zero);
        moved |= uint64_t{word} << shift;
    }
    return pc_sim::from_bits<Old>(moved);
}

template <class T>
PC_SIM_INLINE T __builtin_amdgcn_mov_dpp(T value, int control, int rows, int banks, bool zero) {
    const T undefined = pc_sim::from_bits<T>(0xa5a5a5a5a5a5a5a5);
    return __builtin_amdgcn_update_dpp(undefined, value, control, rows, banks, zero);
}
#endif
