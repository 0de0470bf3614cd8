#include "tests/sim/arithmetic/cases.h"

#include "sim/ptx/arithmetic/real.h"

enum {
    EDGES = 48
};

/* SplitMix64. */
static uint64_t draw(uint64_t *state) {
    uint64_t value = *state += 0x9e3779b97f4a7c15;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

/* Counts of bits, the ends of each width, and numbers at which floats start to round or overflow. */
static uint64_t integer_edge(pc_ptx_number_type type, unsigned number) {
    static const int64_t fixed[EDGES - 4] = {0,
                                             1,
                                             2,
                                             3,
                                             7,
                                             8,
                                             15,
                                             16,
                                             17,
                                             24,
                                             31,
                                             32,
                                             33,
                                             63,
                                             64,
                                             65,
                                             127,
                                             128,
                                             255,
                                             256,
                                             257,
                                             2049,
                                             32767,
                                             32768,
                                             65519,
                                             65520,
                                             65535,
                                             65536,
                                             0x7fffff,
                                             0x800000,
                                             0x1000001,
                                             0x1000003,
                                             INT32_MAX,
                                             0x80000000,
                                             UINT32_MAX,
                                             0x100000000,
                                             0x20000000000001,
                                             -1,
                                             -2,
                                             -3,
                                             -32,
                                             -129,
                                             -32769,
                                             INT32_MIN};
    return number < 4 ? pc_ptx_top_bit(type) - 2 + number : (uint64_t)fixed[number - 4];
}

/* The nearest that the type has, short of infinity. */
static uint64_t power_of_two(pc_ptx_number_type type, int exponent) {
    const int64_t bits = (int64_t)pc_ptx_one(type) + exponent * (int64_t)pc_ptx_least_normal(type);
    const uint64_t highest = pc_ptx_infinity(type) - pc_ptx_least_normal(type);
    return bits < 0 ? 0 : (uint64_t)bits > highest ? highest : (uint64_t)bits;
}

static uint64_t float_edge(pc_ptx_number_type type, unsigned number) {
    const uint64_t normal = pc_ptx_least_normal(type);
    const uint64_t one = pc_ptx_one(type);
    const uint64_t infinity = pc_ptx_infinity(type);
    const uint64_t magnitudes[EDGES / 2] = {0,
                                            1,
                                            normal / 2,
                                            normal - 1,
                                            normal,
                                            normal + 1,
                                            power_of_two(type, -(int)type.fraction_bits - 1),
                                            one - normal,
                                            one - 1,
                                            one,
                                            one + 1,
                                            one + normal / 2,
                                            one + normal + normal / 4,
                                            one + normal + normal / 2,
                                            power_of_two(type, 31) - 1,
                                            power_of_two(type, 31),
                                            power_of_two(type, 32),
                                            power_of_two(type, 63),
                                            power_of_two(type, 64),
                                            infinity - 1,
                                            infinity,
                                            infinity + 1,
                                            infinity + normal / 2,
                                            pc_ptx_canonical_nan(type)};
    return magnitudes[number / 2] | (number % 2 ? pc_ptx_top_bit(type) : 0);
}

static uint64_t edge(pc_ptx_number_type type, unsigned number) {
    return type.kind == PC_PTX_FLOAT_NUMBER ? float_edge(type, number) : integer_edge(type, number);
}

/* Runs of zeros and ones at the low end make ties, and numbers next to them. */
static uint64_t draw_digits(uint64_t *state, unsigned bits) {
    const uint64_t digits = draw(state);
    const uint64_t run = pc_ptx_low_bits(draw(state) % (bits + 1));
    const uint64_t endings[] = {digits, digits & ~run, digits | run, (digits & ~run) | 1};
    return endings[draw(state) % 4] & pc_ptx_low_bits(bits);
}

static uint64_t draw_value(uint64_t *state, pc_ptx_number_type type) {
    const uint64_t kind = draw(state) % 8;
    if (kind < 2) {
        return edge(type, (unsigned)(draw(state) % EDGES));
    }
    if (type.kind != PC_PTX_FLOAT_NUMBER) {
        const uint64_t digits =
            draw_digits(state, kind < 4 ? type.bits : (unsigned)(draw(state) % type.bits));
        return kind == 7 ? -digits : digits;
    }
    if (kind == 2) {
        return draw_digits(state, type.bits);
    }
    /* Near 1, near the ends of the integers, and near the ends of f16 and f32. */
    static const int exponents[] = {-4, -1, 0, 3, 7, 15, 23, 31, 52, 63, -15, -24, 127, -127, -149, 0};
    const int centre = kind < 5 ? 0 : exponents[draw(state) % (sizeof exponents / sizeof *exponents)];
    const uint64_t power = power_of_two(type, centre + (int)(draw(state) % 5) - 2);
    const uint64_t sign = draw(state) & pc_ptx_top_bit(type);
    return sign | power | draw_digits(state, type.fraction_bits);
}

/* The first two sources go through every pair of edge values. All else is drawn at random. */
static void fill(uint64_t *values, const pc_ptx_form *form, unsigned source) {
    const pc_ptx_number_type type = form->sources[source];
    const uint64_t mask = pc_ptx_low_bits(type.bits);
    const unsigned edge_cases = source > 1 ? 0 : form->formula.source_count == 1 ? EDGES : EDGES * EDGES;
    uint64_t state = (uint64_t)source << 32;
    for (unsigned i = 0; i < CASES; i++) {
        uint64_t above = draw(&state);
        if (type.packed) {
            above = above << type.bits | (draw_value(&state, type) & mask);
        }
        const uint64_t value =
            i < edge_cases ? edge(type, source ? i / EDGES : i % EDGES) : draw_value(&state, type);
        values[i] = (value & mask) | (type.bits < 64 ? above << type.bits : 0);
    }
}

const operands *operands_for(const pc_ptx_formula *formula) {
    static operands in;
    for (unsigned source = 0; source < formula->source_count; source++) {
        fill(in.of[source], pc_ptx_form_of(formula), source);
    }
    return &in;
}

void simulate(const pc_ptx_formula *formula, const operands *in, bool in_place, outcomes *out) {
    pc_ptx_lanes registers[PC_PTX_FORMULA_SOURCES + 2] = {0};
    const pc_ptx_lanes *const sources[] = {&registers[0], &registers[1], &registers[2], &registers[3],
                                           &registers[4]};
    pc_ptx_lanes *const first = &registers[in_place ? 0 : PC_PTX_FORMULA_SOURCES];
    pc_ptx_lanes *const results[] = {first, first + 1};
    for (int start = 0; start < CASES; start += PC_PTX_LANES) {
        for (int i = 0; i < formula->source_count; i++) {
            memcpy(registers[i].of, &in->of[i][start], sizeof registers[i].of);
        }
        formula->compute(formula, results, sources);
        for (int i = 0; i < 2; i++) {
            const uint64_t mask = pc_ptx_low_bits(register_bits(formula->result_bits[i]));
            for (int lane = 0; lane < PC_PTX_LANES; lane++) {
                out->of[i][start + lane] = results[i]->of[lane] & mask;
            }
        }
    }
}
