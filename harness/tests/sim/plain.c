/* A plug-in without instrumentation, which does its work on the host. */
#include "primcheck/subject.h"

#include <string.h>

static const char *run(const pc_call *call) {
    memcpy(call->items_out, call->items_in, call->n * sizeof(uint32_t));
    return NULL;
}

PC_SUBJECT(.name = "copy-in-plain-c", .ops = PC_SCAN, .run = run);
