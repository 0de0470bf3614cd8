// Arrays whose item width is a run-time value. The branch is uniform, and saves a kernel for each width.
#pragma once

#include "portable/operators.h"

namespace pc::own {

// For items of 1, 2, 4 or 8 bytes.
__device__ inline uint64_t load_bits(const void *items, uint32_t bytes, uint64_t index) {
    switch (bytes) {
    case 1:
        return static_cast<const uint8_t *>(items)[index];
    case 2:
        return static_cast<const uint16_t *>(items)[index];
    case 4:
        return static_cast<const uint32_t *>(items)[index];
    default:
        return static_cast<const uint64_t *>(items)[index];
    }
}

__device__ inline void store_bits(void *items, uint32_t bytes, uint64_t index, uint64_t bits) {
    switch (bytes) {
    case 1:
        static_cast<uint8_t *>(items)[index] = static_cast<uint8_t>(bits);
        break;
    case 2:
        static_cast<uint16_t *>(items)[index] = static_cast<uint16_t>(bits);
        break;
    case 4:
        static_cast<uint32_t *>(items)[index] = static_cast<uint32_t>(bits);
        break;
    default:
        static_cast<uint64_t *>(items)[index] = bits;
    }
}

// An input whose items go to an output unchanged.
struct mover {
    const void *in;
    void *out;
    uint32_t bytes; // 0 for an array that the call lacks

    __device__ void move(uint64_t to, uint64_t from) const {
        if (bytes == sizeof(u128)) {
            static_cast<u128 *>(out)[to] = static_cast<const u128 *>(in)[from];
        } else if (bytes != 0) {
            store_bits(out, bytes, to, load_bits(in, bytes, from));
        }
    }
};

inline mover keys_of(const pc_call &call) {
    return {call.keys_in, call.keys_out, pc_type_bytes(call.key)};
}

inline mover values_of(const pc_call &call) {
    return {call.values_in, call.values_out, pc_type_bytes(call.value)};
}

inline mover items_of(const pc_call &call) {
    return {call.items_in, call.items_out, pc_type_bytes(call.item)};
}

inline const char *move_all(const mover &array, uint64_t n, stream_t stream) {
    return copy(array.out, array.in, n * array.bytes, stream);
}

// Which items a compaction keeps.
struct selection {
    const uint8_t *flags; // nullptr to go by the predicate
    const void *items;
    uint32_t bytes;

    __device__ bool keeps(uint64_t index) const {
        return flags != nullptr ? flags[index] != 0 : is_kept{}(load_bits(items, bytes, index));
    }
};

inline selection selection_of(const pc_call &call, const mover &items) {
    return {call.by_predicate ? nullptr : call.flags_in, items.in, items.bytes};
}

} // namespace pc::own
