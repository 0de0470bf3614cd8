/* Reads the tables of the block- and warp-level adapters, which the build embeds. So a reproducer has the
 * block size, the algorithm and the other choices of the very row that ran. */
#ifndef PC_TRIAGE_REPRO_ROWS_H
#define PC_TRIAGE_REPRO_ROWS_H

#include "triage/repro/call.h"

enum {
    PC_MOST_ROW_WORDS = 8
};

/* The threads that call a primitive together. */
typedef struct pc_group {
    bool is_warp;
    uint32_t items;   /* of each thread */
    uint32_t x, y, z; /* of the block */
    uint32_t threads;
    uint32_t spacing; /* from the first thread of one logical warp to that of the next */
} pc_group;

typedef struct pc_row {
    pc_item_text name;                     /* of its template */
    pc_item_text words[PC_MOST_ROW_WORDS]; /* its arguments, from its type on; then "" */
    pc_group group;
} pc_row;

/* Finds the row for a type in the list that the source calls `table`. Without one, it declines the call. */
bool pc_find_row(pc_call_text *text, const char *source, const char *table, pc_type type, pc_row *row);

/* Whether one of its words is this. */
bool pc_row_has(const pc_row *row, const char *word);

#endif
