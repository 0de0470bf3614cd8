/* From a worker's verdict to the result that is stored. */
#ifndef PC_RUN_RECORD_MAKE_RESULT_H
#define PC_RUN_RECORD_MAKE_RESULT_H

#include "run/record/recorder.h"

/* Applies the known issues too. Returns what the caller frees when it has done with the result. */
char *pc_make_result(const pc_plan *plan, const pc_subject_tally *tally, const json_t *device,
                     const char *case_name, const pc_verdict *verdict, pc_result *result);

#endif
