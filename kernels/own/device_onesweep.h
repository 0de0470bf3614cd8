// A stable LSD radix sort: one pass counts every digit, then each digit takes one pass with look-back.
#pragma once

#include "block_radix_rank.h"
#include "portable/atomic.h"
#include "workspace.h"

namespace pc::own {

constexpr uint32_t histogram_blocks = tuned(1024, 3);

// Keys a thread. The tile must fit in 48 KiB of shared memory beside the counters.
__host__ __device__ constexpr uint32_t sweep_items(uint32_t key_bytes) {
    return tuned(key_bytes <= 4 ? 16 : 64 / key_bytes, 3);
}

inline uint64_t sweep_tiles(uint64_t n, uint32_t key_bytes) {
    return divide_up(n, radix_threads * sweep_items(key_bytes));
}

// A tile's count of one digit shares a word with its state, so the two need no fence. 0 is "not yet".
constexpr uint64_t count_of_tile = uint64_t{1} << 62;
constexpr uint64_t count_so_far = uint64_t{1} << 63;
constexpr uint64_t count_mask = count_of_tile - 1;

struct sweep_pass {
    mover keys;
    mover values;
    uint64_t n;
    uint32_t number;
    const uint64_t *digit_starts;
    uint64_t *ticket;
    uint64_t *tile_counts; // digit_count a tile
};

template <class Key>
static __global__ void __launch_bounds__(radix_threads)
    count_digits(const Key *keys, uint64_t n, key_order<Key> order, uint32_t passes, uint64_t *histograms) {
    __shared__ uint32_t counts[divide_up(8 * sizeof(Key), digit_bits)][digit_count];
    for (uint32_t pass = 0; pass < passes; pass++) {
        counts[pass][threadIdx.x] = 0;
    }
    __syncthreads();
    for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
        const Key code = order.code(keys[index]);
        for (uint32_t pass = 0; pass < passes; pass++) {
            atomic_add(&counts[pass][digit_of(code, pass)], 1);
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

// Publishes the tile's count of the caller's digit, and returns that of all earlier tiles.
__device__ inline uint64_t look_back_digit(uint64_t *tile_counts, uint64_t tile, uint32_t count) {
    uint64_t *const column = tile_counts + threadIdx.x;
    store_relaxed(&column[tile * digit_count], count_of_tile | count);
    uint64_t earlier = 0;
    for (uint64_t other = tile; other > 0; other--) {
        uint64_t word = 0;
        while ((word = load_relaxed(&column[(other - 1) * digit_count])) == 0) {
            back_off();
        }
        earlier += word & count_mask;
        if ((word & count_so_far) != 0) {
            break;
        }
    }
    store_relaxed(&column[tile * digit_count], count_so_far | (earlier + count));
    return earlier;
}

template <class Key>
static __global__ void __launch_bounds__(radix_threads) sweep(sweep_pass pass, key_order<Key> order) {
    constexpr uint32_t items = sweep_items(sizeof(Key));
    constexpr uint32_t tile_size = radix_threads * items;
    __shared__ block_radix_rank ranks;
    __shared__ Key ranked_keys[tile_size];
    __shared__ uint16_t origins[tile_size];
    __shared__ uint64_t digit_offsets[digit_count];
    __shared__ uint64_t ticket;

    // Tiles go by ticket, so every earlier tile is in a block that has started.
    if (threadIdx.x == 0) {
        ticket = atomic_add(pass.ticket, 1);
    }
    ranks.clear();
    __syncthreads();
    const uint64_t tile = ticket;
    const uint64_t begin = tile * tile_size;
    const uint32_t length = static_cast<uint32_t>(smaller<uint64_t>(tile_size, pass.n - begin));

    // Load each wave's stretch of the tile, and rank its keys within the wave.
    const uint32_t first = wave_index() * wave_size * items + lane_index();
    Key keys[items];
    uint32_t wave_ranks[items];
    PC_UNROLL
    for (uint32_t item = 0; item < items; item++) {
        const uint32_t slot = first + item * wave_size;
        keys[item] = slot < length ? static_cast<const Key *>(pass.keys.in)[begin + slot] : 0;
    }
    PC_UNROLL
    for (uint32_t item = 0; item < items; item++) {
        const bool present = first + item * wave_size < length;
        wave_ranks[item] =
            ranks.take_rank(present ? digit_of(order.code(keys[item]), pass.number) : no_digit);
    }
    __syncthreads(); // the counts are complete

    // Find where each digit's keys go, in the tile and in the output.
    const digit_span span = ranks.counts_to_starts();
    const uint64_t earlier = look_back_digit(pass.tile_counts, tile, span.length);
    digit_offsets[threadIdx.x] = pass.digit_starts[threadIdx.x] + earlier - span.start;
    __syncthreads(); // the starts are complete

    // Order the tile in shared memory, so that neighbouring threads store to neighbouring places.
    PC_UNROLL
    for (uint32_t item = 0; item < items; item++) {
        const uint32_t slot = first + item * wave_size;
        if (slot < length) {
            const uint32_t rank =
                ranks.counter(digit_of(order.code(keys[item]), pass.number)) + wave_ranks[item];
            ranked_keys[rank] = keys[item];
            origins[rank] = static_cast<uint16_t>(slot);
        }
    }
    __syncthreads(); // the tile is in order

    for (uint32_t rank = threadIdx.x; rank < length; rank += radix_threads) {
        const Key key = ranked_keys[rank];
        const uint64_t to = digit_offsets[digit_of(order.code(key), pass.number)] + rank;
        static_cast<Key *>(pass.keys.out)[to] = key;
        pass.values.move(to, begin + origins[rank]);
    }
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
    uint64_t *histograms;
    uint64_t *progress; // the ticket, then the tiles' counts
    uint64_t progress_words;
};

inline sweep_workspace take_sweep_workspace(const sweep_request &sort, arena &scratch) {
    const uint64_t progress_words = 1 + sweep_tiles(sort.n, sort.keys.bytes) * digit_count;
    return {scratch.take<uint8_t>(sort.n * sort.keys.bytes),
            scratch.take<uint8_t>(sort.n * sort.values.bytes),
            scratch.take<uint64_t>(passes_of(sort.rule) * digit_count),
            scratch.take<uint64_t>(progress_words), progress_words};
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

template <class Key>
const char *sweep_digits(const sweep_request &sort, const key_order<Key> &order, const sweep_workspace &space,
                         stream_t stream) {
    const uint32_t passes = passes_of(sort.rule);
    const uint64_t tiles = sweep_tiles(sort.n, sizeof(Key));
    PC_TRY(fill(space.histograms, 0, passes * digit_count * sizeof(uint64_t), stream));
    PC_TRY(launch(count_digits<Key>, {smaller<uint64_t>(tiles, histogram_blocks), radix_threads}, stream,
                  sort.keys.in, sort.n, order, passes, space.histograms));
    PC_TRY(launch(scan_histograms, {passes, radix_threads}, stream, space.histograms));

    sweep_pass pass = {{}, {}, sort.n, 0, space.histograms, space.progress, space.progress + 1};
    for (; pass.number < passes; pass.number++, pass.digit_starts += digit_count) {
        PC_TRY(next_step(pass.keys, sort.keys, space.spare_keys, passes - pass.number, sort.n, stream));
        PC_TRY(next_step(pass.values, sort.values, space.spare_values, passes - pass.number, sort.n, stream));
        PC_TRY(fill(space.progress, 0, space.progress_words * sizeof(uint64_t), stream));
        PC_TRY(launch(sweep<Key>, {tiles, radix_threads}, stream, pass, order));
    }
    return nullptr;
}

inline const char *onesweep(const sweep_request &sort, const sweep_workspace &space, stream_t stream) {
    if (sort.n == 0 || passes_of(sort.rule) == 0) {
        PC_TRY(move_all(sort.keys, sort.n, stream));
        return move_all(sort.values, sort.n, stream);
    }
    return with_order(sort.rule, [&](const auto &order) { return sweep_digits(sort, order, space, stream); });
}

} // namespace pc::own
