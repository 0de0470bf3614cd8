/* From a worker's verdict to the result that is stored. */
#ifndef PC_RUN_MAKE_RESULT_H
#define PC_RUN_MAKE_RESULT_H

#include "run/ledger.h"

/* Applies the known issues too. Returns what the caller frees when it has done with the result. */
char *pc_make_result(const pc_plan *plan, const pc_account *account, const json_t *device,
                     const char *case_name, const pc_verdict *verdict, pc_result *result);

#endif
