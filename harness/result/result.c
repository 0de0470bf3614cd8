#include "result/result.h"

const char *const pc_status_names[PC_STATUS_COUNT] = {
    "pass", "fail", "flaky", "crash", "timeout", "known", "fixed", "note", "skip",
};

bool pc_is_failure(pc_status status) {
    return status == PC_FAILED || status == PC_FLAKY || status == PC_CRASH || status == PC_TIMEOUT;
}

bool pc_fails_run(const pc_result *result, bool strict) {
    return pc_is_failure(result->status) || result->status == PC_FIXED ||
           (strict && (result->status == PC_KNOWN || result->short_of_memory));
}
