/* Finds the files that a --wrap tool writes in place of its output, as under --log-file. They are those that
 * its processes hold open for writing, and those that its command names. */
#ifndef PC_RUN_PROCESS_TOOL_LOGS_H
#define PC_RUN_PROCESS_TOOL_LOGS_H

#include "base/error.h"

#include <stdint.h>
#include <sys/stat.h>
#include <sys/types.h>

typedef struct pc_log {
    int file;
    struct stat status;
    off_t bytes;   /* that were there before */
    uint64_t hash; /* of the last of those */
} pc_log;

/* All zeros is none. */
typedef struct pc_logs {
    char *command; /* NULL without a tool */
    pc_log *items;
    size_t count;
} pc_logs;

/* Before the tool starts. */
void pc_watch_named_logs(pc_logs *logs, const char *command);

/* Once its worker is ready. Fails if another worker's tool has the same log, since each may overwrite the
 * findings of the other. */
bool pc_watch_open_logs(pc_logs *logs, pid_t worker, pc_error *error);

/* Once it has ended: those that it wrote. The new text of each starts at `bytes`. */
pc_logs pc_written_logs(const pc_logs *watched);

void pc_logs_free(pc_logs *logs);

#endif
