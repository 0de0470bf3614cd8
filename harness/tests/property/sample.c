#include "tests/property/sample.h"
#include "ops/op.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Some values are valid only after another parameter has changed. */
enum {
    PASSES = 3
};

uint64_t below(sample *self, uint64_t limit) {
    return pc_random_below((pc_random){self->seed, PC_RANDOM_KEYS}, self->draws++, 0, limit);
}

/* Small numbers, and the ends of the range, are as likely as large ones. */
static pc_number draw_number(sample *self, pc_number lowest, pc_number highest) {
    const uint64_t kind = below(self, 16);
    if (kind < 2) {
        return kind == 0 ? lowest : highest;
    }
    const uint64_t mask = (uint64_t)pc_ones(1 + (uint32_t)below(self, kind < 9 ? 6 : 64));
    const pc_number size = (below(self, UINT64_MAX) & mask) % (highest + 1);
    const pc_number number = lowest < 0 && below(self, 2) == 0 ? -size : size;
    return number < lowest ? lowest : number;
}

static pc_value draw_value(sample *self, const pc_choice *choice, pc_case *into) {
    pc_value value = pc_value_of(choice);
    if (choice->form == PC_LENGTHS) {
        value.number = draw_number(self, 1, PC_MOST_LENGTHS);
        for (uint32_t i = 0; i < value.number; i++) {
            into->lengths[i] = (uint32_t)draw_number(self, choice->lowest, choice->highest);
        }
        into->lengths[below(self, (uint64_t)value.number)] |= 1;
    } else if (choice->form == PC_WINDOW) {
        value.upper = (uint32_t)draw_number(self, choice->lowest, choice->highest);
        value.number = draw_number(self, choice->lowest, value.upper);
    } else if (choice->form != PC_WORD) {
        value.number = draw_number(self, choice->lowest, choice->highest);
    }
    return value;
}

/* Other parameters than n can make an array long. */
static bool is_small(const pc_case *named) {
    pc_shape shape;
    pc_shape_of(named, &shape);
    return shape.call.bins + shape.call.query_count <= 4 * shape.call.n + 1000;
}

pc_case vary(sample *self, const pc_parameter *parameter) {
    size_t choice_count = 0;
    while (parameter->choices[choice_count].name != NULL) {
        choice_count++;
    }
    pc_case varied = self->named;
    pc_case_put(&varied, parameter,
                draw_value(self, &parameter->choices[below(self, choice_count)], &varied));
    varied.n.number %= self->most_n + 1;
    return varied.grammar->settle(&varied, NULL) && is_small(&varied) ? varied : self->named;
}

pc_value value_named(const sample *self, const char *name) {
    const pc_parameter *parameter = NULL;
    if (!pc_find_parameter(self->named.grammar, name, &parameter, NULL)) {
        return (pc_value){0};
    }
    return pc_case_get(&self->named, parameter);
}

size_t parameter_count(const pc_grammar *grammar) {
    size_t count = 0;
    while (grammar->parameters[count] != NULL) {
        count++;
    }
    return count;
}

static void draw_case(sample *self, const pc_grammar *grammar) {
    pc_case_init(&self->named, grammar);
    for (size_t turn = 0; turn < PASSES * parameter_count(grammar); turn++) {
        const pc_parameter *parameter = grammar->parameters[turn % parameter_count(grammar)];
        if (parameter->required || below(self, 2) == 0) {
            self->named = vary(self, parameter);
        }
    }
}

static void draw_contract(sample *self) {
    pc_contract *contract = &self->contract;
    static const pc_float_order orders[] = {PC_RADIX_ORDER, PC_TOTAL_ORDER, PC_NANS_HIGHEST, PC_NANS_LAST};
    contract->float_order = orders[below(self, PC_COUNT(orders))];
    contract->accumulator = below(self, 2) == 0 ? PC_NONE : PC_U8 + (pc_type)below(self, PC_I64);
    contract->partition_order = (pc_partition_order)below(self, PC_ANY_ORDER + 1);
    contract->unstable = below(self, 2) == 0;
    contract->starts_from_infinity = below(self, 2) == 0;
    contract->empty_index = (int64_t)below(self, 3) - 1;
    contract->includes_upper_edge = below(self, 2) == 0;
}

void solve_sample(sample *self) {
    pc_call inputs;
    pc_shape_of(&self->named, &self->shape);
    pc_make_inputs(&self->shape, &inputs);
    pc_make_answer(&self->shape, &inputs, &self->contract, &self->answer);
}

void free_sample(const sample *self) {
    pc_free_outputs(&self->shape, &self->answer);
    pc_free_inputs(&self->shape, &self->answer);
}

static void visit_samples(uint32_t ops, uint64_t seeds, uint64_t most_n, bool solved,
                          void (*check)(sample *self)) {
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        if (!pc_op_is_among(*grammar, &ops)) {
            continue;
        }
        for (uint64_t seed = 0; seed < seeds; seed++) {
            sample self = {.seed = seed, .draws = (uint64_t)pc_op_of(*grammar)->code << 32, .most_n = most_n};
            draw_case(&self, *grammar);
            if (solved) {
                draw_contract(&self);
                solve_sample(&self);
            }
            check(&self);
            free_sample(&self);
        }
    }
}

void for_each_sample(uint64_t seeds, uint64_t most_n, void (*check)(sample *self)) {
    visit_samples(UINT32_MAX, seeds, most_n, false, check);
}

void for_each_solved(uint64_t seeds, uint64_t most_n, void (*check)(sample *self)) {
    visit_samples(UINT32_MAX, seeds, most_n, true, check);
}

void for_each_solved_of(uint32_t ops, uint64_t seeds, uint64_t most_n, void (*check)(sample *self)) {
    visit_samples(ops, seeds, most_n, true, check);
}

static long double half_float(uint32_t bits) {
    const int32_t exponent = (int32_t)(bits >> 10 & 31);
    const uint32_t fraction = bits & 1023;
    const long double size = exponent == 31  ? (fraction != 0 ? NAN : INFINITY)
                             : exponent == 0 ? ldexpl(fraction, -24)
                                             : ldexpl(1024 + fraction, exponent - 25);
    return bits >> 15 != 0 ? -size : size;
}

long double number_of(pc_type type, pc_bits item) {
    const union {
        uint64_t bits;
        float f32;
        double f64;
    } seen = {(uint64_t)item << (type == PC_BF16 ? 16 : 0)};
    const uint32_t width = pc_encoding_of(type).width;
    switch (type) {
    case PC_F16:
        return half_float((uint32_t)item);
    case PC_BF16:
    case PC_F32:
        return seen.f32;
    case PC_F64:
        return seen.f64;
    default:
        return seen.bits - (pc_type_is_signed(type) && item >> (width - 1) != 0 ? ldexpl(1, (int)width) : 0);
    }
}

long double number_at(const void *array, pc_type type, uint64_t index) {
    return number_of(type, pc_get(array, type, index));
}

_Noreturn void fail_sample(const sample *self, const char *file, int32_t line, const char *property) {
    pc_name name;
    pc_case_print(&self->named, &name);
    cr_assert_fail("seed %" PRIu64 ", case %s\n%s:%" PRId32 ": %s", self->seed, name.text, file, line,
                   property);
    abort();
}
