/* A doubt is a fault that a run has seen but not yet stored as a result, such as a crash whose case is still
 * being searched for. Doubts are written to a file in the result folder, which survives a kill or a full
 * disk. A resumed run then cannot pass merely because the fault did not happen again. */
#ifndef PC_RESULT_DOUBTS_H
#define PC_RESULT_DOUBTS_H

#include "base/error.h"
#include "base/set.h"

#define PC_DOUBTS_FILE "doubts.jsonl"

/* The file gets this name once a write has failed, since renaming works even on a full disk. */
#define PC_LOST_DOUBTS_FILE "doubts.lost"

/* In all of these, `folder` is the descriptor of the result folder. */
typedef struct pc_doubts {
    int folder;
    int file;
} pc_doubts;

/* Keeps the doubts that the file has, and reserves disk space for more. */
bool pc_doubts_open(pc_doubts *doubts, int folder, pc_error *error);
void pc_doubts_close(const pc_doubts *doubts);

/* Adds a doubt. A failing result with any of these keys settles it; with no keys, nothing does. */
void pc_doubts_add(const pc_doubts *doubts, const uint64_t *keys, size_t count, const char *what);

bool pc_has_doubts(int folder);

/* Whether the keys of the failing results settle them all. If not, `cause` gives the first that is left. */
bool pc_are_doubts_settled(int folder, const pc_set *failed, pc_error *cause);

void pc_remove_doubts(int folder);

#endif
