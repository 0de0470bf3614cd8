/* Users' data as it was first read. A snapshot lasts as long as the process, and the workers that it starts
 * map the same memory, so no change to a file reaches a run that has begun. */
#ifndef PC_INPUT_SNAPSHOT_H
#define PC_INPUT_SNAPSHOT_H

#include "input/column.h"

enum {
    PC_MOST_COLUMNS = 12
};

/* The items follow it in memory. */
typedef struct pc_snapshot {
    uint64_t key;
    uint64_t bytes;
    uint64_t digest; /* of the items */
    uint64_t lengths[PC_MOST_COLUMNS];
    uint64_t starts[PC_MOST_COLUMNS]; /* 0 for a column that is absent */
} pc_snapshot;

/* NULL if the column is absent. */
static inline const void *pc_snapshot_items(const pc_snapshot *self, size_t column) {
    return self->starts[column] != 0 ? (const char *)self + self->starts[column] : NULL;
}

/* NULL if there is none. */
const pc_snapshot *pc_find_snapshot(uint64_t key);

/* Of PC_MOST_COLUMNS columns, those that have items. NULL, with an error, if memory is short. */
const pc_snapshot *pc_take_snapshot(uint64_t key, const pc_column *columns, pc_error *error);

/* Keeps a line that tells the user how a file was read, unless an equal one has been kept. */
void pc_keep_reading(const char *line);

/* Gives each of those lines once, and then NULL. The caller frees it. */
char *pc_next_reading(void);

/* Lets child processes find this one's snapshots. It changes the environment, so no other thread may run. */
void pc_share_snapshots(void);

#endif
