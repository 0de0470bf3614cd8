// The struct types that docs/ops.md defines, for subjects whose contract has allows_structs.
#pragma once

#include "portable/types.h"

namespace pc {

// A 64-bit number that fixes all its other bytes. Only the number is compared, but a sum adds every word, so
// it is whole only if both its terms were. All zeros is the struct for 0.
template <pc_type Type, class Word, uint32_t Words>
struct structure {
    Word words[Words];

    __host__ __device__ static structure of(uint64_t number) {
        structure made;
        for (uint32_t i = 0; i < Words; i++) {
            const uint64_t offset = i * sizeof(Word);
            made.words[i] =
                static_cast<Word>(number * (1 + offset / 8 * 0x9e3779b97f4a7c16) >> offset % 8 * 8);
        }
        return made;
    }

    __host__ __device__ uint64_t number() const {
        if constexpr (sizeof(Word) == 8) {
            return words[0];
        } else {
            return words[0] | uint64_t{words[1]} << 32;
        }
    }

    __host__ __device__ structure operator+(const structure &other) const {
        structure sum;
        for (uint32_t i = 0; i < Words; i++) {
            sum.words[i] = words[i] + other.words[i];
        }
        if constexpr (sizeof(Word) == 4) {
            sum.words[1] += sum.words[0] < words[0];
        }
        return sum;
    }

    __host__ __device__ bool operator==(const structure &other) const {
        return number() == other.number();
    }

    __host__ __device__ bool operator!=(const structure &other) const {
        return number() != other.number();
    }

    __host__ __device__ bool operator<(const structure &other) const {
        return number() < other.number();
    }

    __host__ __device__ bool operator>(const structure &other) const {
        return number() > other.number();
    }
};

using struct12 = structure<PC_STRUCT12, uint32_t, 3>;
using struct24 = structure<PC_STRUCT24, uint64_t, 3>;
using struct776 = structure<PC_STRUCT776, uint64_t, 97>;

using struct_types = type_list<struct12, struct24, struct776>;

} // namespace pc
