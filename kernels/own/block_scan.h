// Scans by shuffles, one item a thread.
#pragma once

#include "portable/wave.h"

namespace pc::own {

// Inclusive, and right for the first `lanes` lanes.
template <class T, class Combine>
__device__ T wave_scan(T value, const Combine &combine, uint32_t lanes = wave_size) {
    for (uint32_t step = 1; step < lanes; step *= 2) {
        const T earlier = wave_shuffle_up(value, step);
        if (lane_index() >= step) {
            value = combine(earlier, value);
        }
    }
    return value;
}

template <class T>
struct block_prefix {
    T before; // all that the earlier threads hold
    T total;
};

// Lives in shared memory. A barrier must come between two uses.
template <class T, uint32_t Threads>
struct block_scan {
    static_assert(Threads % 64 == 0, "a block is whole waves of either size");
    static constexpr uint32_t waves = Threads / wave_size;

    T wave_totals[waves];

    template <class Combine>
    __device__ block_prefix<T> exclusive(T value, T identity, const Combine &combine) {
        const T inclusive = wave_scan(value, combine);
        const T in_wave = wave_shuffle_up(inclusive, 1);
        if (lane_index() == wave_size - 1) {
            wave_totals[wave_index()] = inclusive;
        }
        __syncthreads();

        block_prefix<T> prefix = {identity, identity};
        for (uint32_t wave = 0; wave < waves; wave++) {
            if (wave == wave_index()) {
                prefix.before = prefix.total;
            }
            prefix.total = combine(prefix.total, wave_totals[wave]);
        }
        if (lane_index() != 0) {
            prefix.before = combine(prefix.before, in_wave);
        }
        return prefix;
    }
};

} // namespace pc::own
