// A stable LSD radix sort: one pass counts every digit, then each digit takes one pass with look-back.
#pragma once

#include "block_sweep.h"
#include "workspace.h"

namespace pc::own {

constexpr uint32_t histogram_blocks = tuned(2048, 3);
constexpr uint32_t histogram_items = tuned(8, 2); // a thread
constexpr uint32_t histogram_tile = radix_threads * histogram_items;

// The padding swells the count of each pass's highest digit, on which no digit's start depends.
template <class Key, bool Floating>
static __global__ void __launch_bounds__(radix_threads)
    count_digits(const Key *keys, uint64_t n, key_order<Key> by_code, uint32_t passes, uint64_t *histograms) {
    constexpr uint32_t most_passes = divide_up(8 * sizeof(Key), digit_bits);
    __shared__ uint32_t counts[most_passes][digit_count];
    for (uint32_t pass = 0; pass < passes; pass++) {
        counts[pass][threadIdx.x] = 0;
    }
    __syncthreads();

    const key_order<Key> order = specialised<Floating>(by_code);
    const uint64_t stride = grid_threads() * histogram_items;
    for (uint64_t begin = uint64_t{blockIdx.x} * histogram_tile; begin < n; begin += stride) {
        const uint32_t length = static_cast<uint32_t>(smaller<uint64_t>(histogram_tile, n - begin));
        Key loaded[histogram_items];
        load_stretch(loaded, keys + begin, length, order.last());
        PC_UNROLL
        for (uint32_t pass = 0; pass < most_passes; pass++) {
            if (pass < passes) {
                PC_UNROLL
                for (uint32_t item = 0; item < histogram_items; item++) {
                    atomic_add(&counts[pass][digit_of(order.code(loaded[item]), pass)], 1);
                }
            }
        }
    }
    __syncthreads();

    for (uint32_t pass = 0; pass < passes; pass++) {
        if (const uint32_t count = counts[pass][threadIdx.x]) {
            atomic_add(&histograms[pass * digit_count + threadIdx.x], count);
        }
    }
}

// One block a pass.
static __global__ void __launch_bounds__(radix_threads) scan_histograms(uint64_t *histograms) {
    __shared__ block_scan<uint64_t, radix_threads> scan;
    uint64_t &count = histograms[grid_thread()];
    count = scan.exclusive(count, 0, plus{}).before;
}

struct sweep_request {
    mover keys; // either array may be sorted in place
    mover values;
    uint64_t n;
    sort_rule rule;
};

struct sweep_workspace {
    void *spare_keys;
    void *spare_values;
    uint64_t *counters; // the passes' histograms, the tiles' counts, and the passes' tickets
    uint64_t counter_words;
};

inline uint64_t sweep_tiles(const sweep_request &sort) {
    return divide_up(sort.n, radix_threads * sweep_items(sort.keys.bytes, sort.values.bytes));
}

inline sweep_workspace take_sweep_workspace(const sweep_request &sort, arena &scratch) {
    const uint64_t words = passes_of(sort.rule) * (digit_count + 1) + sweep_tiles(sort) * digit_count;
    return {scratch.take<uint8_t>(sort.n * sort.keys.bytes),
            scratch.take<uint8_t>(sort.n * sort.values.bytes), scratch.take<uint64_t>(words), words};
}

// Passes write to the output and the spare by turns, ending in the output. Sets `step` to the next pass's
// arrays.
inline const char *next_step(mover &step, const mover &whole, void *spare, uint32_t passes_left, uint64_t n,
                             stream_t stream) {
    const void *const from = step.out != nullptr ? step.out : whole.in;
    step = {from, passes_left % 2 == 1 ? whole.out : spare, whole.bytes};
    if (step.in != step.out) {
        return nullptr;
    }
    // In place, the first of an odd number of passes would overwrite its own input.
    step.in = spare;
    return move_all({from, spare, whole.bytes}, n, stream);
}

// The order by one digit alone.
template <class Key>
key_order<Key> order_of_pass(key_order<Key> order, uint32_t pass) {
    order.shift += pass * digit_bits;
    order.window >>= pass * digit_bits;
    return order;
}

template <class Key, bool Floating, class Payload>
const char *sweep_digits(const sweep_request &sort, const key_order<Key> &order, const sweep_workspace &space,
                         stream_t stream) {
    const uint32_t passes = passes_of(sort.rule);
    const uint64_t tiles = sweep_tiles(sort);
    uint64_t *const histograms = space.counters;
    uint64_t *const tile_counts = histograms + passes * digit_count;
    uint64_t *const tickets = tile_counts + tiles * digit_count;
    PC_TRY(fill(space.counters, 0, space.counter_words * sizeof(uint64_t), stream));

    const uint64_t counting_blocks = smaller<uint64_t>(divide_up(sort.n, histogram_tile), histogram_blocks);
    PC_TRY(launch(count_digits<Key, Floating>, {counting_blocks, radix_threads}, stream, sort.keys.in, sort.n,
                  order, passes, histograms));
    PC_TRY(launch(scan_histograms, {passes, radix_threads}, stream, histograms));

    mover keys = {};
    mover values = {};
    for (uint32_t number = 0; number < passes; number++) {
        PC_TRY(next_step(keys, sort.keys, space.spare_keys, passes - number, sort.n, stream));
        PC_TRY(next_step(values, sort.values, space.spare_values, passes - number, sort.n, stream));
        const sweep_pass pass = {
            keys, values, sort.n, histograms + number * digit_count, tickets + number, {tile_counts, number}};
        PC_TRY(launch_large(sweep<Key, Floating, Payload>,
                            {tiles, radix_threads, sizeof(sweep_tile<Key, Payload>)}, stream, pass,
                            order_of_pass(order, number)));
    }
    return nullptr;
}

// Payload is an unsigned integer of payload_bytes(), or no_value for keys alone.
template <class Payload>
const char *onesweep(const sweep_request &sort, const sweep_workspace &space, stream_t stream) {
    if (sort.n == 0 || passes_of(sort.rule) == 0) {
        PC_TRY(move_all(sort.keys, sort.n, stream));
        return move_all(sort.values, sort.n, stream);
    }
    return with_order(sort.rule, [&](auto order) {
        using Key = decltype(order.sign);
        return order.floating ? sweep_digits<Key, has_floats<Key>, Payload>(sort, order, space, stream)
                              : sweep_digits<Key, false, Payload>(sort, order, space, stream);
    });
}

} // namespace pc::own
