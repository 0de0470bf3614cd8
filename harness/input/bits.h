/* Items as raw bits. The headers of this folder use integer arithmetic alone, and compile for the host as C
 * and for a device as C++, so both make the same items. Case names rest on them: nothing here may change. */
#ifndef PC_INPUT_BITS_H
#define PC_INPUT_BITS_H

#include "primcheck/call.h"

/* PC_OUT_OF_LINE is for long functions with many callers. It keeps kernels small, and quick to compile. */
#ifdef __cplusplus
#define PC_ANYWHERE __host__ __device__ static inline
#define PC_OUT_OF_LINE __host__ __device__ static __attribute__((noinline, unused))
#else
#define PC_ANYWHERE static inline
#define PC_OUT_OF_LINE static inline
#endif

/* An item of any type, in the low bits. */
typedef unsigned __int128 pc_bits;

typedef struct pc_encoding {
    uint32_t width;
    uint32_t exponent_width; /* 0 for integers */
    bool is_signed;          /* two's complement */
} pc_encoding;

PC_ANYWHERE pc_bits pc_ones(uint32_t width) {
    return width >= 128 ? ~(pc_bits)0 : ((pc_bits)1 << width) - 1;
}

PC_ANYWHERE pc_bits pc_top_bit(pc_encoding encoding) {
    return pc_ones(encoding.width) ^ (pc_ones(encoding.width) >> 1);
}

/* The position of the highest set bit of a number above 0. */
PC_ANYWHERE uint32_t pc_log2(uint64_t number) {
    uint32_t position = 0;
    for (uint32_t step = 32; step > 0; step /= 2) {
        position += number >> (position + step) != 0 ? step : 0;
    }
    return position;
}

PC_ANYWHERE uint32_t pc_fraction_width(pc_encoding encoding) {
    return encoding.width - 1 - encoding.exponent_width;
}

PC_ANYWHERE pc_bits pc_infinity(pc_encoding encoding) {
    return pc_ones(encoding.exponent_width) << pc_fraction_width(encoding);
}

PC_ANYWHERE pc_bits pc_magnitude(pc_encoding encoding, pc_bits item) {
    return item & (pc_top_bit(encoding) - 1);
}

PC_ANYWHERE bool pc_is_nan(pc_encoding encoding, pc_bits item) {
    return encoding.exponent_width != 0 && pc_magnitude(encoding, item) > pc_infinity(encoding);
}

PC_ANYWHERE bool pc_is_float_zero(pc_encoding encoding, pc_bits item) {
    return encoding.exponent_width != 0 && pc_magnitude(encoding, item) == 0;
}

/* The unsigned number that sorts as the item does, with -0 below +0. */
PC_ANYWHERE pc_bits pc_code_of(pc_encoding encoding, pc_bits item) {
    if (encoding.exponent_width != 0 && (item & pc_top_bit(encoding)) != 0) {
        return item ^ pc_ones(encoding.width);
    }
    return encoding.exponent_width != 0 || encoding.is_signed ? item ^ pc_top_bit(encoding) : item;
}

PC_ANYWHERE pc_bits pc_item_of(pc_encoding encoding, pc_bits code) {
    if (encoding.exponent_width != 0 && (code & pc_top_bit(encoding)) == 0) {
        return code ^ pc_ones(encoding.width);
    }
    return encoding.exponent_width != 0 || encoding.is_signed ? code ^ pc_top_bit(encoding) : code;
}

/* The float for number * 2^power. It rounds toward zero, and is 0 below the normal range and infinite above.
 */
PC_OUT_OF_LINE pc_bits pc_from_fixed(pc_encoding encoding, int64_t number, int32_t power) {
    const uint64_t size = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    const uint32_t highest_bit = pc_log2(size);
    const int32_t exponent = (int32_t)pc_ones(encoding.exponent_width - 1) + (int32_t)highest_bit + power;
    if (number == 0 || exponent <= 0) {
        return 0;
    }
    const uint32_t fraction_width = pc_fraction_width(encoding);
    const pc_bits fraction = (((pc_bits)size << fraction_width) >> highest_bit) & pc_ones(fraction_width);
    const pc_bits magnitude = ((pc_bits)exponent << fraction_width) | fraction;
    return (number < 0 ? pc_top_bit(encoding) : 0) |
           (magnitude < pc_infinity(encoding) ? magnitude : pc_infinity(encoding));
}

/* Integers wrap. Floats round toward zero, and become infinite past their range. */
PC_ANYWHERE pc_bits pc_from_integer(pc_encoding encoding, int64_t number) {
    return encoding.exponent_width == 0 ? (pc_bits)number & pc_ones(encoding.width)
                                        : pc_from_fixed(encoding, number, 0);
}

/* Item `index` of an array that is aligned to its items. */
PC_ANYWHERE pc_bits pc_load(const void *array, uint32_t item_bytes, uint64_t index) {
    switch (item_bytes) {
    case 1:
        return ((const uint8_t *)array)[index];
    case 2:
        return ((const uint16_t *)array)[index];
    case 4:
        return ((const uint32_t *)array)[index];
    case 8:
        return ((const uint64_t *)array)[index];
    default:
        return ((const pc_bits *)array)[index];
    }
}

PC_ANYWHERE void pc_store(void *array, uint32_t item_bytes, uint64_t index, pc_bits item) {
    switch (item_bytes) {
    case 1:
        ((uint8_t *)array)[index] = (uint8_t)item;
        break;
    case 2:
        ((uint16_t *)array)[index] = (uint16_t)item;
        break;
    case 4:
        ((uint32_t *)array)[index] = (uint32_t)item;
        break;
    case 8:
        ((uint64_t *)array)[index] = (uint64_t)item;
        break;
    default:
        ((pc_bits *)array)[index] = item;
    }
}

#endif
