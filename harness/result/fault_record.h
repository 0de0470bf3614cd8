/* What a worker found, before known issues were applied. A stored result keeps this as its `faults`, so that
 * it can be judged again with other known issues. */
#ifndef PC_RESULT_FAULT_RECORD_H
#define PC_RESULT_FAULT_RECORD_H

#include "result/faults.h"
#include "result/result.h"

typedef struct pc_fault_record {
    pc_status status;
    bool partial;  /* a run would look further into the failure if a known issue covered its case */
    bool redacted; /* some text is not as the worker gave it; only reading sets this */

    /* The first fault, and the rest. */
    char check[16];
    pc_error detail;
    pc_wrong_items wrong;
    pc_faults others;
} pc_fault_record;

/* As JSON without private text. The caller frees it. */
char *pc_print_fault_record(const pc_fault_record *record);

/* False if the result has none, or one that this release cannot read. */
bool pc_read_fault_record(const pc_result *result, pc_fault_record *record);

#endif
