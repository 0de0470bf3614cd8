// Stable ranking of a block's keys by one digit. Each wave takes a stretch of the keys, in order, and counts
// in its own row. Thread d looks after digit d.
#pragma once

#include "arithmetic.h"
#include "block_scan.h"
#include "grid.h"
#include "portable/atomic.h"

namespace pc::own {

constexpr uint32_t digit_bits = tuned(8, 7);
constexpr uint32_t digit_count = 1 << digit_bits;
constexpr uint32_t radix_threads = digit_count;

inline uint32_t passes_of(const sort_rule &rule) {
    return static_cast<uint32_t>(divide_up(rule.end_bit - rule.begin_bit, digit_bits));
}

template <class Key>
__device__ uint32_t digit_of(Key code, uint32_t pass) {
    return static_cast<uint32_t>(code >> (pass * digit_bits)) % digit_count;
}

// Lives in shared memory. The steps come in this order, and the barriers between them are the caller's.
struct block_radix_rank {
    static constexpr uint32_t waves = radix_threads / wave_size;

    uint32_t counters[waves][digit_count];
    block_scan<uint32_t, radix_threads> scan;

    // A wave clears its own row, and so may go on to count with no barrier.
    __device__ void clear() {
        PC_UNROLL
        for (uint32_t first = 0; first < digit_count; first += wave_size) {
            counters[wave_index()][first + lane_index()] = 0;
        }
        wave_sync();
    }

    __device__ void count(uint32_t digit) {
        atomic_add(&counters[wave_index()][digit], 1);
    }

    // How many keys have the caller's digit.
    __device__ uint32_t total() const {
        uint32_t keys = 0;
        PC_UNROLL
        for (uint32_t wave = 0; wave < waves; wave++) {
            keys += counters[wave][threadIdx.x];
        }
        return keys;
    }

    // Given total(), turns each count into the rank of the first key that it counted. Returns the rank of the
    // first key with the caller's digit.
    __device__ uint32_t counts_to_starts(uint32_t keys) {
        const uint32_t start = scan.exclusive(keys, 0, plus{}).before;
        uint32_t next = start;
        PC_UNROLL
        for (uint32_t wave = 0; wave < waves; wave++) {
            const uint32_t counted = counters[wave][threadIdx.x];
            counters[wave][threadIdx.x] = next;
            next += counted;
        }
        return start;
    }

    // The whole wave calls this. Each lane takes the next number from its digit's counter, in lane order.
    __device__ uint32_t take_rank(uint32_t digit) {
        uint32_t &counter = counters[wave_index()][digit];
        const lane_mask peers = wave_match<digit_bits>(digit);
        const uint32_t rank = counter + rank_among(peers);
        wave_sync(); // all peers have read the counter
        if (is_last_among(peers)) {
            counter = rank + 1;
        }
        wave_sync(); // the next call finds it moved on
        return rank;
    }
};

} // namespace pc::own
