#ifndef PC_TESTS_SIM_ARITHMETIC_KERNEL_H
#define PC_TESTS_SIM_ARITHMETIC_KERNEL_H

#include <stdio.h>

/* Writes a PTX module with a kernel for each form, from `form0` on in the order of pc_ptx_list_formulas. A
 * kernel takes pointers to `operands` and `outcomes`, and runs in blocks of one wave. Each thread computes
 * one case. */
void write_kernels(FILE *ptx);

#endif
