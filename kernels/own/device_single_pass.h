// One pass over the items that hands each its prefix. A job says what is scanned and what is stored:
//
//   item, state                          what a thread keeps of an input, and what is combined
//   item load(index)
//   state measure(index, item)
//   state identity(), state operator()(state, state)
//   void store(index, item, before, after)    with the states on both sides of the item
//
// A tile has loaded all its items before any later tile stores, so a job may store at or below `index` in
// place.
#pragma once

#include "block_look_back.h"
#include "workspace.h"

namespace pc::own {

constexpr uint32_t pass_threads = tuned(256, 128);
constexpr uint32_t pass_items = tuned(8, 2); // a thread
constexpr uint32_t pass_tile = pass_threads * pass_items;

struct pass_workspace {
    uint32_t *progress; // the ticket, then the tiles' statuses
    void *states;
};

// The most that a job's state may take.
constexpr uint32_t pass_state_bytes = 16;

inline pass_workspace take_pass_workspace(uint64_t n, arena &scratch) {
    const uint64_t tiles = divide_up(n, pass_tile);
    return {scratch.take<uint32_t>(1 + tiles), scratch.take<uint8_t>(2 * tiles * pass_state_bytes)};
}

template <class Job>
static __global__ void __launch_bounds__(pass_threads)
    pass_over_tile(Job job, uint64_t n, fenced_chain<typename Job::state> chain) {
    using state = typename Job::state;
    __shared__ chain_link<state, pass_threads> link;
    const uint32_t tile = link.take_tile(chain);
    const uint64_t first = uint64_t{tile} * pass_tile + threadIdx.x * pass_items;

    // Load and combine each thread's consecutive items.
    const state identity = job.identity();
    typename Job::item items[pass_items] = {};
    state own = identity;
    PC_UNROLL
    for (uint32_t item = 0; item < pass_items; item++) {
        if (first + item < n) {
            items[item] = job.load(first + item);
            own = job(own, job.measure(first + item, items[item]));
        }
    }

    state before = link.before(chain, tile, own, identity, job);
    PC_UNROLL
    for (uint32_t item = 0; item < pass_items; item++) {
        if (first + item < n) {
            const state after = job(before, job.measure(first + item, items[item]));
            job.store(first + item, items[item], before, after);
            before = after;
        }
    }
}

template <class Job>
const char *single_pass(const Job &job, uint64_t n, const pass_workspace &space, stream_t stream) {
    using state = typename Job::state;
    static_assert(sizeof(state) <= pass_state_bytes);
    const uint64_t tiles = divide_up(n, pass_tile);
    state *const states = static_cast<state *>(space.states);
    const fenced_chain<state> chain = {space.progress, space.progress + 1, states, states + tiles};
    PC_TRY(fill(space.progress, 0, (1 + tiles) * sizeof(uint32_t), stream));
    return launch(pass_over_tile<Job>, {tiles, pass_threads}, stream, job, n, chain);
}

} // namespace pc::own
