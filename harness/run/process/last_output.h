/* Passes on what a worker prints, and keeps the end of it for the result of a crash or a timeout. Under a
 * wrapper, wrapper.h reads the output instead. */
#ifndef PC_RUN_PROCESS_LAST_OUTPUT_H
#define PC_RUN_PROCESS_LAST_OUTPUT_H

#include "run/process/verdict_record.h"

/* All zeros is none. */
typedef struct pc_last_output {
    char text[8192];
    size_t length;
    size_t open_line; /* the bytes that have been passed on since the last line break */
} pc_last_output;

/* Copies what waits in the pipe to the standard error. The pipe must not block. */
void pc_pass_output_on(pc_last_output *output, int pipe);

/* The same for the last time. It ends an open line. */
void pc_finish_output(pc_last_output *output, int pipe);

/* Gives the verdict the last lines. If those tell of an uncaught C++ exception, its type and text are added
 * to the detail. */
void pc_keep_last_output(const pc_last_output *output, pc_verdict *death);

#endif
