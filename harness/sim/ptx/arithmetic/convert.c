/* Conversions between the types of numbers. */
#include "sim/ptx/arithmetic/real.h"

#include <math.h>

PC_PTX_LOOP(wrap, pc_ptx_extend(form->result, pc_ptx_extend(type, a)))
PC_PTX_LOOP(pad, pc_ptx_extend(type, a) << (form->result.bits - type.bits))

static uint64_t saturate(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_saturate(form->result, pc_ptx_integer_value(form->sources[0], in[0]));
}

static double source(const pc_ptx_form *form, uint64_t bits) {
    return pc_ptx_real_value(form->sources[0], form->modifiers, bits);
}

static double integral(const pc_ptx_form *form, double value) {
    if (pc_ptx_has(form, PC_PTX_TO_ZERO)) {
        return trunc(value);
    }
    if (pc_ptx_has(form, PC_PTX_DOWN)) {
        return floor(value);
    }
    return pc_ptx_has(form, PC_PTX_UP) ? ceil(value) : rint(value);
}

static uint64_t float_to_integer(const pc_ptx_form *form, const uint64_t *in) {
    const double value = integral(form, source(form, in[0]));
    if (isnan(value)) {
        const bool wide = form->sources[0].bits == 64 || form->result.bits == 64;
        return wide ? pc_ptx_extend(form->result, pc_ptx_top_bit(form->result)) : 0;
    }
    return pc_ptx_saturate(form->result, (__int128)(fabs(value) < 0x1p64 ? value : copysign(0x1p64, value)));
}

static uint64_t integer_to_float(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_round_integer(form->result, form->modifiers, pc_ptx_integer_value(form->sources[0], in[0]));
}

static uint64_t float_to_integral(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_real_result(form, integral(form, source(form, in[0])));
}

/* Flushing is a step of its own in f32, which makes a NaN canonical. f16 is never flushed, nor is what it is
 * made from. */
static uint64_t float_to_float(const pc_ptx_form *form, const uint64_t *in) {
    const pc_ptx_number_type from = form->sources[0];
    const pc_ptx_number_type to = form->result;
    const uint32_t unflushed = form->modifiers & ~(uint32_t)PC_PTX_FTZ;
    const bool has_f16 = from.fraction_bits == 10 || to.fraction_bits == 10;
    uint64_t bits = in[0];
    if (pc_ptx_has(form, PC_PTX_FTZ) && from.bits < 64 && !has_f16) {
        bits = pc_ptx_round_real(from, 0, source(form, bits));
    }
    const double value = pc_ptx_real_value(from, 0, bits);
    if (from.bits == 64 && isnan(value) && !pc_ptx_has(form, PC_PTX_SAT)) {
        const uint64_t payload =
            bits >> (from.fraction_bits - to.fraction_bits) & pc_ptx_low_bits(to.fraction_bits);
        return (bits >> 63 << (to.bits - 1)) | pc_ptx_infinity(to) | pc_ptx_least_normal(to) / 2 | payload;
    }
    return pc_ptx_round_real(to, to.bits == 32 ? form->modifiers : unflushed, value);
}

static uint64_t floats_to_pair(const pc_ptx_form *form, const uint64_t *in) {
    return float_to_float(form, &in[0]) << form->result.bits | float_to_float(form, &in[1]);
}

/* A tf32 is an f32 whose 13 lowest bits do not count. */
static uint64_t float_to_tf32(const pc_ptx_form *form, const uint64_t *in) {
    const pc_ptx_number_type tf32 = {.kind = PC_PTX_FLOAT_NUMBER, .bits = 19, .fraction_bits = 10};
    return pc_ptx_round_real(tf32, form->modifiers, source(form, in[0])) << 13;
}

/* The GPU computes this rounding with integers, and takes no care of NaNs. */
static uint64_t float_to_tf32_ties_away(const pc_ptx_form *form, const uint64_t *in) {
    if (!pc_ptx_is_nan(form->sources[0], in[0])) {
        return float_to_tf32(form, in);
    }
    return ((in[0] >> 13) - pc_ptx_has(form, PC_PTX_SATFINITE)) << 13;
}

#define NOT_BYTE "u16|s16|u32|s32|u64|s64"
#define INTEGER "u8|s8|" NOT_BYTE
#define ROUND "rn|rz|rm|rp"
#define ROUND_TO_INTEGER "rni|rzi|rmi|rpi"

const pc_ptx_rule pc_ptx_conversion_rules[] = {
    {"cvt " INTEGER " " INTEGER, "0=1", wrap, .bitwise = true},

    /* PTX has .sat only where the result's type lacks some of the source's values. */
    {"cvt sat u8 s8|u16|s16|u32|s32|u64|s64", "0=1", .scalar = saturate},
    {"cvt sat s8 u8|u16|s16|u32|s32|u64|s64", "0=1", .scalar = saturate},
    {"cvt sat u16 s8|s16|u32|s32|u64|s64", "0=1", .scalar = saturate},
    {"cvt sat s16 u16|u32|s32|u64|s64", "0=1", .scalar = saturate},
    {"cvt sat u32 s8|s16|s32|u64|s64", "0=1", .scalar = saturate},
    {"cvt sat s32 u32|u64|s64", "0=1", .scalar = saturate},
    {"cvt sat u64 s8|s16|s32|s64", "0=1", .scalar = saturate},
    {"cvt sat s64 u64", "0=1", .scalar = saturate},

    {"cvt " ROUND_TO_INTEGER " ftz| sat| " INTEGER " f32", "0=1", .scalar = float_to_integer},
    {"cvt " ROUND_TO_INTEGER " sat| " INTEGER " f16|f64", "0=1", .scalar = float_to_integer},
    {"cvt " ROUND_TO_INTEGER " " NOT_BYTE " bf16", "0=1", .scalar = float_to_integer},
    {"cvt " ROUND " f16|f32|f64 " INTEGER, "0=1", .scalar = integer_to_float},
    {"cvt " ROUND " bf16 " NOT_BYTE, "0=1", .scalar = integer_to_float},
    {"cvt " ROUND " ftz f32 " INTEGER, "0=1", .scalar = integer_to_float},

    {"cvt " ROUND_TO_INTEGER " ftz| sat| f32 f32", "0=1", .scalar = float_to_integral},
    {"cvt " ROUND_TO_INTEGER " sat| f64 f64", "0=1", .scalar = float_to_integral},
    {"cvt " ROUND_TO_INTEGER " sat| f16 f16", "0=1", .scalar = float_to_integral},
    {"cvt " ROUND_TO_INTEGER " bf16 bf16", "0=1", .scalar = float_to_integral},

    {"cvt f32 bf16|f32", "0=1", .compute = pad},
    {"cvt f64 f64", "0=1", .compute = pad},
    {"cvt ftz| sat| f32 f16|f32", "0=1", .scalar = float_to_float},
    {"cvt ftz f32 bf16", "0=1", .scalar = float_to_float},
    {"cvt ftz| sat| f64 f32", "0=1", .scalar = float_to_float},
    {"cvt sat| f64 f16|f64", "0=1", .scalar = float_to_float},
    {"cvt f64 bf16", "0=1", .scalar = float_to_float},
    {"cvt " ROUND " ftz| sat| f32 f64", "0=1", .scalar = float_to_float},
    {"cvt " ROUND " ftz| sat| f16 f32", "0=1", .scalar = float_to_float},
    {"cvt " ROUND " ftz| bf16 f32", "0=1", .scalar = float_to_float},
    {"cvt " ROUND " f16 f64|bf16", "0=1", .scalar = float_to_float},
    {"cvt " ROUND " bf16 f64|f16", "0=1", .scalar = float_to_float},
    {"cvt rn|rz relu| satfinite| f16|bf16 f32", "0=1", .scalar = float_to_float},
    {"cvt rn|rz relu| satfinite| f16x2|bf16x2 f32", "0=11", .scalar = floats_to_pair},
    {"cvt rn satfinite relu| e4m3x2|e5m2x2 f32", "0=11", .scalar = floats_to_pair},
    {"cvt rn satfinite relu| e4m3x2|e5m2x2 f16x2", "0=1", .scalar = float_to_float},
    {"cvt rn relu| f16x2 e4m3x2|e5m2x2", "0=1", .scalar = float_to_float},
    {"cvt rna satfinite| tf32 f32", "0=1", .scalar = float_to_tf32_ties_away},
    {"cvt rn|rz relu| tf32 f32", "0=1", .scalar = float_to_tf32},
    {0},
};
