// Prefix sums of 32- and 64-bit numbers in rows of one length, which is a whole number of packets. The tiles
// ignore the rows. A packet's column, its place in its row, says how far back its sum reaches.
#pragma once

#include "device_stream_sum.h"

namespace pc::own {

constexpr uint32_t row_tile_packets = sum_threads * sum_rows;
constexpr uint64_t longest_summed_row = uint64_t{1} << 30;

// Lives in shared memory.
template <class T>
struct row_tile_sums {
    static constexpr uint32_t waves = sum_threads / wave_size;
    static constexpr uint32_t stretch = wave_size * sum_rows;

    T wave_tails[waves]; // the sum of what each wave holds of its last row
    T earlier_tiles;     // what they hold of the tile's first row
    uint32_t ticket;

    // What the tile holds of the row before this wave's first packet, which has this column.
    __device__ T before(uint32_t wave, uint32_t column) const {
        T sum = 0;
        for (uint32_t earlier = wave - smaller(wave, (column + stretch - 1) / stretch); earlier < wave;
             earlier++) {
            sum += wave_tails[earlier];
        }
        return sum;
    }

    // One whole wave calls this. A tile in which a row starts owes nothing to the earlier ones, so later
    // tiles need not wait for its look-back.
    __device__ void link(const packed_chain<T> &chain, uint32_t tile, uint32_t column, uint32_t end_column) {
        const T tail = before(waves, end_column);
        T earlier = 0;
        if (end_column > row_tile_packets) {
            earlier = look_back(chain, tile, tail, T{0}, plus{});
        } else {
            if (lane_index() == 0) {
                chain.publish(tile, tile_has_prefix, tail);
            }
            earlier = combine_earlier_tiles(chain, column != 0 ? tile : 0, T{0}, plus{});
        }
        if (lane_index() == 0) {
            earlier_tiles = earlier;
        }
    }
};

// The chain has no ticket if every tile starts a row.
template <class T>
static __global__ void PC_LAUNCH_BOUNDS(sum_threads, sum_resident)
    sum_row_tile(sum_request<T> sum, uint32_t columns, packed_chain<T> chain) {
    constexpr uint32_t width = sum_packet_bytes / sizeof(T);
    using tile_part = stream_tile<sum_threads, sum_rows, width>;
    __shared__ row_tile_sums<T> sums;
    const bool chained = chain.ticket != nullptr;
    uint32_t tile = blockIdx.x;
    prefetch_tile(sum.in, sum.n * sizeof(T), tile_part::size * sizeof(T));
    if (chained) {
        if (threadIdx.x == 0) {
            sums.ticket = atomic_add(chain.ticket, 1);
        }
        __syncthreads(); // the tile is known
        tile = sums.ticket;
    }
    const tile_part part(tile, sum.n);
    packet<T, width> packets[sum_rows];
    part.load(packets, sum.in);

    // Scan the wave's stretch, one packet a lane at a time.
    const uint32_t lane = lane_index();
    const uint32_t tile_column = static_cast<uint32_t>(uint64_t{tile} * row_tile_packets % columns);
    const uint32_t wave_column = (tile_column + wave_index() * sums.stretch) % columns;
    const uint32_t advance = wave_size % columns;
    uint32_t column = (wave_column + lane) % columns;
    T tail = 0;
    PC_UNROLL
    for (uint32_t index = 0; index < sum_rows; index++) {
        T *const items = packets[index].items;
        T inclusive = sum_packet(packets[index], sum.exclusive);
        const uint32_t reach = smaller(column, lane);
        PC_UNROLL
        for (uint32_t step = 1; step < wave_size; step *= 2) {
            const T earlier = wave_shuffle_up(inclusive, step);
            inclusive = step <= reach ? earlier + inclusive : inclusive;
        }
        const T lower_lanes = wave_shuffle_up(inclusive, 1);
        const T carried = column > lane ? tail : 0;
        const T before = reach != 0 ? carried + lower_lanes : carried;
        PC_UNROLL
        for (uint32_t item = 0; item < width; item++) {
            items[item] += before;
        }
        tail = wave_shuffle(carried + inclusive, wave_size - 1);
        column += column + advance < columns ? advance : advance - columns;
    }
    if (lane == 0) {
        sums.wave_tails[wave_index()] = tail;
    }
    __syncthreads(); // the waves' tails are complete

    T before_wave = sums.before(wave_index(), wave_column);
    if (chained) {
        if (wave_index() == 0) {
            sums.link(chain, tile, tile_column, (tile_column + row_tile_packets) % columns);
        }
        __syncthreads(); // the other waves wait for the look-back
        before_wave += wave_column > wave_index() * sums.stretch ? sums.earlier_tiles : 0;
    }
    part.for_items([&](uint32_t index, uint32_t item) {
        const bool in_first_row = wave_column + index * wave_size + lane < columns;
        packets[index].items[item] += in_first_row ? sum.init + before_wave : sum.init;
    });
    part.store(packets, sum.out);
}

inline bool fits_row_sum(uint64_t row_length, uint32_t item_bytes) {
    return row_length != 0 && row_length <= longest_summed_row &&
           row_length * item_bytes % sum_packet_bytes == 0;
}

// It has the tiles and the workspace of stream_sum.
template <class T>
const char *row_sum(const sum_request<T> &sum, uint64_t row_length, uint64_t *space, stream_t stream) {
    const uint64_t tiles = sum_tiles(sum.n, sizeof(T));
    const uint32_t columns = static_cast<uint32_t>(row_length * sizeof(T) / sum_packet_bytes);
    packed_chain<T> chain = {};
    if (row_tile_packets % columns != 0) {
        PC_TRY(start_chain(chain, space, tiles, stream));
    }
    return launch(sum_row_tile<T>, {tiles, sum_threads}, stream, sum, columns, chain);
}

} // namespace pc::own
