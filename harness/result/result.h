/* A result says what one subject did with one case on one device. This header also has the statuses that a
 * result can have, and the exit codes that they lead to. */
#ifndef PC_RESULT_RESULT_H
#define PC_RESULT_RESULT_H

#include "base/error.h"
#include "result/checks.h"
#include "result/phases.h"
#include "result/timing.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum pc_status {
    PC_PASS,
    PC_FAILED,
    PC_FLAKY,
    PC_CRASH,
    PC_TIMEOUT,
    PC_KNOWN,
    PC_FIXED,
    PC_NOTE,
    PC_SKIP,
    PC_STATUS_COUNT,
} pc_status;

typedef enum pc_exit {
    PC_EXIT_PASSED = 0,
    PC_EXIT_FAILED = 1,
    PC_EXIT_USAGE = 2,
    PC_EXIT_BROKEN = 3,
    PC_EXIT_NO_DEVICE = 77,
} pc_exit;

extern const char *const pc_status_names[PC_STATUS_COUNT];

/* Ends the detail of a suspect in an incident. Release 0.1 marked one in no other way. */
extern const char pc_incident_suffix[];

bool pc_parse_status(const char *name, pc_status *status, pc_error *error);

/* A result does not own its texts. `check` and `detail` are empty where they do not apply. `check` is a name
 * and not a pc_check, since a stored result may have one that this release does not know. */
typedef struct pc_result {
    const char *subject;
    const char *case_name;
    const char *backend;
    uint32_t device;
    pc_status status;
    const char *check;
    uint32_t other_checks; /* that failed too, as pc_check_bit gives them */
    const char *detail;
    bool has_digest;
    uint64_t digest;
    bool short_of_memory; /* the reason for a skip */
    bool would_fit;       /* that memory was short only at the time: the device and the host have enough */
    bool cannot_run;   /* the reason for a skip: the subject cannot run at all in the way that was chosen */
    bool intermittent; /* its known issue comes and goes */
    uint32_t repeats;  /* how many it takes to reach the first failure, if more than one */
    uint32_t failures; /* among those repeats, if they were counted; no file keeps it */
    bool has_file;     /* the input is a user's file */
    uint64_t file_digest;

    /* Where the wrong items lie. The output's `map_items` are cut into up to 64 equal stretches, and each has
     * a hexadecimal digit: 0 if none of it is wrong, f if all is. NULL if that is not known. */
    const char *map;
    uint64_t map_items;

    /* Results with the same number, other than 0, are the suspects for one death of a worker that none of
     * them explains. */
    uint64_t incident;
    const char *output;  /* the last that its worker printed before it died; NULL for nothing */
    const char *faults;  /* as JSON, for result/fault_record.h; NULL for none */
    const char *sources; /* the lines around its findings, as JSON; NULL for none */

    /* How long it took to check. Files keep only the sums, so that results.jsonl is the same in each run. */
    double seconds;

    pc_phases phases; /* medians over the repeats */
    pc_timing timing;
} pc_result;

/* `check` and `other_checks` in one set. */
uint32_t pc_failed_checks(const pc_result *result);

/* Whether a check failed, the worker died or the time ran out, and no known issue expected it. */
bool pc_is_failure(pc_status status);

/* The same, whether or not a known issue expected it. */
bool pc_is_fault(pc_status status);

bool pc_fails_run(const pc_result *result, bool strict);

#endif
