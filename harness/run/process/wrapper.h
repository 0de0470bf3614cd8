/* Reads what a tool that workers run under, such as compute-sanitizer, has to say.
 *
 * Its output and the worker's go to one file in memory. The worker reads on from where it left off after each
 * execution. When the tool has ended, the supervisor reads the rest, and any log that the tool wrote instead.
 */
#ifndef PC_RUN_PROCESS_WRAPPER_H
#define PC_RUN_PROCESS_WRAPPER_H

#include "run/process/process.h"

/* Whether there is text from `*offset` on. If so it waits until no more comes, takes as much as fits, and
 * moves the offset to the end. */
bool pc_take_output(int file, _Atomic off_t *offset, pc_error *text);

/* Whether the tool has printed anything during an execution of this worker. */
bool pc_wrapper_has_printed(const pc_process *process);

/* What a tool said after its worker's last execution. */
typedef struct pc_tool_report {
    bool faulted;   /* it ended badly, or a summary counts findings, as "ERROR SUMMARY: 2 errors" does */
    bool cleared;   /* a summary counts 0 errors */
    uint64_t count; /* the sum of the summaries' numbers */
    uint64_t lines; /* that may be findings, which matters for a tool that prints no summary */
    pc_error text;  /* their start, and the summaries */
} pc_tool_report;

/* For a worker that has ended. `how` is what pc_process_end said. */
void pc_read_tool_report(const pc_process *process, pc_ending ending, const pc_error *how,
                         pc_tool_report *report);

#endif
