// Look-back for a radix sort, with a chain for each digit. Thread d follows the chain of digit d.
#pragma once

#include "block_radix_rank.h"

namespace pc::own {

constexpr uint32_t digit_window = 2; // earlier tiles that a thread inspects at once

// The tiles' counts of each digit, in global memory that starts as 0. A count shares a word with a stamp, so
// the two need no fence. Stamps rise from pass to pass, so the words need no clearing between passes.
struct digit_chain {
    static constexpr uint32_t count_bits = 56;
    static constexpr uint64_t count_mask = (uint64_t{1} << count_bits) - 1;

    uint64_t *words; // digit_count a tile
    uint32_t pass;

    // For the count of one tile. The next stamp is for the count up to the tile's end.
    __device__ uint32_t total_stamp() const {
        return 2 * pass + 1;
    }

    __device__ uint64_t *word_of(uint64_t tile) const {
        return &words[tile * digit_count + threadIdx.x];
    }

    __device__ void publish_total(uint32_t tile, uint64_t count) const {
        store_relaxed(word_of(tile), uint64_t{total_stamp()} << count_bits | count);
    }

    __device__ void publish_prefix(uint32_t tile, uint64_t count) const {
        store_relaxed(word_of(tile), uint64_t{total_stamp() + 1} << count_bits | count);
    }

    // How many keys with the caller's digit the earlier tiles have.
    __device__ uint64_t look_back(uint32_t tile) const {
        uint64_t earlier = 0;
        for (uint32_t unseen = tile; unseen > 0;) {
            uint64_t seen[digit_window];
            PC_UNROLL
            for (uint32_t step = 0; step < digit_window; step++) {
                seen[step] = step < unseen ? load_relaxed(word_of(unseen - 1) - step * digit_count) : 0;
            }
            PC_UNROLL
            for (uint32_t step = 0; step < digit_window; step++) {
                const uint32_t stamp = static_cast<uint32_t>(seen[step] >> count_bits);
                if (stamp < total_stamp()) {
                    back_off();
                    break;
                }
                earlier += seen[step] & count_mask;
                if (stamp > total_stamp()) {
                    return earlier;
                }
                unseen--;
            }
        }
        return earlier;
    }
};

} // namespace pc::own
