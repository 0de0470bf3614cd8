// A select from one array into another, in one pass with look-back.
#pragma once

#include "block_stream.h"

namespace pc::own {

constexpr uint32_t select_threads = tuned(256, 128);
constexpr uint32_t select_rows = tuned(8, 2);
constexpr uint32_t select_resident = 4; // blocks a multiprocessor

// Items a packet.
__host__ __device__ constexpr uint32_t select_width(uint32_t item_bytes) {
    return tuned(smaller(widest_packet / item_bytes, 4u), 2);
}

struct select_request {
    selection chosen;
    void *out;
    int64_t *count;
    uint64_t n; // not 0
};

template <class T>
static __global__ void PC_LAUNCH_BOUNDS(select_threads, select_resident)
    select_tile(select_request select, packed_chain<uint64_t> chain) {
    constexpr uint32_t width = select_width(sizeof(T));
    using tile_part = stream_tile<select_threads, select_rows, width>;
    __shared__ chain_link<uint64_t, select_threads> link;
    const T *const in = static_cast<const T *>(select.chosen.items);
    const uint8_t *const flags = select.chosen.flags;
    if (flags != nullptr) {
        prefetch_tile(flags, select.n, tile_part::size);
    }
    prefetch_tile(in, select.n * sizeof(T), tile_part::size * sizeof(T));
    const uint32_t tile = link.take_tile(chain);
    const tile_part part(tile, select.n);

    // Mark the items to keep, a bit each. The zeros past the end are kept neither way.
    static_assert(select_rows * width <= 32);
    uint32_t marks = 0;
    if (flags != nullptr) {
        packet<uint8_t, width> flag_rows[select_rows];
        part.load(flag_rows, flags);
        part.for_items([&](uint32_t row, uint32_t item) {
            marks |= uint32_t{flag_rows[row].items[item] != 0} << (row * width + item);
        });
    }
    packet<T, width> rows[select_rows];
    part.load(rows, in);
    if (flags == nullptr) {
        part.for_items([&](uint32_t row, uint32_t item) {
            marks |= uint32_t{is_kept{}(rows[row].items[item])} << (row * width + item);
        });
    }

    // What comes before lane 0 comes before the wave's stretch.
    const uint64_t own = __popc(marks);
    const uint64_t before_wave = wave_shuffle(link.before(chain, tile, own, uint64_t{0}, plus{}), 0);

    // Each wave packs its stretch in shared memory, so that neighbouring lanes store to neighbouring places.
    T *const packed = &dynamic_shared<T>() + wave_index() * wave_size * select_rows * width;
    uint32_t kept = 0;
    PC_UNROLL
    for (uint32_t row = 0; row < select_rows; row++) {
        const uint32_t row_marks = (marks >> (row * width)) % (1 << width);
        const block_prefix<uint32_t> in_row = wave_sums<uint32_t>(__popc(row_marks));
        uint32_t slot = kept + in_row.before;
        PC_UNROLL
        for (uint32_t item = 0; item < width; item++) {
            if ((row_marks >> item & 1) != 0) {
                packed[slot++] = rows[row].items[item];
            }
        }
        kept += in_row.total;
    }
    wave_sync(); // the stretch is packed

    T *const out = static_cast<T *>(select.out) + before_wave;
    for (uint32_t slot = lane_index(); slot < kept; slot += wave_size) {
        out[slot] = packed[slot];
    }
    if (tile == gridDim.x - 1 && threadIdx.x == select_threads - 1) {
        *select.count = static_cast<int64_t>(before_wave + kept);
    }
}

inline uint32_t select_tile_size(uint32_t item_bytes) {
    return select_threads * select_rows * select_width(item_bytes);
}

inline uint64_t *take_select_workspace(uint64_t n, uint32_t item_bytes, arena &scratch) {
    return scratch.take<uint64_t>(chain_words(divide_up(n, select_tile_size(item_bytes)), sizeof(uint64_t)));
}

inline const char *stream_select(const select_request &select, uint64_t *space, stream_t stream) {
    const uint32_t bytes = select.chosen.bytes;
    const uint64_t tiles = divide_up(select.n, select_tile_size(bytes));
    const auto kernel = bytes == 1   ? select_tile<uint8_t>
                        : bytes == 2 ? select_tile<uint16_t>
                        : bytes == 4 ? select_tile<uint32_t>
                                     : select_tile<uint64_t>;
    packed_chain<uint64_t> chain = {};
    PC_TRY(start_chain(chain, space, tiles, stream));
    return launch(kernel, {tiles, select_threads, select_tile_size(bytes) * bytes}, stream, select, chain);
}

} // namespace pc::own
