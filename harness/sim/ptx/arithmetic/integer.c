/* Sums, products, quotients and extremes of integers. */
#include "sim/ptx/arithmetic/form.h"

PC_PTX_LOOP(add, a + b)
PC_PTX_LOOP(subtract, a - b)
PC_PTX_LOOP(negate, -a)
PC_PTX_LOOP(multiply_narrow, (uint64_t)(uint32_t)a *(uint32_t)b)
PC_PTX_LOOP(multiply_add_narrow, (uint64_t)(uint32_t)a *(uint32_t)b + c)
PC_PTX_LOOP(multiply, pc_ptx_extend(type, a) * pc_ptx_extend(type, b))
PC_PTX_LOOP(multiply_add, pc_ptx_extend(type, a) * pc_ptx_extend(type, b) + c)
PC_PTX_LOOP(minimum, pc_ptx_rank(type, a) < pc_ptx_rank(type, b) ? a : b)
PC_PTX_LOOP(maximum, pc_ptx_rank(type, a) > pc_ptx_rank(type, b) ? a : b)

static __int128 value(const pc_ptx_form *form, const uint64_t *in, int source) {
    return pc_ptx_integer_value(form->sources[source], in[source]);
}

static uint64_t finish(const pc_ptx_form *form, __int128 exact) {
    if (pc_ptx_has(form, PC_PTX_RELU) && exact < 0) {
        return 0;
    }
    return pc_ptx_has(form, PC_PTX_SAT) ? pc_ptx_saturate(form->result, exact) : (uint64_t)exact;
}

/* A source that a form lacks is 0. */
static uint64_t sum(const pc_ptx_form *form, const uint64_t *in) {
    return finish(form, value(form, in, 0) + value(form, in, 1)) + in[2];
}

static uint64_t difference(const pc_ptx_form *form, const uint64_t *in) {
    return finish(form, value(form, in, 0) - value(form, in, 1));
}

static uint64_t lesser(const pc_ptx_form *form, const uint64_t *in) {
    return finish(form, value(form, in, value(form, in, 0) < value(form, in, 1) ? 0 : 1));
}

static uint64_t greater(const pc_ptx_form *form, const uint64_t *in) {
    return finish(form, value(form, in, value(form, in, 0) > value(form, in, 1) ? 0 : 1));
}

static uint64_t distance(const pc_ptx_form *form, const uint64_t *in) {
    return (value(form, in, 0) < value(form, in, 1) ? in[1] - in[0] : in[0] - in[1]) + in[2];
}

static uint64_t upper_product(pc_ptx_number_type type, uint64_t a, uint64_t b) {
    const unsigned __int128 product =
        (unsigned __int128)pc_ptx_integer_value(type, a) * (unsigned __int128)pc_ptx_integer_value(type, b);
    return (uint64_t)(product >> type.bits);
}

static uint64_t multiply_high(const pc_ptx_form *form, const uint64_t *in) {
    const uint64_t upper = upper_product(form->result, in[0], in[1]);
    return finish(form, pc_ptx_integer_value(form->result, upper) + value(form, in, 2));
}

static uint64_t multiply_24(const pc_ptx_form *form, const uint64_t *in) {
    const pc_ptx_number_type factor = {.kind = form->result.kind, .bits = 24};
    const int64_t product = (int64_t)(pc_ptx_extend(factor, in[0]) * pc_ptx_extend(factor, in[1]));
    return finish(form, (pc_ptx_has(form, PC_PTX_HI) ? product >> 16 : product) + value(form, in, 2));
}

/* PTX leaves a division by zero to the machine, which sets every bit. */
static uint64_t quotient(const pc_ptx_form *form, const uint64_t *in) {
    return in[1] ? (uint64_t)(value(form, in, 0) / value(form, in, 1)) : UINT64_MAX;
}

static uint64_t remainder_of(const pc_ptx_form *form, const uint64_t *in) {
    return in[1] ? (uint64_t)(value(form, in, 0) % value(form, in, 1)) : UINT64_MAX;
}

static uint64_t dot_product(const pc_ptx_form *form, const uint64_t *in, uint32_t terms) {
    const pc_ptx_number_type left = {.kind = form->sources[0].kind, .bits = 32 / terms};
    const pc_ptx_number_type right = {.kind = form->sources[1].kind, .bits = 8};
    const uint64_t bytes = pc_ptx_has(form, PC_PTX_HI) ? in[1] >> 16 : in[1];
    uint64_t total = in[2];
    for (uint32_t i = 0; i < terms; i++) {
        total += pc_ptx_extend(left, in[0] >> i * left.bits) * pc_ptx_extend(right, bytes >> i * 8);
    }
    return total;
}

static uint64_t dot_product_of_2(const pc_ptx_form *form, const uint64_t *in) {
    return dot_product(form, in, 2);
}

static uint64_t dot_product_of_4(const pc_ptx_form *form, const uint64_t *in) {
    return dot_product(form, in, 4);
}

static uint64_t part_distances(const pc_ptx_form *form, const uint64_t *in, uint32_t bits) {
    const pc_ptx_number_type part = {.kind = form->result.kind, .bits = bits};
    const bool sums = pc_ptx_has(form, PC_PTX_ADD);
    uint64_t result = sums ? in[2] : 0;
    for (uint32_t shift = 0; shift < 32; shift += bits) {
        const int64_t gap =
            (int64_t)(pc_ptx_extend(part, in[0] >> shift) - pc_ptx_extend(part, in[1] >> shift));
        result += (uint64_t)(gap < 0 ? -gap : gap) << (sums ? 0 : shift);
    }
    return result;
}

static uint64_t distances_of_2(const pc_ptx_form *form, const uint64_t *in) {
    return part_distances(form, in, 16);
}

static uint64_t distances_of_4(const pc_ptx_form *form, const uint64_t *in) {
    return part_distances(form, in, 8);
}

/* The GPU subtracts by adding the complement and 1, so a subtraction's carry is set when it does not borrow.
 * That shows only where a chain mixes sums and differences. */
static void add_in_chain(const pc_ptx_formula *formula, pc_ptx_lanes *const *results,
                         const pc_ptx_lanes *const *sources, bool subtracts) {
    const pc_ptx_form *form = pc_ptx_form_of(formula);
    const pc_ptx_number_type type = form->result;
    const uint64_t mask = pc_ptx_low_bits(type.bits);
    const int terms = formula->source_count - formula->reads_carry;
    for (int lane = 0; lane < PC_PTX_LANES; lane++) {
        uint64_t left = pc_ptx_extend(type, sources[0]->of[lane]);
        if (terms == 3) {
            const uint64_t factor = pc_ptx_extend(type, sources[1]->of[lane]);
            left = pc_ptx_has(form, PC_PTX_HI) ? upper_product(type, left, factor) : left * factor;
        }
        const uint64_t right = sources[terms - 1]->of[lane];
        const uint64_t carry = formula->reads_carry ? sources[terms]->of[lane] & 1 : subtracts;
        const unsigned __int128 total =
            (unsigned __int128)(left & mask) + ((subtracts ? ~right : right) & mask) + carry;
        results[0]->of[lane] = (uint64_t)total;
        if (formula->writes_carry) {
            results[1]->of[lane] = (uint64_t)(total >> type.bits);
        }
    }
}

static void add_carrying(const pc_ptx_formula *formula, pc_ptx_lanes *const *results,
                         const pc_ptx_lanes *const *sources) {
    add_in_chain(formula, results, sources, false);
}

static void subtract_carrying(const pc_ptx_formula *formula, pc_ptx_lanes *const *results,
                              const pc_ptx_lanes *const *sources) {
    add_in_chain(formula, results, sources, true);
}

#define NARROW "u16|s16|u32|s32"
#define ANY NARROW "|u64|s64"
#define WORDS "u32|s32|u64|s64"

const pc_ptx_rule pc_ptx_integer_rules[] = {
    {"add " ANY, "0=00", add, .bitwise = true},
    {"sub " ANY, "0=00", subtract, .bitwise = true},
    {"neg s16|s32|s64", "0=0", negate, .bitwise = true},
    {"abs s16|s32|s64", "0=0", .scalar = distance},
    {"add u16x2|s16x2", "0=00", .scalar = sum, .bitwise = true},
    {"add sat s32", "0=00", .scalar = sum},
    {"sub sat s32", "0=00", .scalar = difference},
    {"sad " ANY, "0=000", .scalar = distance},

    {"min " ANY, "0=00", .compute = minimum},
    {"max " ANY, "0=00", .compute = maximum},
    {"min u16x2|s16x2", "0=00", .scalar = lesser},
    {"max u16x2|s16x2", "0=00", .scalar = greater},
    {"min relu s16x2|s32", "0=00", .scalar = lesser},
    {"max relu s16x2|s32", "0=00", .scalar = greater},

    {"mul lo " NARROW, "0=00", multiply_narrow, .bitwise = true},
    {"mad lo " NARROW, "0=000", multiply_add_narrow, .bitwise = true},
    {"mul lo u64|s64", "0=00", multiply, .bitwise = true},
    {"mad lo u64|s64", "0=000", multiply_add, .bitwise = true},
    {"mul wide " NARROW, "w=00", multiply, .bitwise = true},
    {"mad wide " NARROW, "w=00w", multiply_add, .bitwise = true},
    {"mul hi " ANY, "0=00", .scalar = multiply_high},
    {"mad hi " ANY, "0=000", .scalar = multiply_high},
    {"mad hi sat s32", "0=000", .scalar = multiply_high},
    {"mul24 lo|hi u32|s32", "0=00", .scalar = multiply_24},
    {"mad24 lo|hi u32|s32", "0=000", .scalar = multiply_24},
    {"mad24 hi sat s32", "0=000", .scalar = multiply_24},
    {"dp2a lo|hi u32|s32 u32|s32", "u=01u", .scalar = dot_product_of_2},
    {"dp4a u32|s32 u32|s32", "u=01u", .scalar = dot_product_of_4},
    {"div " ANY, "0=00", .scalar = quotient},
    {"rem " ANY, "0=00", .scalar = remainder_of},

    {"add cc " WORDS, "0c=00", add_carrying, .bitwise = true},
    {"addc " WORDS, "0=00c", add_carrying, .bitwise = true},
    {"addc cc " WORDS, "0c=00c", add_carrying, .bitwise = true},
    {"sub cc " WORDS, "0c=00", subtract_carrying, .bitwise = true},
    {"subc " WORDS, "0=00c", subtract_carrying, .bitwise = true},
    {"subc cc " WORDS, "0c=00c", subtract_carrying, .bitwise = true},
    {"mad lo|hi cc " WORDS, "0c=000", .compute = add_carrying},
    {"madc lo|hi " WORDS, "0=000c", .compute = add_carrying},
    {"madc lo|hi cc " WORDS, "0c=000c", .compute = add_carrying},

    {"vadd u32 u32 u32 add", "0=120", .scalar = sum, .bitwise = true},
    {"vabsdiff2 u32 u32 u32 add|", "0=120", .scalar = distances_of_2},
    {"vabsdiff4 u32 u32 u32 add|", "0=120", .scalar = distances_of_4},
    {"vabsdiff2 s32 s32 s32 add|", "0=120", .scalar = distances_of_2},
    {"vabsdiff4 s32 s32 s32 add|", "0=120", .scalar = distances_of_4},
    {0},
};
