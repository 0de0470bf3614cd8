/* The instructions that a GPU only approximates, from tables that are not published. These round the true
 * value, which is within the error that PTX allows. */
#include "sim/ptx/arithmetic/real.h"

#include <math.h>

static uint64_t reciprocal(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_real_result(form, 1 / pc_ptx_real_source(form, in, 0));
}

static uint64_t root(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_real_result(form, sqrt(pc_ptx_real_source(form, in, 0)));
}

static uint64_t reciprocal_root(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_real_result(form, 1 / sqrt(pc_ptx_real_source(form, in, 0)));
}

static uint64_t divide(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_real_result(form, pc_ptx_real_source(form, in, 0) / pc_ptx_real_source(form, in, 1));
}

/* It multiplies by a reciprocal, which is flushed if it is subnormal. */
static uint64_t divide_fast(const pc_ptx_form *form, const uint64_t *in) {
    const double divisor = pc_ptx_real_source(form, in, 1);
    if (fabs(divisor) > 0x1p126) {
        return pc_ptx_real_result(form, pc_ptx_real_source(form, in, 0) * copysign(0, divisor));
    }
    return divide(form, in);
}

/* The GPU flushes a subnormal angle, with or without .ftz. */
static uint64_t sine(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_real_result(form, sin(pc_ptx_real_value(form->result, PC_PTX_FTZ, in[0])));
}

static uint64_t cosine(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_real_result(form, cos(pc_ptx_real_source(form, in, 0)));
}

static uint64_t logarithm(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_real_result(form, log2(pc_ptx_real_source(form, in, 0)));
}

static uint64_t power(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_real_result(form, exp2(pc_ptx_real_source(form, in, 0)));
}

static uint64_t hyperbolic_tangent(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_real_result(form, tanh(pc_ptx_real_source(form, in, 0)));
}

/* The coarse forms for f64 read and write only its upper word. */
static const pc_ptx_number_type upper_word = {.kind = PC_PTX_FLOAT_NUMBER, .bits = 32, .fraction_bits = 20};

static double coarse_source(const uint64_t *in) {
    return pc_ptx_double_of(pc_ptx_flush(upper_word, PC_PTX_FTZ, in[0] >> 32) << 32);
}

static uint64_t coarse_reciprocal(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_round_real(upper_word, form->modifiers, 1 / coarse_source(in)) << 32;
}

static uint64_t coarse_reciprocal_root(const pc_ptx_form *form, const uint64_t *in) {
    return pc_ptx_round_real(upper_word, form->modifiers, 1 / sqrt(coarse_source(in))) << 32;
}

const pc_ptx_rule pc_ptx_approximation_rules[] = {
    {"rcp approx ftz| f32", "0=0", .scalar = reciprocal},
    {"rcp approx ftz f64", "0=0", .scalar = coarse_reciprocal},
    {"sqrt approx ftz| f32", "0=0", .scalar = root},
    {"rsqrt approx ftz| f32", "0=0", .scalar = reciprocal_root},
    {"rsqrt approx f64", "0=0", .scalar = reciprocal_root},
    {"rsqrt approx ftz f64", "0=0", .scalar = coarse_reciprocal_root},
    {"div approx ftz| f32", "0=00", .scalar = divide_fast},
    {"div full ftz| f32", "0=00", .scalar = divide},
    {"sin approx ftz| f32", "0=0", .scalar = sine},
    {"cos approx ftz| f32", "0=0", .scalar = cosine},
    {"lg2 approx ftz| f32", "0=0", .scalar = logarithm},
    {"ex2 approx f32|f16|f16x2", "0=0", .scalar = power},
    {"ex2 approx ftz f32|bf16|bf16x2", "0=0", .scalar = power},
    {"tanh approx f32|f16|f16x2|bf16|bf16x2", "0=0", .scalar = hyperbolic_tangent},
    {0},
};
