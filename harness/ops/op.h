/* The list of all ops, and questions about it. ops/common/op.h says what an op is. */
#ifndef PC_OPS_OP_H
#define PC_OPS_OP_H

#include "ops/common/op.h"

/* The grammar of each op, from which pc_op_of gives the op. It ends with NULL. */
extern const pc_grammar *const pc_grammars[];

/* Whether the op is among the pc_op_code bits at `ops`, a uint32_t: a filter for a pc_walk. */
bool pc_op_is_among(const pc_grammar *grammar, const void *ops);

/* The pc_op_code bits of the ops across ranks. */
uint32_t pc_ops_across_ranks(void);

/* Whether a case's printed name is that of an op across ranks. */
bool pc_is_across_ranks(const char *case_name);

#endif
