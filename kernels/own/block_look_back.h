// Decoupled look-back: a tile learns the prefix of all earlier tiles without waiting for each to learn its
// own.
#pragma once

#include "block_scan.h"
#include "grid.h"
#include "portable/atomic.h"

namespace pc::own {

// How many earlier tiles a wave inspects at once.
constexpr uint32_t look_back_window = tuned(wave_size, 2);

enum tile_status : uint32_t {
    tile_pending,
    tile_has_total,
    tile_has_prefix
};

// In global memory. The ticket and the statuses start as 0.
template <class State>
struct tile_chain {
    uint32_t *ticket;
    uint32_t *statuses;
    State *totals;   // of each tile alone
    State *prefixes; // up to the end of each tile

    __device__ void publish(uint32_t tile, tile_status status, const State &state) const {
        (status == tile_has_prefix ? prefixes : totals)[tile] = state;
        store_release(&statuses[tile], status);
    }

    __device__ uint32_t wait_for(uint32_t tile) const {
        uint32_t status = tile_pending;
        while ((status = load_acquire(&statuses[tile])) == tile_pending) {
            back_off();
        }
        return status;
    }

    // One whole wave calls this. Returns the combination of all earlier tiles.
    template <class Combine>
    __device__ State look_back(uint32_t tile, State total, State identity, const Combine &combine) const {
        const uint32_t lane = lane_index();
        if (lane == 0) {
            publish(tile, tile_has_total, total);
        }

        // Lane 0 takes the nearest tile, so a higher lane's state goes on the left.
        const auto backwards = [&](const State &nearer, const State &farther) {
            return combine(farther, nearer);
        };
        State earlier = identity;
        for (uint32_t unseen = tile; unseen > 0;) {
            const uint32_t width = smaller(unseen, look_back_window);
            State state = identity;
            bool complete = false;
            if (lane < width) {
                const uint32_t other = unseen - 1 - lane;
                complete = wait_for(other) == tile_has_prefix;
                state = (complete ? prefixes : totals)[other];
            }
            const uint32_t nearest_complete = first_lane(wave_ballot(complete));
            const uint32_t last = smaller(nearest_complete, width - 1);
            earlier = combine(wave_shuffle(wave_scan(state, backwards, last + 1), last), earlier);
            unseen = nearest_complete < width ? 0 : unseen - width;
        }

        wave_sync(); // lane 0 passes on what the other lanes acquired
        if (lane == 0) {
            publish(tile, tile_has_prefix, combine(earlier, total));
        }
        return earlier;
    }
};

} // namespace pc::own
