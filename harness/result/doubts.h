/* Faults that a run has seen, and that no stored result carries yet. They outlive a kill or a full disk in a
 * file of the result folder, so that a resumption cannot pass where such a fault does not come again. */
#ifndef PC_RESULT_DOUBTS_H
#define PC_RESULT_DOUBTS_H

#include "base/error.h"
#include "base/set.h"

#define PC_DOUBTS_FILE "doubts.jsonl"

/* Its name once a write has failed: a renaming needs no room. */
#define PC_LOST_DOUBTS_FILE "doubts.lost"

/* In all of these, `folder` is the descriptor of the result folder. */
typedef struct pc_doubts {
    int folder;
    int file;
} pc_doubts;

/* Keeps those that are there, and sets room aside for more. */
bool pc_doubts_open(pc_doubts *doubts, int folder, pc_error *error);
void pc_doubts_close(const pc_doubts *doubts);

/* A failing result with any of these keys settles it. With no keys, nothing does. */
void pc_doubts_add(const pc_doubts *doubts, const uint64_t *keys, size_t count, const char *what);

bool pc_has_doubts(int folder);

/* Whether the keys of the failing results settle them all. If not, `cause` gives the first that is left. */
bool pc_are_doubts_settled(int folder, const pc_set *failed, pc_error *cause);

void pc_remove_doubts(int folder);

#endif
