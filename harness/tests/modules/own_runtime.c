/* A module with its own copy of a runtime, as those for cuda have. The first subject leaves an error behind,
 * and the second asks for it. Both "sort" by a copy. */
#include "primcheck/subject.h"

#include <string.h>

static _Thread_local int last_error;

int cudaGetLastError(void);

int cudaGetLastError(void) {
    const int status = last_error;
    last_error = 0;
    return status;
}

static const char *copy_and_ask(const pc_call *call) {
    memcpy(call->keys_out, call->keys_in, call->n * sizeof(uint32_t));
    return cudaGetLastError() != 0 ? "an earlier error" : NULL;
}

static const char *leave_error(const pc_call *call) {
    const char *problem = copy_and_ask(call);
    last_error = 1;
    return problem;
}

PC_SUBJECT("errors/a-leaves", PC_SORT, NULL, NULL, NULL, NULL, leave_error);
PC_SUBJECT("errors/b-asks", PC_SORT, NULL, NULL, NULL, NULL, copy_and_ask);
