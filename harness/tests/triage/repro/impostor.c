/* Subjects under vendors' names, so that the command can be tested without a toolkit. Their texts try to get
 * out of comments and shell lines. */
#include "primcheck/module.h"

#include <signal.h>

#define HOSTILE                                                                                              \
    "*/ \"$(touch escaped)\" '`touch escaped`'\\\n#error escaped ?\?/\ntouch escaped\r#error escaped \\ "

static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->float_order = PC_LESS_ORDER;
    if (call->key == PC_U64) {
        raise(SIGKILL);
    }
    return call->key == PC_U8 ? "no bytes" : NULL;
}

static const char *run(const pc_call *call) {
    return call->n == 0 ? NULL : HOSTILE;
}

PC_SUBJECT("cub/radix", PC_SORT, HOSTILE, "9.8.7 " HOSTILE, accept, NULL, run);
PC_SUBJECT("rocprim/radix", PC_SORT, "rocPRIM", "9.8.7", accept, NULL, run);
PC_SUBJECT("acme/sort", PC_SORT, HOSTILE, HOSTILE, accept, NULL, run);
PC_MODULE(BACKEND, 0, HOSTILE, "-G -DA=$(touch${IFS}escaped)'x -std=c++17 " HOSTILE, NULL)
