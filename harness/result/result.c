#include "result/result.h"

#include <string.h>

const char *const pc_status_names[PC_STATUS_COUNT] = {
    "pass", "fail", "flaky", "crash", "timeout", "known", "fixed", "note", "skip",
};

const char pc_incident_suffix[] = " cases on the device at the time, and none does it alone";

bool pc_parse_status(const char *name, pc_status *status, pc_error *error) {
    *status = 0;
    while (*status < PC_STATUS_COUNT && strcmp(name, pc_status_names[*status]) != 0) {
        ++*status;
    }
    if (*status >= PC_STATUS_COUNT) {
        return PC_FAIL(error, "unknown status '%s'", name);
    }
    return true;
}

uint32_t pc_failed_checks(const pc_result *result) {
    return pc_check_bit(pc_check_named(result->check)) | result->other_checks;
}

bool pc_is_failure(pc_status status) {
    return status == PC_FAILED || status == PC_FLAKY || status == PC_CRASH || status == PC_TIMEOUT;
}

bool pc_is_fault(pc_status status) {
    return pc_is_failure(status) || status == PC_KNOWN;
}

bool pc_fails_run(const pc_result *result, bool strict) {
    return pc_is_failure(result->status) || result->status == PC_FIXED ||
           (strict && (result->status == PC_KNOWN || result->short_of_memory));
}
