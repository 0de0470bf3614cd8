/* The operands on which each arithmetic instruction is compared with a GPU. They depend only on its types. A
 * change to them needs a new record. */
#ifndef PC_TESTS_SIM_ARITHMETIC_CASES_H
#define PC_TESTS_SIM_ARITHMETIC_CASES_H

#include "sim/ptx/arithmetic/formula.h"

enum {
    CASES = 4096
};

/* The bits above a source's type are random. */
typedef struct operands {
    uint64_t of[PC_PTX_FORMULA_SOURCES][CASES];
} operands;

/* The bits above a result's register are 0, and so is a result that the instruction lacks. */
typedef struct outcomes {
    uint64_t of[2][CASES];
} outcomes;

/* PTX has no registers of 8 bits. */
static inline unsigned register_bits(unsigned bits) {
    return bits == 8 ? 16 : bits;
}

/* They last until the next call. */
const operands *operands_for(const pc_ptx_formula *formula);

/* With `in_place`, the results overwrite the first sources as they are computed. */
void simulate(const pc_ptx_formula *formula, const operands *in, bool in_place, outcomes *out);

#endif
