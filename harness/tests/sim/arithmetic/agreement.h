/* What it means for sim to agree with a GPU, and the line that the record keeps for each form: its opcode,
 * and a digest of all its results. An approximate form has a sample of the results themselves. */
#ifndef PC_TESTS_SIM_ARITHMETIC_AGREEMENT_H
#define PC_TESTS_SIM_ARITHMETIC_AGREEMENT_H

#include "tests/sim/arithmetic/cases.h"

#include <stdio.h>

/* Whether one case's results have the same bits, or in an approximate form are within the error that PTX
 * allows. */
bool case_agrees(const char *opcode, const operands *in, const outcomes *sim, const outcomes *gpu,
                 int number);

void write_line(FILE *record, const char *opcode, const outcomes *gpu);

/* `recorded` is what follows the opcode. */
bool line_agrees(const char *opcode, const operands *in, const outcomes *sim, const char *recorded);

#endif
