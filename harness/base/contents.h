/* Opens, reads and hashes files that users give, which may turn out to be pipes, devices or far too large. */
#ifndef PC_BASE_CONTENTS_H
#define PC_BASE_CONTENTS_H

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

typedef enum pc_opening {
    PC_OPENED,
    PC_UNREADABLE, /* errno has the cause */
    PC_NOT_REGULAR,
    PC_TOO_LARGE,
} pc_opening;

/* Opens a regular file of at most `most_bytes` for reading. `stream` is NULL unless that worked. */
pc_opening pc_open_regular(const char *path, uint64_t most_bytes, FILE **stream);

/* Opens a file or a pipe for reading, and waits only a few seconds for a pipe's writer. Gives NULL, with
 * errno set, if it cannot. */
FILE *pc_open_file_or_pipe(const char *path);

/* The hash of a regular file's bytes. Anything else, or a file that cannot be read, hashes as an empty file.
 */
uint64_t pc_hash_file(const char *path);

typedef struct pc_contents {
    char *text; /* with a zero byte after it */
    size_t bytes;
    uint64_t hash; /* as pc_hash_file gives it */
} pc_contents;

/* Reads a whole file or pipe. Free the text whether or not that worked. */
bool pc_read_contents(pc_contents *contents, const char *path, size_t most_mib, pc_error *error);

#endif
