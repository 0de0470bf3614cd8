/* Random cases, drawn from the ops' own tables, so that a new op, parameter or value is among them. */
#ifndef PC_TESTS_PROPERTY_SAMPLE_H
#define PC_TESTS_PROPERTY_SAMPLE_H

#include "ops/common/arithmetic.h"
#include "ops/op.h"
#include "tests/support.h"

typedef struct sample {
    uint64_t seed;
    uint64_t draws;
    uint64_t most_n;
    pc_case named;

    /* Set by solve_sample */
    pc_contract contract;
    pc_shape shape;
    pc_call answer;
} sample;

/* Checks one case of each op for each seed below `seeds`. */
void for_each_sample(uint64_t seeds, uint64_t most_n, void (*check)(sample *self));

/* The same, with each case's input made, and its answer under a random contract. */
void for_each_solved(uint64_t seeds, uint64_t most_n, void (*check)(sample *self));

/* The same, for the ops among these pc_op_code bits. */
void for_each_solved_of(uint32_t ops, uint64_t seeds, uint64_t most_n, void (*check)(sample *self));

/* for_each_sample frees a sample that its `check` solves. */
void solve_sample(sample *self);
void free_sample(const sample *self);

uint64_t below(sample *self, uint64_t limit);

/* A copy of the case in which the parameter has a random value, if that makes a valid case. */
pc_case vary(sample *self, const pc_parameter *parameter);

/* The value of the parameter with this name, or all zeros if the op has none. */
pc_value value_named(const sample *self, const char *name);

size_t parameter_count(const pc_grammar *grammar);

/* The number that an item of up to 64 bits stands for, found without the references' arithmetic. */
long double number_of(pc_type type, pc_bits item);
long double number_at(const void *array, pc_type type, uint64_t index);

/* Ends the test, with the seed and the case, unless the property holds. */
#define HOLDS(self, property) ((property) ? (void)0 : fail_sample(self, __FILE__, __LINE__, #property))
_Noreturn void fail_sample(const sample *self, const char *file, int32_t line, const char *property);

#endif
