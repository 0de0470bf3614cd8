/* Writes files so that a kill or a full disk never leaves half of one, and makes and removes folders. */
#ifndef PC_BASE_FILE_H
#define PC_BASE_FILE_H

#include "base/contents.h"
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

/* Replaces any file. The caller must have made sure that nothing of the user's is lost. */
bool pc_draft_open_over(pc_draft *draft, const char *folder, const char *name, pc_error *error);

/* Puts the file in place, unless any write to it failed. Either way the draft is closed. */
bool pc_draft_commit(pc_draft *draft, pc_error *error);
void pc_draft_discard(pc_draft *draft);

/* Copies the file `name` from one folder to another, through a draft. */
bool pc_copy_file(const char *from, const char *to, const char *name, pc_error *error);

/* Whether both paths lead to one file or folder. */
bool pc_is_same_file(const char *a, const char *b);

/* Makes a folder and its parents, where they are missing. */
bool pc_make_folder(const char *path, pc_error *error);

/* Removes a folder with all that it holds, and follows no link. */
void pc_remove_folder(const char *path);

#endif
