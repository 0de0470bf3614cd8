// One pass of onesweep: a block orders its tile by one digit, and looks back to learn where each digit goes.
#pragma once

#include "digit_chain.h"
#include "portable/memory.h"

namespace pc::own {

// Scattered stores limit a pass, and a larger tile has longer runs of each digit. So a tile is as large as
// registers and shared memory allow.
constexpr uint32_t sweep_resident = 2;               // blocks a multiprocessor
constexpr uint32_t most_sweep_items = tuned(48, 3);  // a thread
constexpr uint32_t sweep_declared_bytes = 11 * 1024; // shared memory besides the tile
constexpr uint32_t sector_items = 8;                 // of 4 bytes, in the unit that the cache writes

// What travels with a key: its value if that has 4 or 8 bytes, and otherwise its first slot in the tile.
__host__ __device__ constexpr uint32_t payload_bytes(uint32_t value_bytes) {
    return value_bytes == 0 || value_bytes == 8 ? value_bytes : 4;
}

__host__ __device__ constexpr uint32_t sweep_items(uint32_t key_bytes, uint32_t value_bytes) {
    const uint32_t room = (most_shared_bytes - sweep_declared_bytes) / radix_threads;
    const uint32_t register_bytes = 4 * divide_up(key_bytes, 4) + payload_bytes(value_bytes);
    return smaller(most_sweep_items, room / register_bytes);
}

struct sweep_pass {
    mover keys;
    mover values;
    uint64_t n;
    const uint64_t *digit_starts;
    uint64_t *ticket;
    digit_chain chain;
};

// A tile in the order of its digits, in dynamic shared memory. For keys alone, Payload is no_value.
template <class Key, class Payload>
struct sweep_tile {
    static constexpr bool pairs = !std::is_same_v<Payload, no_value>;
    static constexpr uint32_t items = sweep_items(sizeof(Key), pairs ? sizeof(Payload) : 0);
    static constexpr uint32_t size = radix_threads * items;

    Key keys[size];
    Payload payloads[pairs ? size : 1];
};

// The caller's first slot, in a tile of which each wave takes a stretch, in rows of one slot a lane.
__device__ inline uint32_t first_slot(uint32_t items) {
    return wave_index() * wave_size * items + lane_index();
}

template <class T, uint32_t Items>
__device__ void load_stretch(T (&loaded)[Items], const T *tile, uint32_t length, T padding) {
    const T *const own = tile + first_slot(Items);
    if (length == radix_threads * Items) {
        PC_UNROLL
        for (uint32_t item = 0; item < Items; item++) {
            loaded[item] = own[item * wave_size];
        }
    } else {
        const int32_t left = static_cast<int32_t>(length - first_slot(Items));
        PC_UNROLL
        for (uint32_t item = 0; item < Items; item++) {
            loaded[item] = static_cast<int32_t>(item * wave_size) < left ? own[item * wave_size] : padding;
        }
    }
}

template <class Payload, uint32_t Items>
__device__ void load_payloads(Payload (&payloads)[Items], const mover &values, uint64_t begin,
                              uint32_t length) {
    if (values.bytes == sizeof(Payload)) {
        load_stretch(payloads, static_cast<const Payload *>(values.in) + begin, length, Payload{0});
    } else {
        PC_UNROLL
        for (uint32_t item = 0; item < Items; item++) {
            payloads[item] = first_slot(Items) + item * wave_size;
        }
    }
}

// Stores each key at its rank plus its digit's offset, and calls store_value(place, rank). Half a sector
// costs as much as a whole one, so the rows overlap, and a key goes with the row in which its sector starts.
template <class Key, class StoreValue>
__device__ void store_ranked(const Key *ranked, uint32_t length, const key_order<Key> &order,
                             const uint64_t *digit_offsets, Key *out, const StoreValue &store_value) {
    constexpr uint32_t step = wave_size - sector_items;
    PC_UNROLL_BY(4)
    for (uint32_t row = wave_index() * step; row < length + sector_items;
         row += block_radix_rank::waves * step) {
        const uint32_t rank = row + lane_index() - sector_items; // wraps for the first few lanes
        const Key key = ranked[smaller(rank, length - 1)];
        const uint64_t place = digit_offsets[digit_of(order.code(key), 0)] + rank;
        const uint32_t sector_lane = lane_index() - static_cast<uint32_t>(place % sector_items);
        if (rank < length && sector_lane < step) {
            out[place] = key;
            store_value(place, rank);
        }
    }
}

template <class T, uint32_t Items>
__device__ void copy_stretch(const mover &array, uint64_t begin, uint32_t length) {
    T held[Items];
    load_stretch(held, static_cast<const T *>(array.in) + begin, length, T{0});
    PC_UNROLL
    for (uint32_t item = 0; item < Items; item++) {
        const uint32_t slot = first_slot(Items) + item * wave_size;
        if (slot < length) {
            static_cast<T *>(array.out)[begin + slot] = held[item];
        }
    }
}

// The whole of a pass in which all keys have the same digit, as the high digits of small numbers do.
template <class Key, class Payload, uint32_t Items>
__device__ void copy_tile(const sweep_pass &pass, uint64_t begin, uint32_t length) {
    copy_stretch<Key, Items>(pass.keys, begin, length);
    if constexpr (!std::is_same_v<Payload, no_value>) {
        if (pass.values.bytes == sizeof(Payload)) {
            copy_stretch<Payload, Items>(pass.values, begin, length);
        } else {
            for (uint32_t slot = threadIdx.x; slot < length; slot += radix_threads) {
                pass.values.move(begin + slot, begin + slot);
            }
        }
    }
}

// `by_digit` is the order by the pass's digit alone.
template <class Key, bool Floating, class Payload>
static __global__ void PC_LAUNCH_BOUNDS(radix_threads, sweep_resident)
    sweep(sweep_pass pass, key_order<Key> by_digit) {
    using ranked_tile = sweep_tile<Key, Payload>;
    constexpr uint32_t items = ranked_tile::items;
    constexpr uint32_t size = ranked_tile::size;
    __shared__ block_radix_rank ranks;
    __shared__ uint64_t digit_offsets[digit_count];
    __shared__ key_order<Key> shared_order;
    __shared__ uint32_t ticket;
    static_assert(sizeof ranks + sizeof digit_offsets + sizeof shared_order + sizeof ticket <
                  sweep_declared_bytes);
    ranked_tile &ranked = dynamic_shared<ranked_tile>();

    // Tiles go by ticket, so every earlier tile is in a block that has started.
    if (threadIdx.x == 0) {
        ticket = static_cast<uint32_t>(atomic_add(pass.ticket, 1));
        shared_order = by_digit;
    }
    ranks.clear();
    const bool keys_on_both_sides = pass.digit_starts[threadIdx.x] - 1 < pass.n - 1;
    const bool several_digits = __syncthreads_or(keys_on_both_sides) != 0;
    const uint32_t tile = ticket;
    const uint64_t begin = uint64_t{tile} * size;
    const uint32_t length = static_cast<uint32_t>(smaller<uint64_t>(size, pass.n - begin));
    if (!several_digits) {
        copy_tile<Key, Payload, items>(pass, begin, length);
        return;
    }

    // Load and count. The last tile's padding is ranked last, and no tile reads the count that it swells.
    const key_order<Key> order = specialised<Floating>(by_digit);
    Key keys[items];
    Payload payloads[items];
    load_stretch(keys, static_cast<const Key *>(pass.keys.in) + begin, length, order.last());
    if constexpr (ranked_tile::pairs) {
        load_payloads(payloads, pass.values, begin, length);
    }
    PC_UNROLL
    for (uint32_t item = 0; item < items; item++) {
        ranks.count(digit_of(order.code(keys[item]), 0));
    }
    __syncthreads(); // the counts are complete

    // Publish the counts now, so that they are there by the time that later tiles have ranked their keys.
    const uint32_t count = ranks.total();
    pass.chain.publish_total(tile, count);
    const uint32_t start = ranks.counts_to_starts(count);
    __syncthreads(); // the starts are complete

    // Order the tile in shared memory, so that neighbouring threads store to neighbouring places. Given the
    // same `order` again, the compiler would keep every digit from the count, and run out of registers.
    const key_order<Key> order_again = specialised<Floating>(shared_order);
    PC_UNROLL
    for (uint32_t item = 0; item < items; item++) {
        const uint32_t rank = ranks.take_rank(digit_of(order_again.code(keys[item]), 0));
        ranked.keys[rank] = keys[item];
        if constexpr (ranked_tile::pairs) {
            ranked.payloads[rank] = payloads[item];
        }
    }

    const uint64_t digit_start = pass.digit_starts[threadIdx.x];
    const uint64_t earlier = pass.chain.look_back(tile);
    pass.chain.publish_prefix(tile, earlier + count);
    digit_offsets[threadIdx.x] = digit_start + earlier - start;
    __syncthreads(); // the tile is in order, and each digit has its place

    const auto store_tile = [&](const auto &store_value) {
        store_ranked(ranked.keys, length, order, digit_offsets, static_cast<Key *>(pass.keys.out),
                     store_value);
    };
    if constexpr (!ranked_tile::pairs) {
        store_tile([](uint64_t, uint32_t) {});
    } else if (pass.values.bytes == sizeof(Payload)) {
        Payload *const out = static_cast<Payload *>(pass.values.out);
        store_tile([&](uint64_t place, uint32_t rank) { out[place] = ranked.payloads[rank]; });
    } else {
        store_tile(
            [&](uint64_t place, uint32_t rank) { pass.values.move(place, begin + ranked.payloads[rank]); });
    }
}

} // namespace pc::own
