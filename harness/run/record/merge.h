/* Joins the result folders of a run's shards into one, after checking that they are all of the same run. */
#ifndef PC_RUN_RECORD_MERGE_H
#define PC_RUN_RECORD_MERGE_H

#include "base/error.h"
#include "result/result.h"

#include <stdio.h>

/* Writes the result folder of the whole run from those of all its shards, and gives its verdict. Sets
 * `written` if there is one; otherwise `error` says why not. `notices` is told of what is moved aside in
 * `out`. */
pc_exit pc_merge_folders(const char *const *folders, size_t count, const char *out, FILE *notices,
                         bool *written, pc_error *error);

#endif
