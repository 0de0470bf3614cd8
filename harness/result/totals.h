/* A count of results for each status, as run.json has them. */
#ifndef PC_RESULT_TOTALS_H
#define PC_RESULT_TOTALS_H

#include "result/result.h"

#include <jansson.h>

json_t *pc_totals_to_json(const uint64_t *totals);

/* Adds the member `totals` of an object. */
void pc_add_totals(uint64_t *totals, const json_t *object);

#endif
