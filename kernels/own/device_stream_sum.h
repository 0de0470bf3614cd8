// Prefix sums of 32- and 64-bit numbers, in one pass with look-back.
#pragma once

#include "block_stream.h"

namespace pc::own {

constexpr uint32_t sum_threads = 128;
constexpr uint32_t sum_rows = tuned(16, 2);
constexpr uint32_t sum_resident = 4; // blocks a multiprocessor
constexpr uint32_t sum_packet_bytes = tuned(widest_packet, 8);

template <class T>
struct sum_request {
    const T *in;
    T *out; // may be `in`
    uint64_t n;
    T init;
    bool exclusive;
};

// Scans the packet where it lies, and returns its total.
template <class T, uint32_t Width>
__device__ T sum_packet(packet<T, Width> &numbers, bool exclusive) {
    T total = 0;
    PC_UNROLL
    for (uint32_t item = 0; item < Width; item++) {
        const T before = total;
        total += numbers.items[item];
        numbers.items[item] = exclusive ? before : total;
    }
    return total;
}

template <class T>
static __global__ void PC_LAUNCH_BOUNDS(sum_threads, sum_resident)
    sum_tile(sum_request<T> sum, packed_chain<T> chain) {
    constexpr uint32_t width = sum_packet_bytes / sizeof(T);
    using tile_part = stream_tile<sum_threads, sum_rows, width>;
    __shared__ chain_link<T, sum_threads> link;
    prefetch_tile(sum.in, sum.n * sizeof(T), tile_part::size * sizeof(T));
    const uint32_t tile = link.take_tile(chain);
    const tile_part part(tile, sum.n);

    // Scan the wave's stretch, row by row.
    packet<T, width> rows[sum_rows];
    part.load(rows, sum.in);
    T in_wave = 0;
    PC_UNROLL
    for (uint32_t row = 0; row < sum_rows; row++) {
        T *const items = rows[row].items;
        const block_prefix<T> in_row = wave_sums(sum_packet(rows[row], sum.exclusive));
        PC_UNROLL
        for (uint32_t item = 0; item < width; item++) {
            items[item] += in_wave + in_row.before;
        }
        in_wave += in_row.total;
    }

    // The last lane speaks for its wave, so all lanes learn what comes before the stretch.
    const T own = lane_index() == wave_size - 1 ? in_wave : 0;
    const T before_wave = sum.init + link.before(chain, tile, own, T{0}, plus{});
    part.for_items([&](uint32_t row, uint32_t item) { rows[row].items[item] += before_wave; });
    part.store(rows, sum.out);
}

inline bool is_plain_sum(const pc_call &call) {
    return call.with == PC_SUM && call.item == call.item_out && pc_type_bytes(call.item) >= 4;
}

// Returns body(request) for a plain sum. Signed integers wrap as unsigned ones do.
template <class Body>
const char *with_sum_request(const pc_call &call, Body body) {
    const auto with = [&](auto zero) {
        using T = decltype(zero);
        return body(sum_request<T>{static_cast<const T *>(call.items_in), static_cast<T *>(call.items_out),
                                   call.n, init_of<T>(call), call.exclusive});
    };
    const bool floating = pc_type_is_float(call.item);
    if (pc_type_bytes(call.item) == 4) {
        return floating ? with(float{}) : with(uint32_t{});
    }
    return floating ? with(double{}) : with(uint64_t{});
}

inline uint64_t sum_tiles(uint64_t n, uint32_t item_bytes) {
    return divide_up(n, sum_threads * sum_rows * sum_packet_bytes / item_bytes);
}

inline uint64_t *take_sum_workspace(uint64_t n, uint32_t item_bytes, arena &scratch) {
    return scratch.take<uint64_t>(chain_words(sum_tiles(n, item_bytes), item_bytes));
}

template <class T>
const char *stream_sum(const sum_request<T> &sum, uint64_t *space, stream_t stream) {
    const uint64_t tiles = sum_tiles(sum.n, sizeof(T));
    packed_chain<T> chain = {};
    PC_TRY(start_chain(chain, space, tiles, stream));
    return launch(sum_tile<T>, {tiles, sum_threads}, stream, sum, chain);
}

} // namespace pc::own
