/* Reads and writes whole files. */
#ifndef PC_BASE_FILE_H
#define PC_BASE_FILE_H

#include "base/error.h"
#include "base/written.h"

#include <stdint.h>
#include <stdio.h>

/* A file that replaces its old self only once it is written in full. */
typedef struct pc_draft {
    FILE *stream;
    char *folder;
    char *name;
    char *draft_path;
    bool listed; /* it is to be entered among the files that primcheck wrote */
} pc_draft;

/* Refuses to replace a file that the user made or edited. */
bool pc_draft_open(pc_draft *draft, const char *folder, const char *name, pc_error *error);

/* For a caller that has itself seen to whatever the old file holds. */
bool pc_draft_open_over(pc_draft *draft, const char *folder, const char *name, pc_error *error);

/* Puts the file in place, unless any write to it failed. Either way the draft is closed. */
bool pc_draft_commit(pc_draft *draft, pc_error *error);
void pc_draft_discard(pc_draft *draft);

/* Through a draft, under the same name. */
bool pc_copy_file(const char *from, const char *to, const char *name, pc_error *error);

/* Whether both paths lead to one file or folder. */
bool pc_is_same_file(const char *a, const char *b);

/* Of a regular file's bytes; that of no bytes for anything else, or if it cannot be read. */
uint64_t pc_hash_file(const char *path);

typedef struct pc_contents {
    char *text; /* with a zero byte after it */
    size_t bytes;
    uint64_t hash; /* as pc_hash_file gives it */
} pc_contents;

/* Reads a whole file or pipe. Free the text whether or not that worked. */
bool pc_read_contents(pc_contents *contents, const char *path, size_t most_mib, pc_error *error);

/* Makes a folder and its parents, where they are missing. */
bool pc_make_folder(const char *path, pc_error *error);

/* Removes a folder with all that it holds, and follows no link. */
void pc_remove_folder(const char *path);

#endif
