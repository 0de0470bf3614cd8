/* What the tests in each op's folder share. They hold the op's reference to answers that were worked out from
 * docs/ops.md, and to the op's definition, stated by other means than the reference uses. */
#ifndef PC_TESTS_OPS_OP_TEST_H
#define PC_TESTS_OPS_OP_TEST_H

#include "tests/property/sample.h"

enum {
    MOST_REFERENCE_N = 250,
    REFERENCE_SEEDS = 300
};

/* Makes a test that gives `check` random cases of these ops, each with its answer under a random contract. */
#define DEFINITION(name, ops, check)                                                                         \
    __attribute__((constructor)) static void note_definition(void) {                                         \
        defined_ops |= (ops);                                                                                \
    }                                                                                                        \
    Test(name, each_answer_meets_the_definition) {                                                           \
        for_each_solved_of(ops, REFERENCE_SEEDS, MOST_REFERENCE_N, check);                                   \
    }

/* The pc_op_code bits of the ops that have a DEFINITION. */
extern uint32_t defined_ops;

/* Puts these items in the case's first two inputs, and prints the reference's outputs. `second` may be NULL.
 */
const char *answer(const char *name, pc_contract contract, const void *first, const void *second);

#define EXPECT_ANSWER(name, contract, first, second, expected)                                               \
    do {                                                                                                     \
        const char *got = answer(name, contract, first, second);                                             \
        EXPECT_TEXT(got, expected);                                                                          \
    } while (0)

static const pc_contract strict = {0};

/* Seven keys in four runs: each NaN is a run, and the zeros are one. */
extern const float keys_in_runs[7];

/* Whether two of keys_in are equal by C's ==. */
bool are_equal_keys(const pc_call *call, uint64_t i, uint64_t j);

/* The end of the run of equal keys that begins at `start`. */
uint64_t end_of_run(const pc_call *call, uint64_t start);

/* Where a stable sort of the span puts key i. */
uint64_t place_of(const sample *self, pc_span span, uint64_t i);

/* By ==, but a NaN is the same as any other. */
bool is_same_number(long double a, long double b);

/* These work on the numbers themselves, as C would in that type. */
long double convert(pc_type type, long double number);
long double add(pc_type type, long double a, long double b);
long double limit_of(pc_type type, bool highest, bool finite);

#endif
