// The operators and predicates that docs/ops.md defines, for subjects to pass to their algorithms.
#pragma once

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

template <uint32_t Bit>
struct has_bit {
    template <class T>
    __host__ __device__ bool operator()(const T &item) const {
        return ((bit_cast<bits_of<T>>(item) >> Bit) & 1) != 0;
    }
};

using is_kept = has_bit<0>;

// Among the items that a three-way partition does not keep, those of its second part.
using is_second = has_bit<1>;

} // namespace pc
