// The operators and predicates that docs/ops.md defines, for subjects to pass to their algorithms.
#pragma once

#include "portable/atomic.h"
#include "portable/types.h"

namespace pc {

// Each item is the map x -> a * x + b, with a in its high half and b in its low half. `first` applies first.
struct affine {
    template <class T>
    __host__ __device__ T operator()(T first, T second) const {
        constexpr uint32_t half = 4 * sizeof(T);
        constexpr uint64_t mask = (uint64_t{1} << half) - 1;
        const uint64_t multiplier = second >> half;
        const uint64_t a = (first >> half) * multiplier;
        const uint64_t b = (first & mask) * multiplier + (second & mask);
        return static_cast<T>((a << half) | (b & mask));
    }
};

// Adds items whose high half is the complement of their low half. It reports any other operand as junk.
struct checked {
    uint64_t *junk; // the call's junk_out

    template <class T>
    __device__ T operator()(T first, T second) const {
        constexpr uint32_t half = 4 * sizeof(T);
        constexpr uint64_t mask = (uint64_t{1} << half) - 1;
        const auto item_for = [](uint64_t number) {
            return static_cast<T>((~number << half) | (number & mask));
        };
        if (first != item_for(first) || second != item_for(second)) {
            store_relaxed(junk, uint64_t{first != item_for(first) ? first : second});
        }
        return item_for(uint64_t{first} + second);
    }
};

template <uint32_t Bit>
struct has_bit {
    template <class T>
    __host__ __device__ bool operator()(const T &item) const {
        if constexpr (is_struct<T>) {
            return ((item.number() >> Bit) & 1) != 0;
        } else {
            return ((bit_cast<bits_of<T>>(item) >> Bit) & 1) != 0;
        }
    }
};

using is_kept = has_bit<0>;

// Among the items that a three-way partition does not keep, those of its second part.
using is_second = has_bit<1>;

} // namespace pc
