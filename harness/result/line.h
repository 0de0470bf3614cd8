/* A result as a line of results.jsonl has it. */
#ifndef PC_RESULT_LINE_H
#define PC_RESULT_LINE_H

#include "base/error.h"
#include "result/result.h"

#include <jansson.h>

json_t *pc_result_to_json(const pc_result *result);

/* The result borrows its text from the line. */
bool pc_result_from_json(json_t *line, pc_result *result, pc_error *error);

#endif
