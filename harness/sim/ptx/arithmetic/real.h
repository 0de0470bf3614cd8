/* Floats of every width, as the bits of a type. A double holds the value of any of them exactly. */
#ifndef PRIMCHECK_SIM_PTX_ARITHMETIC_REAL_H
#define PRIMCHECK_SIM_PTX_ARITHMETIC_REAL_H

#include "sim/ptx/arithmetic/form.h"

#include <string.h>

static inline uint64_t pc_ptx_double_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double pc_ptx_double_of(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t pc_ptx_magnitude(pc_ptx_number_type type, uint64_t bits) {
    return bits & (pc_ptx_top_bit(type) - 1);
}

static inline uint64_t pc_ptx_least_normal(pc_ptx_number_type type) {
    return UINT64_C(1) << type.fraction_bits;
}

static inline uint64_t pc_ptx_infinity(pc_ptx_number_type type) {
    return pc_ptx_top_bit(type) - pc_ptx_least_normal(type);
}

static inline uint64_t pc_ptx_one(pc_ptx_number_type type) {
    return pc_ptx_top_bit(type) / 2 - pc_ptx_least_normal(type);
}

/* The NaN that the GPU's arithmetic gives in types narrower than f64. */
static inline uint64_t pc_ptx_canonical_nan(pc_ptx_number_type type) {
    return pc_ptx_top_bit(type) - 1;
}

static inline bool pc_ptx_is_nan(pc_ptx_number_type type, uint64_t bits) {
    return pc_ptx_magnitude(type, bits) >
           (type.lacks_infinity ? pc_ptx_canonical_nan(type) - 1 : pc_ptx_infinity(type));
}

/* Makes a subnormal number zero if the modifiers have PC_PTX_FTZ. */
uint64_t pc_ptx_flush(pc_ptx_number_type type, uint32_t modifiers, uint64_t bits);

/* A NaN keeps its sign and payload. */
double pc_ptx_real_value(pc_ptx_number_type type, uint32_t modifiers, uint64_t bits);

/* Rounds, flushes and saturates as the modifiers say. A NaN becomes the canonical one, except in f64. */
uint64_t pc_ptx_round_real(pc_ptx_number_type type, uint32_t modifiers, double value);
uint64_t pc_ptx_round_integer(pc_ptx_number_type type, uint32_t modifiers, __int128 value);

static inline double pc_ptx_real_source(const pc_ptx_form *form, const uint64_t *in, int source) {
    return pc_ptx_real_value(form->sources[source], form->modifiers, in[source]);
}

static inline uint64_t pc_ptx_real_result(const pc_ptx_form *form, double value) {
    return pc_ptx_round_real(form->result, form->modifiers, value);
}

#endif
