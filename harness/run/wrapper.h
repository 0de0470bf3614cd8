/* A tool that workers run under, such as compute-sanitizer. What it prints while a subject runs is a finding.
 *
 * Its output and the worker's go to one file in memory. The worker reads on from where it left off after each
 * trial, and the supervisor reads the rest when the worker has ended. */
#ifndef PC_RUN_WRAPPER_H
#define PC_RUN_WRAPPER_H

#include "base/error.h"

#include <sys/types.h>

/* Whether there is text from `*offset` on. If so it waits until no more comes, takes as much as fits, and
 * moves the offset to the end. */
bool pc_take_output(int file, _Atomic off_t *offset, pc_error *text);

/* Whether a tool's last words count a finding, as "ERROR SUMMARY: 2 errors" does. */
bool pc_counts_findings(const char *text);

#endif
