/* Cases with input=@FILE: the arrays that a user gives, in a file or a folder. docs/cases.md has the rules.
 */
#ifndef PC_OPS_COMMON_GIVEN_H
#define PC_OPS_COMMON_GIVEN_H

#include "ops/common/op.h"

/* Reads and checks the case's data, and keeps it for this process and its workers. True for a case that has
 * no file. No other thread may run. */
bool pc_open_file(const pc_case *named, pc_error *error);

/* Whether these inputs, which need be in no file yet, have one right answer under any contract. Their
 * segments and indices must be in range. */
bool pc_check_inputs(const pc_op *op, const pc_call *inputs, pc_error *error);

/* False if arrays that are written into the folder, under the names that `dump` gives, could replace a file
 * that the case reads. They may hold only its first items. */
bool pc_spares_input(const pc_case *named, const char *folder, pc_error *error);

/* The rest is for ops/. */

bool pc_take_n_from_file(pc_case *self, pc_error *error);

/* Notes the file in the shape, and gives the array its items if the file has them. */
void pc_attach_given(pc_shape *shape, const pc_case *from, pc_array *array);

/* How many items the case's file has for the input at this offset in pc_call, if it has a file with that
 * array. */
uint64_t pc_given_length(const pc_case *from, size_t slot, uint64_t otherwise);

/* False if the file lists no segments. */
bool pc_given_segments(const pc_case *from, pc_segments *segments);

/* Whether pc_fill_given makes this input, in place of its source. */
bool pc_is_given_array(const pc_shape *shape, const pc_array *array);
void pc_fill_given(const pc_shape *shape, const pc_call *inputs);

#endif
