// A stable merge by merge paths. One kernel finds how many keys of the first input come before each tile of
// the output. Another divides each tile among its threads in the same way, and they merge in shared memory.
#pragma once

#include "grid.h"
#include "keys.h"
#include "workspace.h"

namespace pc::own {

constexpr uint32_t merge_threads = tuned(256, 32);
constexpr uint32_t merge_resident = 4;         // blocks a multiprocessor
constexpr uint32_t value_batch = tuned(12, 2); // values that a thread gathers at once

// A thread's items. With an odd number, neighbouring threads start in different banks of shared memory.
__host__ __device__ constexpr uint32_t merge_items(uint32_t key_bytes) {
    return tuned(key_bytes <= 4 ? 23 : key_bytes == 8 ? 15 : 7, 3);
}

// Maps keys to rising codes and back, so that only the codes need be kept.
template <class Key>
struct reversible_order {
    key_order<Key> order;

    __device__ Key code(Key key) const {
        return key ^ flips((key & order.sign) != 0) ^ order.reversal;
    }

    __device__ Key key(Key code) const {
        const Key rising = code ^ order.reversal;
        return rising ^ flips((rising & order.sign) == 0);
    }

    // The two zeros of a float have the codes on either side of the middle, and tie.
    __device__ bool less(Key left, Key right) const {
        return left < right && !(order.floating && right == order.sign && left + 1 == right);
    }

    __device__ Key flips(bool negative) const {
        return order.floating && negative ? static_cast<Key>(~Key{0}) : order.sign;
    }
};

template <class T>
struct merge_arrays {
    const T *first;
    const T *second;
    T *out;
};

struct merge_request {
    uint64_t n;
    uint64_t first_n;
    uint64_t *splits; // for each tile and one more: how many of the keys before it are the first input's
    merge_arrays<void> values;
    uint32_t value_bytes;
};

// Where a search in shared memory looks next, from `low` up to `high`.
__device__ inline uint32_t probe_between(uint32_t low, uint32_t high) {
    return (low + high) / 2;
}

// In global memory it takes the roundest index, which other tiles' searches have brought into the cache.
__device__ inline uint64_t probe_between(uint64_t low, uint64_t high) {
    return high - low > 1 ? (high - 1) & UINT64_MAX << (63 - __clzll(low ^ (high - 1))) : low;
}

// How many of the first `outputs` come from the first input. precedes(i, j) tells whether the second input's
// key j comes before the first input's key i.
template <class Index, class Precedes>
__device__ Index split_at(Index outputs, Index first_n, Index second_n, const Precedes &precedes) {
    Index low = outputs - smaller(outputs, second_n);
    Index high = smaller(outputs, first_n);
    while (low < high) {
        const Index middle = probe_between(low, high);
        if (precedes(middle, outputs - 1 - middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

template <class Key>
static __global__ void split_tiles(merge_arrays<Key> keys, merge_request merge, reversible_order<Key> order) {
    constexpr uint32_t size = merge_threads * merge_items(sizeof(Key));
    for (uint64_t tile = grid_thread(); tile <= divide_up(merge.n, size); tile += grid_threads()) {
        merge.splits[tile] =
            split_at(smaller(tile * size, merge.n), merge.first_n, merge.n - merge.first_n,
                     [&](uint64_t i, uint64_t j) {
                         return order.less(order.code(keys.second[j]), order.code(keys.first[i]));
                     });
    }
}

// A block's part of the inputs and of the output. Its slots number the first input's items, and then the
// second's.
struct merge_tile {
    uint64_t begin;
    uint64_t first_begin;
    uint32_t length;
    uint32_t first_length;

    template <class T>
    __device__ merge_arrays<T> part_of(const merge_arrays<T> &whole) const {
        return {whole.first + first_begin, whole.second + (begin - first_begin), whole.out + begin};
    }

    template <class T>
    __device__ T load(const merge_arrays<T> &part, uint64_t slot) const {
        if (static_cast<uint32_t>(slot) < first_length) {
            return part.first[slot];
        }
        return part.second[slot - first_length];
    }
};

__device__ inline merge_tile own_tile(const merge_request &merge, uint32_t size) {
    const uint64_t begin = uint64_t{blockIdx.x} * size;
    const uint64_t first_begin = merge.splits[blockIdx.x];
    return {begin, first_begin, static_cast<uint32_t>(smaller<uint64_t>(size, merge.n - begin)),
            static_cast<uint32_t>(merge.splits[blockIdx.x + 1] - first_begin)};
}

// Calls body(item, slot) for the caller's share of a tile, in rows of one slot a thread. A slot of 64 bits
// lets the rows share one address, where 32 bits would take registers for each.
template <uint32_t Items, class Body>
__device__ void for_rows(const Body &body) {
    PC_UNROLL
    for (uint32_t item = 0; item < Items; item++) {
        body(item, uint64_t{threadIdx.x} + item * merge_threads);
    }
}

template <class Value>
__device__ void move_values(const merge_tile &tile, const merge_arrays<void> &untyped,
                            const uint16_t *origins) {
    const merge_arrays<Value> part = tile.part_of(
        merge_arrays<Value>{static_cast<const Value *>(untyped.first),
                            static_cast<const Value *>(untyped.second), static_cast<Value *>(untyped.out)});
    PC_UNROLL_BY(1)
    for (uint32_t batch = 0; batch < tile.length; batch += value_batch * merge_threads) {
        Value values[value_batch];
        for_rows<value_batch>([&](uint32_t item, uint32_t slot) {
            values[item] = batch + slot < tile.length ? tile.load(part, origins[batch + slot]) : 0;
        });
        for_rows<value_batch>([&](uint32_t item, uint64_t slot) {
            if (static_cast<uint32_t>(batch + slot) < tile.length) {
                part.out[batch + slot] = values[item];
            }
        });
    }
}

template <class Key, bool Floating, bool Pairs>
static __global__ void PC_LAUNCH_BOUNDS(merge_threads, merge_resident)
    merge_one_tile(merge_arrays<Key> keys, merge_request merge, key_order<Key> by_code) {
    constexpr uint32_t items = merge_items(sizeof(Key));
    constexpr uint32_t size = merge_threads * items;
    __shared__ Key codes[size + 1]; // a thread reads one past the last key that it takes
    __shared__ uint16_t origins[Pairs ? size : 1];

    const reversible_order<Key> order = {specialised<Floating>(by_code)};
    const merge_tile tile = own_tile(merge, size);
    const merge_arrays<Key> part = tile.part_of(keys);

    // No key comes after the padding, so the second input needs no test for its end.
    constexpr Key highest_code = static_cast<Key>(~Key{0});
    Key held[items];
    if (tile.length == size) {
        for_rows<items>([&](uint32_t item, uint64_t slot) { held[item] = tile.load(part, slot); });
    } else {
        for_rows<items>([&](uint32_t item, uint64_t slot) {
            held[item] = slot < tile.length ? tile.load(part, slot) : order.key(highest_code);
        });
    }
    if (threadIdx.x == 0) {
        codes[size] = highest_code;
    }
    for_rows<items>([&](uint32_t item, uint32_t slot) { codes[slot] = order.code(held[item]); });
    __syncthreads(); // both inputs are in shared memory

    // Each thread merges a stretch of the output. Past the tile's end it takes keys that are never stored.
    const uint32_t before = smaller(threadIdx.x * items, tile.length);
    uint32_t first =
        split_at(before, tile.first_length, tile.length - tile.first_length,
                 [&](uint32_t i, uint32_t j) { return order.less(codes[tile.first_length + j], codes[i]); });
    uint32_t second = tile.first_length + before - first;
    Key first_code = codes[first];
    Key second_code = codes[second];
    PC_UNROLL
    for (uint32_t item = 0; item < items; item++) {
        const bool from_second = first >= tile.first_length || order.less(second_code, first_code);
        const uint32_t taken = from_second ? second++ : first++;
        held[item] = from_second ? second_code : first_code;
        if constexpr (Pairs) {
            origins[threadIdx.x * items + item] = static_cast<uint16_t>(taken);
        }
        const Key next = codes[taken + 1];
        first_code = from_second ? first_code : next;
        second_code = from_second ? next : second_code;
    }
    __syncthreads(); // the inputs have been read

    PC_UNROLL
    for (uint32_t item = 0; item < items; item++) {
        codes[threadIdx.x * items + item] = held[item];
    }
    __syncthreads(); // the output is in shared memory
    for_rows<items>([&](uint32_t, uint64_t slot) {
        if (static_cast<uint32_t>(slot) < tile.length) {
            part.out[slot] = order.key(codes[slot]);
        }
    });
    if constexpr (Pairs) {
        if (merge.value_bytes == 2) {
            move_values<uint16_t>(tile, merge.values, origins);
        } else if (merge.value_bytes == 4) {
            move_values<uint32_t>(tile, merge.values, origins);
        } else {
            move_values<uint64_t>(tile, merge.values, origins);
        }
    }
}

inline uint64_t merge_tiles(const pc_call &call) {
    return divide_up(call.n, merge_threads * merge_items(pc_type_bytes(call.key)));
}

inline uint64_t *take_splits(const pc_call &call, arena &scratch) {
    return scratch.take<uint64_t>(merge_tiles(call) + 1);
}

template <class Key, bool Floating>
const char *merge_by_paths(const pc_call &call, const key_order<Key> &order, uint64_t *splits) {
    const merge_arrays<Key> keys = {static_cast<const Key *>(call.keys_in),
                                    static_cast<const Key *>(call.second_keys_in),
                                    static_cast<Key *>(call.keys_out)};
    const merge_request merge = {call.n,
                                 call.first_n,
                                 splits,
                                 {call.values_in, call.second_values_in, call.values_out},
                                 pc_type_bytes(call.value)};
    PC_TRY(launch(split_tiles<Key>, over_items(merge_tiles(call) + 1), stream_of(call), keys, merge,
                  reversible_order<Key>{order}));
    return launch(call.value != PC_NONE ? merge_one_tile<Key, Floating, true>
                                        : merge_one_tile<Key, Floating, false>,
                  {merge_tiles(call), merge_threads}, stream_of(call), keys, merge, order);
}

} // namespace pc::own
