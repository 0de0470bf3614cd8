/* A user's data in memory, and the ways to make it smaller or plainer. */
#ifndef PC_TRIAGE_SHRINK_DATASET_H
#define PC_TRIAGE_SHRINK_DATASET_H

#include "ops/op.h"

/* The shape lends its inputs' types, kinds and first lengths; the call has their items. */
typedef struct pc_dataset {
    const pc_shape *shape;
    pc_call call;
    uint64_t dropped[PC_MOST_ARRAYS]; /* items of each array */
} pc_dataset;

/* A change to one stretch of an array. */
typedef struct pc_patch {
    const pc_array *array;
    pc_span span;
    pc_bits item; /* for pc_fill_items */
} pc_patch;

/* False if it would change nothing. */
typedef bool (*pc_edit)(pc_dataset *dataset, const pc_patch *patch);

/* From the array and those that are as long. Segments and indices follow their items. */
bool pc_drop_items(pc_dataset *dataset, const pc_patch *patch);
bool pc_fill_items(pc_dataset *dataset, const pc_patch *patch);

/* Replaces each item with its rank among the distinct ones, which keeps their order and their runs. */
bool pc_rank_items(pc_dataset *dataset, const pc_patch *patch);

uint64_t pc_dataset_length(const pc_dataset *dataset, const pc_array *array);

/* Whether the array is part of the data: all are but positions, which any case makes for itself. */
bool pc_is_written(const pc_array *array);

/* Free it with pc_free_inputs. */
pc_dataset pc_copy_dataset(const pc_dataset *dataset);

uint64_t pc_dataset_digest(const pc_dataset *dataset);

/* Writes FOLDER/STEM.npy, or a folder of that name for several arrays, and makes it the case's input. */
bool pc_write_dataset(const pc_dataset *dataset, const char *folder, const char *stem, pc_case *named,
                      pc_error *error);

#endif
