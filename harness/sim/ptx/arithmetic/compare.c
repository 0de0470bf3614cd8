/* Comparisons and tests of integers and floats. */
#include "sim/ptx/arithmetic/real.h"

/* The two functions below give 1 if the sources compare in one of the ways that the form accepts. They have
 * no branches, so that loops over them vectorise. */
static inline uint64_t integers_hold(const pc_ptx_form *form, uint64_t a, uint64_t b) {
    const int64_t left = pc_ptx_rank(form->sources[0], a);
    const int64_t right = pc_ptx_rank(form->sources[0], b);
    return form->mode >> ((uint64_t)(left >= right) + (uint64_t)(left > right)) & 1;
}

static inline int64_t float_rank(const pc_ptx_form *form, uint64_t bits) {
    const pc_ptx_number_type type = form->sources[0];
    const int64_t least = pc_ptx_has(form, PC_PTX_FTZ) ? (int64_t)pc_ptx_least_normal(type) : 0;
    const int64_t magnitude = (int64_t)pc_ptx_magnitude(type, bits);
    const int64_t signs = -(int64_t)(bits >> (type.bits - 1) & 1);
    return ((magnitude & -(int64_t)(magnitude >= least)) ^ signs) - signs;
}

static inline uint64_t floats_hold(const pc_ptx_form *form, uint64_t a, uint64_t b) {
    const pc_ptx_number_type type = form->sources[0];
    const uint64_t infinity = pc_ptx_infinity(type);
    const uint64_t unordered =
        ((infinity - pc_ptx_magnitude(type, a)) | (infinity - pc_ptx_magnitude(type, b))) >> 63;
    const int64_t left = float_rank(form, a);
    const int64_t right = float_rank(form, b);
    return form->mode >> (((uint64_t)(left >= right) + (uint64_t)(left > right)) | unordered * 3) & 1;
}

/* Defines `setp` from the two predicates that it gives, before it combines them with any third source. */
#define COMPARISON(name, first_expression, second_expression)                                                \
    PC_PTX_VECTORISED static void name(const pc_ptx_formula *formula, pc_ptx_lanes *const *results,          \
                                       const pc_ptx_lanes *const *sources) {                                 \
        const pc_ptx_form *form = pc_ptx_form_of(formula);                                                   \
        const uint64_t if_both = pc_ptx_has(form, PC_PTX_AND | PC_PTX_OR);                                   \
        const uint64_t if_one = !pc_ptx_has(form, PC_PTX_AND);                                               \
        const uint64_t has_third = formula->source_count == 3;                                               \
        PC_PTX_INDEPENDENT                                                                                   \
        for (int lane = 0; lane < PC_PTX_LANES; lane++) {                                                    \
            const uint64_t a = sources[0]->of[lane];                                                         \
            const uint64_t b = sources[1]->of[lane];                                                         \
            const uint64_t c = sources[2]->of[lane] & has_third;                                             \
            const uint64_t first = (first_expression);                                                       \
            const uint64_t second = (second_expression);                                                     \
            results[1]->of[lane] = (second & c & if_both) | ((second ^ c) & if_one);                         \
            results[0]->of[lane] = (first & c & if_both) | ((first ^ c) & if_one);                           \
        }                                                                                                    \
    }

COMPARISON(compare_integers, integers_hold(form, a, b), first ^ 1)
COMPARISON(compare_floats, floats_hold(form, a, b), first ^ 1)
COMPARISON(compare_halves, floats_hold(form, a, b), floats_hold(form, a >> 16, b >> 16))

static uint64_t set(const pc_ptx_form *form, const uint64_t *in) {
    const bool floats = form->sources[0].kind == PC_PTX_FLOAT_NUMBER;
    if (!(floats ? floats_hold(form, in[0], in[1]) : integers_hold(form, in[0], in[1]))) {
        return 0;
    }
    return form->result.kind == PC_PTX_FLOAT_NUMBER ? pc_ptx_one(form->result) : UINT64_MAX;
}

static uint64_t select_by_sign(const pc_ptx_form *form, const uint64_t *in) {
    const bool is_float = form->sources[2].kind == PC_PTX_FLOAT_NUMBER;
    return (is_float ? pc_ptx_real_source(form, in, 2) >= 0 : (int64_t)in[2] >= 0) ? in[0] : in[1];
}

/* PTX counts zero as normal. */
static uint64_t test(const pc_ptx_form *form, const uint64_t *in) {
    const pc_ptx_number_type type = form->sources[0];
    const uint64_t magnitude = pc_ptx_magnitude(type, in[0]);
    uint64_t found = magnitude && magnitude < pc_ptx_least_normal(type) ? PC_PTX_SUBNORMAL : PC_PTX_NORMAL;
    if (magnitude >= pc_ptx_infinity(type)) {
        found = pc_ptx_is_nan(type, magnitude) ? PC_PTX_NOT_A_NUMBER : PC_PTX_INFINITE;
    }
    return (form->mode & found) != 0;
}

#define ORDER "eq|ne|lt|le|gt|ge"
#define UNSIGNED_ORDER ORDER "|lo|ls|hi|hs"
#define FLOAT_ORDER ORDER "|equ|neu|ltu|leu|gtu|geu|num|nan"
#define ANY "b16|b32|b64|u16|u32|u64|s16|s32|s64|f32|f64"

const pc_ptx_rule pc_ptx_comparison_rules[] = {
    {"setp eq|ne b16|b32|b64", "pp=00", .compute = compare_integers},
    {"setp " ORDER " s16|s32|s64", "pp=00", .compute = compare_integers},
    {"setp " UNSIGNED_ORDER " u16|u32|u64", "pp=00", .compute = compare_integers},
    {"setp " FLOAT_ORDER " ftz| f32", "pp=00", .compute = compare_floats},
    {"setp " FLOAT_ORDER " f64", "pp=00", .compute = compare_floats},
    {"setp " FLOAT_ORDER " ftz| f16", "p=00", .compute = compare_floats},
    {"setp " FLOAT_ORDER " bf16", "p=00", .compute = compare_floats},
    {"setp " FLOAT_ORDER " ftz| f16x2", "pp=00", .compute = compare_halves},
    {"setp " FLOAT_ORDER " bf16x2", "pp=00", .compute = compare_halves},

    {"setp eq|ne and|or|xor b16|b32|b64", "pp=00p", .compute = compare_integers},
    {"setp " ORDER " and|or|xor s16|s32|s64", "pp=00p", .compute = compare_integers},
    {"setp " UNSIGNED_ORDER " and|or|xor u16|u32|u64", "pp=00p", .compute = compare_integers},
    {"setp " FLOAT_ORDER " and|or|xor ftz| f32", "pp=00p", .compute = compare_floats},
    {"setp " FLOAT_ORDER " and|or|xor f64", "pp=00p", .compute = compare_floats},
    {"setp " FLOAT_ORDER " and|or|xor f16|bf16", "p=00p", .compute = compare_floats},
    {"setp " FLOAT_ORDER " and|or|xor f16x2|bf16x2", "pp=00p", .compute = compare_halves},

    {"set eq|ne u32|s32|f32 b16|b32|b64", "0=11", .scalar = set},
    {"set " ORDER " u32|s32|f32 s16|s32|s64", "0=11", .scalar = set},
    {"set " UNSIGNED_ORDER " u32|s32|f32 u16|u32|u64", "0=11", .scalar = set},
    {"set " FLOAT_ORDER " ftz| u32|s32|f32 f32", "0=11", .scalar = set},
    {"set " FLOAT_ORDER " u32|s32|f32 f64", "0=11", .scalar = set},
    {"set " FLOAT_ORDER " u16|s16|u32|s32|f16 f16", "0=11", .scalar = set},
    {"set " FLOAT_ORDER " u16|s16|u32|s32|bf16 bf16", "0=11", .scalar = set},
    {"set " FLOAT_ORDER " u32|s32|f16x2 f16x2", "0=11", .scalar = set},
    {"set " FLOAT_ORDER " u32|s32|bf16x2 bf16x2", "0=11", .scalar = set},

    {"slct " ANY " s32", "0=001", .scalar = select_by_sign},
    {"slct ftz| " ANY " f32", "0=001", .scalar = select_by_sign},
    {"testp finite|infinite|number|notanumber|normal|subnormal f32|f64", "p=0", .scalar = test},
    {0},
};
