/* The list of all ops, and questions about it. ops/common/op.h says what an op is. */
#ifndef PC_OPS_OP_H
#define PC_OPS_OP_H

#include "ops/common/op.h"

/* The pc_op_code bits of the ops across ranks. */
uint32_t pc_ops_across_ranks(void);

/* Whether a case's printed name is that of an op across ranks. */
bool pc_is_across_ranks(const char *case_name);

#endif
