// Stable ranking of a block's keys by one digit. Each wave takes a stretch of the keys, in order, and counts
// in its own row. Thread d looks after digit d.
#pragma once

#include "arithmetic.h"
#include "block_scan.h"
#include "grid.h"

namespace pc::own {

constexpr uint32_t digit_bits = tuned(8, 7);
constexpr uint32_t digit_count = 1 << digit_bits;
constexpr uint32_t radix_threads = digit_count;
constexpr uint32_t no_digit = digit_count; // for a lane past the last key

inline uint32_t passes_of(const sort_rule &rule) {
    return static_cast<uint32_t>(divide_up(rule.end_bit - rule.begin_bit, digit_bits));
}

template <class Key>
__device__ uint32_t digit_of(Key code, uint32_t pass) {
    return static_cast<uint32_t>(code >> (pass * digit_bits)) % digit_count;
}

// Where the keys of one digit lie among the block's.
struct digit_span {
    uint32_t start;
    uint32_t length;
};

// Lives in shared memory. Barriers between the steps are the caller's.
struct block_radix_rank {
    static constexpr uint32_t waves = radix_threads / wave_size;

    uint32_t counters[waves][digit_count];
    block_scan<uint32_t, radix_threads> scan;

    __device__ void clear() {
        for (uint32_t wave = 0; wave < waves; wave++) {
            counters[wave][threadIdx.x] = 0;
        }
    }

    __device__ uint32_t &counter(uint32_t digit) {
        return counters[wave_index()][digit];
    }

    // The whole wave calls this. Each lane takes the next number from its digit's counter, in lane order.
    __device__ uint32_t take_rank(uint32_t digit) {
        const lane_mask peers = wave_match<digit_bits + 1>(digit);
        const uint32_t among_peers = rank_among(peers);
        const uint32_t first = digit != no_digit ? counter(digit) : 0;
        wave_sync(); // all peers have read the counter
        if (digit != no_digit && among_peers == 0) {
            counter(digit) = first + count_lanes(peers);
        }
        wave_sync(); // the next call finds it moved on
        return first + among_peers;
    }

    // Turns each count into the rank of the first key that it counted. Returns the span of the caller's
    // digit.
    __device__ digit_span counts_to_starts() {
        const uint32_t digit = threadIdx.x;
        uint32_t counts[waves];
        uint32_t length = 0;
        for (uint32_t wave = 0; wave < waves; wave++) {
            counts[wave] = counters[wave][digit];
            length += counts[wave];
        }
        const uint32_t start = scan.exclusive(length, 0, plus{}).before;
        uint32_t next = start;
        for (uint32_t wave = 0; wave < waves; wave++) {
            counters[wave][digit] = next;
            next += counts[wave];
        }
        return {start, length};
    }
};

} // namespace pc::own
