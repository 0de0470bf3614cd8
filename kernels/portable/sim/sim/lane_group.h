// Collectives among some lanes of a wave, which are ranked in the order of the lanes.
#pragma once

#include "arithmetic.h"
#include "wave.h"

namespace pc_sim {

class lane_group {
  public:
    PC_SIM_INLINE explicit lane_group(uint64_t lane_bits) : members(lane_bits) {
    }

    PC_SIM_INLINE unsigned size() const {
        return __popcll(members);
    }

    PC_SIM_INLINE unsigned num_threads() const {
        return size();
    }

    PC_SIM_INLINE unsigned thread_rank() const {
        return __popcll(members & ((uint64_t{1} << pc_sim_here.lane) - 1));
    }

    PC_SIM_INLINE void sync() const {
        __syncwarp(members);
    }

    template <class T>
    PC_SIM_INLINE T shfl(T value, unsigned rank) const {
        uint64_t rest = members;
        for (rank %= size(); rank > 0; rank--) {
            rest &= rest - 1;
        }
        uint64_t words[(sizeof value + 7) / 8] = {};
        __builtin_memcpy(words, &value, sizeof value);
        for (uint64_t &word : words) {
            word = shuffle(members, word, __builtin_ctzll(rest));
        }
        __builtin_memcpy(static_cast<void *>(&value), words, sizeof value);
        return value;
    }

    template <class T>
    PC_SIM_INLINE T shfl_up(T value, unsigned delta) const {
        return shfl(value, delta <= thread_rank() ? thread_rank() - delta : thread_rank());
    }

    template <class T>
    PC_SIM_INLINE T shfl_down(T value, unsigned delta) const {
        return shfl(value, delta < size() - thread_rank() ? thread_rank() + delta : thread_rank());
    }

    template <class T>
    PC_SIM_INLINE T shfl_xor(T value, unsigned flip) const {
        return shfl(value, (thread_rank() ^ flip) < size() ? thread_rank() ^ flip : thread_rank());
    }

    PC_SIM_INLINE lane_mask ballot(int predicate) const {
        return by_rank(__ballot_sync(members, predicate));
    }

    PC_SIM_INLINE int any(int predicate) const {
        return __any_sync(members, predicate);
    }

    PC_SIM_INLINE int all(int predicate) const {
        return __all_sync(members, predicate);
    }

    template <class T>
    PC_SIM_INLINE lane_mask match_any(T value) const {
        return by_rank(__match_any_sync(members, value));
    }

    template <class T>
    PC_SIM_INLINE lane_mask match_all(T value, int &all_equal) const {
        return by_rank(__match_all_sync(members, value, &all_equal));
    }

    uint64_t members;

  private:
    PC_SIM_INLINE lane_mask by_rank(uint64_t lane_bits) const {
        lane_mask ranks = 0;
        unsigned rank = 0;
        for (uint64_t rest = members; rest != 0; rest &= rest - 1) {
            ranks |= static_cast<lane_mask>((lane_bits & rest & -rest) != 0) << rank++;
        }
        return ranks;
    }
};

template <class T, class Operator>
PC_SIM_INLINE T scan_lanes(const lane_group &group, T value, Operator combine) {
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        const T before = group.shfl_up(value, distance);
        if (group.thread_rank() >= distance) {
            value = combine(before, value);
        }
    }
    return value;
}

template <class T, class Operator>
PC_SIM_INLINE T reduce_lanes(const lane_group &group, T value, Operator combine) {
    return group.shfl(scan_lanes(group, value, combine), group.size() - 1);
}

} // namespace pc_sim
