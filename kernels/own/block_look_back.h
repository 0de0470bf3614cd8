// Decoupled look-back: a tile learns the prefix of all earlier tiles without waiting for each to learn its
// own.
#pragma once

#include "block_scan.h"
#include "grid.h"
#include "portable/atomic.h"
#include "portable/types.h"

namespace pc::own {

// How many earlier tiles a wave inspects at once.
constexpr uint32_t look_back_window = tuned(wave_size, 2);

enum tile_status : uint32_t {
    tile_pending = 0,
    tile_has_total = 1,
    tile_has_prefix = 2
};

template <class State>
struct tile_report {
    State state;
    bool complete; // the state is the prefix up to the tile's end, and not only the tile's total
};

// A chain lies in global memory, and carries the tiles' reports. Its ticket and statuses start as 0.
// This one also orders what a tile did before it published against what later tiles do.
template <class State>
struct fenced_chain {
    uint32_t *ticket;
    uint32_t *statuses;
    State *totals;
    State *prefixes;

    __device__ void publish(uint32_t tile, tile_status status, const State &state) const {
        (status == tile_has_prefix ? prefixes : totals)[tile] = state;
        store_release(&statuses[tile], status);
    }

    __device__ tile_report<State> wait_for(uint32_t tile) const {
        uint32_t status = tile_pending;
        while ((status = load_acquire(&statuses[tile])) == tile_pending) {
            back_off();
        }
        const bool complete = status == tile_has_prefix;
        return {(complete ? prefixes : totals)[tile], complete};
    }
};

// This one needs no fence, because each 32 bits of a state share a word with a copy of the status.
template <class State>
struct packed_chain {
    static constexpr uint32_t parts = sizeof(State) / sizeof(uint32_t);

    uint32_t *ticket;
    uint64_t *words; // `parts` a tile

    __device__ void publish(uint32_t tile, tile_status status, const State &state) const {
        const uint64_t bits = bit_cast<bits_of<State>>(state);
        for (uint32_t part = 0; part < parts; part++) {
            store_relaxed(&words[tile * parts + part], (bits >> (32 * part)) << 32 | status);
        }
    }

    __device__ tile_report<State> wait_for(uint32_t tile) const {
        for (;; back_off()) {
            uint64_t bits = 0;
            uint32_t common = tile_has_total | tile_has_prefix; // ends as tile_pending if the copies differ
            for (uint32_t part = 0; part < parts; part++) {
                const uint64_t word = load_relaxed(&words[tile * parts + part]);
                bits |= (word >> 32) << (32 * part);
                common &= static_cast<uint32_t>(word);
            }
            if (common != tile_pending) {
                return {bit_cast<State>(static_cast<bits_of<State>>(bits)), common == tile_has_prefix};
            }
        }
    }
};

// One whole wave calls this. Returns the combination of all earlier tiles.
template <class Chain, class State, class Combine>
__device__ State combine_earlier_tiles(const Chain &chain, uint32_t tile, State identity,
                                       const Combine &combine) {
    const uint32_t lane = lane_index();

    // Lane 0 takes the nearest tile, so a higher lane's state goes on the left.
    const auto backwards = [&](const State &nearer, const State &farther) {
        return combine(farther, nearer);
    };
    State earlier = identity;
    for (uint32_t unseen = tile; unseen > 0;) {
        const uint32_t width = smaller(unseen, look_back_window);
        tile_report<State> report = {identity, false};
        if (lane < width) {
            report = chain.wait_for(unseen - 1 - lane);
        }
        const uint32_t nearest_complete = first_lane(wave_ballot(report.complete));
        const uint32_t last = smaller(nearest_complete, width - 1);
        earlier = combine(wave_shuffle(wave_scan(report.state, backwards, last + 1), last), earlier);
        unseen = nearest_complete < width ? 0 : unseen - width;
    }
    return earlier;
}

// The same, for a tile that publishes its total first and its prefix afterwards.
template <class Chain, class State, class Combine>
__device__ State look_back(const Chain &chain, uint32_t tile, State total, State identity,
                           const Combine &combine) {
    const uint32_t lane = lane_index();
    if (lane == 0) {
        chain.publish(tile, tile_has_total, total);
    }
    const State earlier = combine_earlier_tiles(chain, tile, identity, combine);
    wave_sync(); // lane 0 passes on what the other lanes acquired
    if (lane == 0) {
        chain.publish(tile, tile_has_prefix, combine(earlier, total));
    }
    return earlier;
}

// A block's place in a chain. It lives in shared memory, and the whole block makes each call once.
template <class State, uint32_t Threads>
struct chain_link {
    block_scan<State, Threads> scan;
    State earlier_tiles;
    uint32_t ticket;

    // Tiles go by ticket, so every earlier tile is in a block that has started.
    template <class Chain>
    __device__ uint32_t take_tile(const Chain &chain) {
        if (threadIdx.x == 0) {
            ticket = atomic_add(chain.ticket, 1);
        }
        __syncthreads();
        return ticket;
    }

    // The combination of all that the earlier tiles and this tile's earlier threads hold.
    template <class Chain, class Combine>
    __device__ State before(const Chain &chain, uint32_t tile, State own, State identity,
                            const Combine &combine) {
        const block_prefix<State> in_tile = scan.exclusive(own, identity, combine);
        if (wave_index() == 0) {
            const State earlier = look_back(chain, tile, in_tile.total, identity, combine);
            if (lane_index() == 0) {
                earlier_tiles = earlier;
            }
        }
        __syncthreads(); // the other waves wait for the look-back
        return combine(earlier_tiles, in_tile.before);
    }
};

} // namespace pc::own
