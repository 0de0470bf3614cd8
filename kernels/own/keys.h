// The order and the equality of keys. Kernels know a key's width at most; its kind is a run-time value.
#pragma once

#include "items.h"

namespace pc::own {

// 0 for an unsigned type.
inline uint64_t sign_bit_of(pc_type type) {
    const bool has_sign = pc_type_is_signed(type) || pc_type_is_float(type);
    return has_sign ? uint64_t{1} << (8 * pc_type_bytes(type) - 1) : 0;
}

// 0 for an integer type.
inline uint64_t infinity_of(pc_type type) {
    switch (type) {
    case PC_F16:
        return 0x7c00;
    case PC_BF16:
        return 0x7f80;
    case PC_F32:
        return 0x7f800000;
    case PC_F64:
        return 0x7ff0000000000000;
    default:
        return 0;
    }
}

// What a sort orders by.
struct sort_rule {
    pc_type key;
    bool descending;
    uint32_t begin_bit;
    uint32_t end_bit;
};

inline sort_rule rule_of(const pc_call &call) {
    return {call.key, call.descending, call.begin_bit, call.end_bit};
}

// Maps keys to unsigned codes, which the sort puts in rising order.
template <class Key>
struct key_order {
    Key sign;
    Key reversal;
    Key window;
    uint32_t shift;
    bool floating;

    __device__ Key code(Key key) const {
        // -0 is the sign bit alone, which is also the code of +0.
        const bool negative = floating && (key & sign) != 0;
        const Key flips = (!negative ? sign : key == sign ? 0 : static_cast<Key>(~Key{0})) ^ reversal;
        return static_cast<Key>((key >> shift) ^ (flips >> shift)) & window;
    }

    // A key that no other comes after.
    __device__ Key last() const {
        return floating && reversal != 0 ? reversal : static_cast<Key>(~(sign ^ reversal));
    }
};

// Whether there is a float type of this width.
template <class Key>
constexpr bool has_floats = sizeof(Key) >= 2 && sizeof(Key) <= 8;

// As a constant, `Floating` lets integers skip the steps that floats need.
template <bool Floating, class Key>
__device__ key_order<Key> specialised(key_order<Key> order) {
    order.floating = Floating;
    return order;
}

template <class Key>
key_order<Key> order_of(const sort_rule &rule) {
    constexpr Key ones = static_cast<Key>(~Key{0});
    const uint32_t bits = rule.end_bit - rule.begin_bit;
    key_order<Key> order = {};
    order.sign = static_cast<Key>(sign_bit_of(rule.key));
    order.reversal = rule.descending ? ones : 0;
    order.floating = pc_type_is_float(rule.key);
    if (bits != 0) {
        order.window = ones >> (8 * sizeof(Key) - bits);
        order.shift = rule.begin_bit;
    }
    return order;
}

// Returns body(order), with the key_order of the rule's key width.
template <class Body>
const char *with_order(const sort_rule &rule, Body body) {
    switch (pc_type_bytes(rule.key)) {
    case 1:
        return body(order_of<uint8_t>(rule));
    case 2:
        return body(order_of<uint16_t>(rule));
    case 4:
        return body(order_of<uint32_t>(rule));
    case 8:
        return body(order_of<uint64_t>(rule));
    default:
        return body(order_of<u128>(rule));
    }
}

// Finds where runs of equal keys start.
struct key_runs {
    const void *keys;
    uint32_t bytes;
    uint64_t sign;
    uint64_t infinity;

    __device__ bool starts_at(uint64_t index) const {
        return index == 0 || differ(index - 1, index);
    }

    __device__ bool differ(uint64_t left, uint64_t right) const {
        if (bytes == sizeof(u128)) {
            return static_cast<const u128 *>(keys)[left] != static_cast<const u128 *>(keys)[right];
        }
        const uint64_t a = load_bits(keys, bytes, left);
        const uint64_t b = load_bits(keys, bytes, right);
        if (infinity == 0) {
            return a != b;
        }
        const bool is_nan = (a & ~sign) > infinity;
        const bool both_zero = ((a | b) & ~sign) == 0;
        return is_nan || (a != b && !both_zero);
    }
};

inline key_runs runs_of(const void *keys, pc_type type) {
    return {keys, pc_type_bytes(type), sign_bit_of(type), infinity_of(type)};
}

} // namespace pc::own
