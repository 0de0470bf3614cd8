/* The arithmetic of floats whose results IEEE 754 fixes, but for the bits of a NaN. */
#include "sim/ptx/arithmetic/real.h"

#include <fenv.h>
#include <math.h>

typedef enum operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    MULTIPLY_ADD,
    DIVIDE,
    RECIPROCAL,
    ROOT
} operation;

static inline float single_of(uint64_t bits) {
    const uint32_t narrow = (uint32_t)bits;
    float value;
    memcpy(&value, &narrow, sizeof value);
    return value;
}

static inline uint32_t single_result(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & 0x7fffffff) > 0x7f800000 ? 0x7fffffff : bits;
}

PC_PTX_LOOP(add_singles, single_result(single_of(a) + single_of(b)))
PC_PTX_LOOP(subtract_singles, single_result(single_of(a) - single_of(b)))
PC_PTX_LOOP(multiply_singles, single_result(single_of(a) * single_of(b)))

static double on_host(operation op, double a, double b, double c) {
    switch (op) {
    case ADD:
        return a + b;
    case SUBTRACT:
        return a - b;
    case MULTIPLY:
        return a * b;
    case MULTIPLY_ADD:
        return fma(a, b, c);
    case DIVIDE:
        return a / b;
    case RECIPROCAL:
        return 1 / a;
    default:
        return sqrt(a);
    }
}

/* Volatile keeps the operation between the two changes of mode. */
static double with_rounding(int mode, operation op, double a, double b, double c) {
    const volatile double operands[] = {a, b, c};
    const int before = fegetround();
    fesetround(mode);
    const volatile double result = on_host(op, operands[0], operands[1], operands[2]);
    fesetround(before);
    return result;
}

/* Makes the last bit of an inexact sum odd, so that rounding it again gives what rounding the exact sum
 * would. */
static double sum_to_odd(double a, double b) {
    const double sum = a + b;
    const double part = sum - a;
    const double error = (a - (sum - part)) + (b - part);
    if (error == 0 || !isfinite(sum)) {
        return sum;
    }
    return pc_ptx_double_of((pc_ptx_double_bits(sum) - ((error < 0) != (sum < 0))) | 1);
}

/* An operation on doubles passes on a NaN among its sources. */
static uint64_t nan_of_doubles(const pc_ptx_form *form, const uint64_t *in, bool divides) {
    const int precedence[] = {divides ? 0 : 1, 2, divides ? 1 : 0};
    for (int i = 0; i < 3; i++) {
        if (pc_ptx_is_nan(form->result, in[precedence[i]])) {
            return pc_ptx_real_result(form, pc_ptx_double_of(in[precedence[i]]));
        }
    }
    return 0xfff8000000000000;
}

/* A double has over twice the digits of a narrower type. So it holds a product of two exactly, and rounding a
 * sum, a quotient or a root to nearest first does no harm. Nor does rounding twice in one direction. */
static uint64_t compute(const pc_ptx_form *form, const uint64_t *in, operation op) {
    const double a = pc_ptx_real_source(form, in, 0);
    const double b = form->formula.source_count > 1 ? pc_ptx_real_source(form, in, 1) : 0;
    const double c = form->formula.source_count > 2 ? pc_ptx_real_source(form, in, 2) : 0;
    double result;
    if (pc_ptx_has(form, PC_PTX_TO_ZERO | PC_PTX_DOWN | PC_PTX_UP)) {
        const int outward = pc_ptx_has(form, PC_PTX_UP) ? FE_UPWARD : FE_DOWNWARD;
        result = with_rounding(pc_ptx_has(form, PC_PTX_TO_ZERO) ? FE_TOWARDZERO : outward, op, a, b, c);
    } else if (op == MULTIPLY_ADD && form->result.bits < 64) {
        result = sum_to_odd(a * b, c);
    } else {
        result = on_host(op, a, b, c);
    }
    if (form->result.bits == 64) {
        return isnan(result) ? nan_of_doubles(form, in, op == DIVIDE) : pc_ptx_double_bits(result);
    }
    return pc_ptx_real_result(form, result);
}

static uint64_t add(const pc_ptx_form *form, const uint64_t *in) {
    return compute(form, in, ADD);
}

static uint64_t subtract(const pc_ptx_form *form, const uint64_t *in) {
    return compute(form, in, SUBTRACT);
}

static uint64_t multiply(const pc_ptx_form *form, const uint64_t *in) {
    return compute(form, in, MULTIPLY);
}

static uint64_t multiply_add(const pc_ptx_form *form, const uint64_t *in) {
    return compute(form, in, MULTIPLY_ADD);
}

static uint64_t divide(const pc_ptx_form *form, const uint64_t *in) {
    return compute(form, in, DIVIDE);
}

static uint64_t reciprocal(const pc_ptx_form *form, const uint64_t *in) {
    return compute(form, in, RECIPROCAL);
}

static uint64_t root(const pc_ptx_form *form, const uint64_t *in) {
    return compute(form, in, ROOT);
}

static uint64_t negate(const pc_ptx_form *form, const uint64_t *in) {
    const double value = pc_ptx_real_source(form, in, 0);
    return pc_ptx_real_result(form, isnan(value) ? value : -value);
}

static uint64_t absolute(const pc_ptx_form *form, const uint64_t *in) {
    const double value = pc_ptx_real_source(form, in, 0);
    return pc_ptx_real_result(form, isnan(value) ? value : fabs(value));
}

static uint64_t copy_sign(const pc_ptx_form *form, const uint64_t *in) {
    return (in[0] & pc_ptx_top_bit(form->result)) | pc_ptx_magnitude(form->result, in[1]);
}

static uint64_t extreme(const pc_ptx_form *form, const uint64_t *in, bool greatest) {
    const pc_ptx_number_type type = form->result;
    const uint64_t sign = pc_ptx_top_bit(type);
    const uint64_t kept = pc_ptx_has(form, PC_PTX_XORSIGN) ? sign - 1 : UINT64_MAX;
    const uint64_t a = pc_ptx_flush(type, form->modifiers, in[0]) & kept;
    const uint64_t b = pc_ptx_flush(type, form->modifiers, in[1]) & kept;
    const int nans = pc_ptx_is_nan(type, a) + pc_ptx_is_nan(type, b);
    if (nans == 2 || (nans && pc_ptx_has(form, PC_PTX_NAN))) {
        return type.bits == 64 ? nan_of_doubles(form, in, false) : pc_ptx_canonical_nan(type);
    }
    const bool a_is_greater = (a | b) & sign ? a < b : a > b;
    const bool takes_a = nans ? pc_ptx_is_nan(type, b) : a_is_greater == greatest;
    return (takes_a ? a : b) | ((in[0] ^ in[1]) & ~kept);
}

static uint64_t minimum(const pc_ptx_form *form, const uint64_t *in) {
    return extreme(form, in, false);
}

static uint64_t maximum(const pc_ptx_form *form, const uint64_t *in) {
    return extreme(form, in, true);
}

#define ROUND "rn|rz|rm|rp"

const pc_ptx_rule pc_ptx_float_rules[] = {
    {"add rn| f32", "0=00", .compute = add_singles},
    {"add " ROUND "| ftz| sat| f32", "0=00", .scalar = add},
    {"add " ROUND "| f64", "0=00", .scalar = add},
    {"add rn| ftz| sat| f16|f16x2", "0=00", .scalar = add},
    {"add rn| bf16|bf16x2", "0=00", .scalar = add},

    {"sub rn| f32", "0=00", .compute = subtract_singles},
    {"sub " ROUND "| ftz| sat| f32", "0=00", .scalar = subtract},
    {"sub " ROUND "| f64", "0=00", .scalar = subtract},
    {"sub rn| ftz| sat| f16|f16x2", "0=00", .scalar = subtract},
    {"sub rn| bf16|bf16x2", "0=00", .scalar = subtract},

    {"mul rn| f32", "0=00", .compute = multiply_singles},
    {"mul " ROUND "| ftz| sat| f32", "0=00", .scalar = multiply},
    {"mul " ROUND "| f64", "0=00", .scalar = multiply},
    {"mul rn| ftz| sat| f16|f16x2", "0=00", .scalar = multiply},
    {"mul rn| bf16|bf16x2", "0=00", .scalar = multiply},

    {"fma|mad " ROUND " ftz| sat| f32", "0=000", .scalar = multiply_add},
    {"fma|mad " ROUND " f64", "0=000", .scalar = multiply_add},
    {"fma rn ftz| sat|relu| f16|f16x2", "0=000", .scalar = multiply_add},
    {"fma rn relu| bf16|bf16x2", "0=000", .scalar = multiply_add},

    {"div " ROUND " ftz| f32", "0=00", .scalar = divide},
    {"div " ROUND " f64", "0=00", .scalar = divide},
    {"rcp " ROUND " ftz| f32", "0=0", .scalar = reciprocal},
    {"rcp " ROUND " f64", "0=0", .scalar = reciprocal},
    {"sqrt " ROUND " ftz| f32", "0=0", .scalar = root},
    {"sqrt " ROUND " f64", "0=0", .scalar = root},

    {"neg ftz| f32|f16|f16x2", "0=0", .scalar = negate},
    {"neg f64|bf16|bf16x2", "0=0", .scalar = negate},
    {"abs ftz| f32|f16|f16x2", "0=0", .scalar = absolute},
    {"abs f64|bf16|bf16x2", "0=0", .scalar = absolute},
    {"copysign f32|f64", "0=00", .scalar = copy_sign, .bitwise = true},

    {"min ftz| NaN| f32|f16|f16x2", "0=00", .scalar = minimum},
    {"min ftz| NaN| xorsign abs f32|f16|f16x2", "0=00", .scalar = minimum},
    {"min NaN| bf16|bf16x2", "0=00", .scalar = minimum},
    {"min NaN| xorsign abs bf16|bf16x2", "0=00", .scalar = minimum},
    {"min f64", "0=00", .scalar = minimum},
    {"max ftz| NaN| f32|f16|f16x2", "0=00", .scalar = maximum},
    {"max ftz| NaN| xorsign abs f32|f16|f16x2", "0=00", .scalar = maximum},
    {"max NaN| bf16|bf16x2", "0=00", .scalar = maximum},
    {"max NaN| xorsign abs bf16|bf16x2", "0=00", .scalar = maximum},
    {"max f64", "0=00", .scalar = maximum},
    {0},
};
