/* A user's data in memory, and the ways to make it smaller or plainer. */
#ifndef PC_TRIAGE_SHRINK_TABLE_H
#define PC_TRIAGE_SHRINK_TABLE_H

#include "ops/op.h"

/* The shape lends its inputs' types and kinds; the call has their items and lengths. */
typedef struct pc_table {
    const pc_shape *shape;
    pc_call call;
} pc_table;

/* A change to one stretch of an array. */
typedef struct pc_change {
    const pc_array *array;
    pc_span span;
    pc_bits item; /* for pc_fill_items */
} pc_change;

/* False if it would change nothing. */
typedef bool (*pc_edit)(pc_table *table, const pc_change *change);

/* From every array. Segments and indices follow their items. */
bool pc_drop_items(pc_table *table, const pc_change *change);
bool pc_drop_segments(pc_table *table, const pc_change *change);
bool pc_fill_items(pc_table *table, const pc_change *change);

/* Replaces each item with its rank among the distinct ones, which keeps their order and their runs. */
bool pc_rank_items(pc_table *table, const pc_change *change);

uint64_t pc_table_length(const pc_table *table, const pc_array *array);

/* Whether the array is part of the data: all are but positions, which any case makes for itself. */
bool pc_is_written(const pc_array *array);

/* Free it with pc_free_inputs. */
pc_table pc_copy_table(const pc_table *table);

uint64_t pc_table_digest(const pc_table *table);

/* Writes FOLDER/STEM.npy, or a folder of that name for several arrays, and makes it the case's input. */
bool pc_write_table(const pc_table *table, const char *folder, const char *stem, pc_case *named,
                    pc_error *error);

#endif
