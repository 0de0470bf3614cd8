// Tiles for kernels that must keep up with memory. A tile is large, and is held in registers as packets. Each
// wave takes a stretch of it, in rows of one packet a lane.
#pragma once

#include "arithmetic.h"
#include "block_look_back.h"
#include "portable/memory.h"
#include "workspace.h"

namespace pc::own {

constexpr uint32_t prefetch_lead = tuned(64, 1); // tiles

// The caller's part of a tile, in any array of n items.
template <uint32_t Threads, uint32_t Rows, uint32_t Width>
class stream_tile {
  public:
    static constexpr uint32_t size = Threads * Rows * Width;

    __device__ stream_tile(uint32_t tile, uint64_t n)
        : begin(uint64_t{tile} * size), length(static_cast<uint32_t>(smaller<uint64_t>(size, n - begin))),
          first((wave_index() * wave_size * Rows + lane_index()) * Width) {
    }

    // Items past the end of the array are 0.
    template <class T>
    __device__ void load(packet<T, Width> (&rows)[Rows], const T *array) const {
        const T *const own = array + begin + first;
        if (takes_packets(array)) {
            PC_UNROLL
            for (uint32_t row = 0; row < Rows; row++) {
                rows[row] = reinterpret_cast<const packet<T, Width> *>(own)[row * wave_size];
            }
        } else {
            for_items([&](uint32_t row, uint32_t item) {
                rows[row].items[item] = holds(row, item) ? own[offset_of(row, item)] : 0;
            });
        }
    }

    template <class T>
    __device__ void store(const packet<T, Width> (&rows)[Rows], T *array) const {
        T *const own = array + begin + first;
        if (takes_packets(array)) {
            PC_UNROLL
            for (uint32_t row = 0; row < Rows; row++) {
                reinterpret_cast<packet<T, Width> *>(own)[row * wave_size] = rows[row];
            }
        } else {
            for_items([&](uint32_t row, uint32_t item) {
                if (holds(row, item)) {
                    own[offset_of(row, item)] = rows[row].items[item];
                }
            });
        }
    }

    // Calls body(row, item in the packet).
    template <class Body>
    __device__ static void for_items(const Body &body) {
        PC_UNROLL
        for (uint32_t row = 0; row < Rows; row++) {
            PC_UNROLL
            for (uint32_t item = 0; item < Width; item++) {
                body(row, item);
            }
        }
    }

  private:
    // From the caller's first item.
    __device__ static uint32_t offset_of(uint32_t row, uint32_t item) {
        return row * wave_size * Width + item;
    }

    // In signed numbers, so that the offset stays a constant and takes no register.
    __device__ bool holds(uint32_t row, uint32_t item) const {
        return static_cast<int32_t>(offset_of(row, item)) < static_cast<int32_t>(length - first);
    }

    template <class T>
    __device__ bool takes_packets(const T *array) const {
        return length == size && reinterpret_cast<uintptr_t>(array) % sizeof(packet<T, Width>) == 0;
    }

    uint64_t begin;
    uint32_t length;
    uint32_t first;
};

// The sum of the lower lanes' values, and that of the whole wave's.
template <class T>
__device__ block_prefix<T> wave_sums(T value) {
    const T inclusive = wave_scan(value, plus{});
    const T before = wave_shuffle_up(inclusive, 1);
    return {lane_index() == 0 ? 0 : before, wave_shuffle(inclusive, wave_size - 1)};
}

// Sends for the tile that a later block is likely to take. A tile whose loads come from the cache has its
// total sooner, and so keeps the tiles after it waiting less.
__device__ inline void prefetch_tile(const void *array, uint64_t array_bytes, uint32_t tile_bytes) {
    const uint64_t begin = (uint64_t{blockIdx.x} + prefetch_lead) * tile_bytes;
    if (threadIdx.x == 0 && begin + tile_bytes <= array_bytes) {
        prefetch(static_cast<const uint8_t *>(array) + begin, tile_bytes);
    }
}

// A packed_chain's workspace is a word for the ticket, and then the tiles' words.
inline uint64_t chain_words(uint64_t tiles, uint32_t state_bytes) {
    return 1 + tiles * (state_bytes / sizeof(uint32_t));
}

template <class State>
const char *start_chain(packed_chain<State> &chain, uint64_t *space, uint64_t tiles, stream_t stream) {
    chain = {reinterpret_cast<uint32_t *>(space), space + 1};
    return fill(space, 0, chain_words(tiles, sizeof(State)) * sizeof *space, stream);
}

} // namespace pc::own
