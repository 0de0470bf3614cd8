/* Makes a case's inputs and the reference's answer in host memory, and digests them. A pc_call holds the
 * arrays. */
#ifndef PC_OPS_COMMON_DATA_H
#define PC_OPS_COMMON_DATA_H

#include "ops/common/op.h"

/* Sets `inputs` to the shape's call, with its inputs made. A case with a file must have passed
 * pc_open_file, here or in the process that started this one, and its shape must not have
 * `file_unread`. */
void pc_make_inputs(const pc_shape *shape, pc_call *inputs);
void pc_free_inputs(const pc_shape *shape, const pc_call *inputs);

/* Sets `answer` to the inputs, which it borrows, and the reference's outputs. Undefined items are zero. */
void pc_make_answer(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract,
                    pc_call *answer);
void pc_free_outputs(const pc_shape *shape, const pc_call *answer);

/* Whether the reference gives the same answer under both. */
bool pc_same_answer(const pc_call *call, const pc_contract *a, const pc_contract *b);

/* The defined items of an output lie in spans. `answer` supplies the counts. */
uint64_t pc_span_count(const pc_shape *shape, const pc_array *array);
pc_span pc_defined_span(const pc_shape *shape, const pc_array *array, const pc_call *answer, uint64_t index);

uint64_t pc_input_digest(const pc_shape *shape, const pc_call *inputs);

/* Of the items of `outputs` that the answer defines and the contract has a subject write. */
uint64_t pc_output_digest(const pc_shape *shape, const pc_contract *contract, const pc_call *answer,
                          const pc_call *outputs);

/* Folds the next array's sum of item digests into a case's digest, which starts at 0. */
uint64_t pc_chain_digest(uint64_t digest, const pc_array *array, uint64_t sum);

typedef struct pc_item_text {
    char text[64];
} pc_item_text;

/* Text that tells any two items apart. */
pc_item_text pc_print_item(pc_type type, pc_bits item);

/* The array's name in files, where inputs sort before outputs: in_keys for keys_in. */
pc_item_text pc_array_label(const pc_array *array);

#endif
