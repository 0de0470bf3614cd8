// Bitonic sorting of any length. Every exchange puts the lesser key first, so the keys that a power of two
// would add stay at the end: their exchanges are left out, and there is no padding value.
#pragma once

#include "grid.h"
#include "keys.h"

namespace pc::own {

constexpr uint32_t bitonic_tile = tuned(1024, 32);

// Keys with their values, in global or shared memory.
template <class Key>
struct pairs {
    Key *keys;
    void *values;
    uint32_t value_bytes;

    __device__ pairs from(uint64_t begin) const {
        return {keys + begin, static_cast<uint8_t *>(values) + begin * value_bytes, value_bytes};
    }

    __device__ void put(uint64_t to, const pairs &source, uint64_t index) const {
        keys[to] = source.keys[index];
        if (value_bytes != 0) {
            store_bits(values, value_bytes, to, load_bits(source.values, source.value_bytes, index));
        }
    }

    __device__ void order_two(const key_order<Key> &order, uint64_t low, uint64_t high) const {
        const Key low_key = keys[low];
        const Key high_key = keys[high];
        if (order.code(high_key) < order.code(low_key)) {
            keys[low] = high_key;
            keys[high] = low_key;
            if (value_bytes != 0) {
                const uint64_t low_value = load_bits(values, value_bytes, low);
                store_bits(values, value_bytes, low, load_bits(values, value_bytes, high));
                store_bits(values, value_bytes, high, low_value);
            }
        }
    }
};

// One column of the network, which merges sorted stretches of `sorted` keys in twos.
template <class Index>
struct bitonic_step {
    Index sorted;
    Index distance;

    __host__ __device__ bitonic_step next() const {
        return distance > 1 ? bitonic_step{sorted, distance / 2} : bitonic_step{2 * sorted, 2 * sorted};
    }

    // Makes the exchanges `first`, `first + stride` and so on. A merge starts by folding, and goes on by
    // halving.
    template <class Key>
    __device__ void apply(const pairs<Key> &data, Index n, const key_order<Key> &order, Index first,
                          Index stride) const {
        for (Index exchange = first;; exchange += stride) {
            const Index low = 2 * exchange - (exchange & (distance - 1));
            if (low >= n) {
                break;
            }
            const Index high = low ^ (distance == sorted ? 2 * sorted - 1 : distance);
            if (high < n) {
                data.order_two(order, low, high);
            }
        }
    }
};

template <class Key>
__device__ void block_copy(const pairs<Key> &to, const pairs<Key> &from, uint64_t n) {
    for (uint64_t index = threadIdx.x; index < n; index += blockDim.x) {
        to.put(index, from, index);
    }
    __syncthreads();
}

// One block sorts any number of keys where they lie.
template <class Key, class Index>
__device__ void block_bitonic(const pairs<Key> &data, Index n, const key_order<Key> &order) {
    for (bitonic_step<Index> step = {1, 1}; step.sorted < n; step = step.next()) {
        step.apply(data, n, order, threadIdx.x, blockDim.x);
        __syncthreads(); // the step is complete
    }
}

// Lives in shared memory, and sorts up to bitonic_tile keys through it.
template <class Key>
struct tile_sorter {
    Key keys[bitonic_tile];
    uint64_t values[bitonic_tile];

    __device__ void sort(const pairs<Key> &to, const pairs<Key> &from, uint64_t n,
                         const key_order<Key> &order) {
        const pairs<Key> tile = {keys, values, from.value_bytes};
        block_copy(tile, from, n);
        block_bitonic(tile, n, order);
        block_copy(to, tile, n);
    }
};

// Both bitonic and quicksort start from a copy of the input in the output.
inline const char *copy_to_output(const pc_call &call) {
    PC_TRY(move_all(keys_of(call), call.n, stream_of(call)));
    return move_all(values_of(call), call.n, stream_of(call));
}

template <class Key>
pairs<Key> output_of(const pc_call &call) {
    return {static_cast<Key *>(call.keys_out), call.values_out, pc_type_bytes(call.value)};
}

} // namespace pc::own
