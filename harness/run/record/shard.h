/* Divides a suite's cases among shards or ranks. Each of them walks the whole suite and divides it in the
 * same way, so they need not talk to each other. */
#ifndef PC_RUN_RECORD_SHARD_H
#define PC_RUN_RECORD_SHARD_H

#include "base/set.h"
#include "case/case.h"

/* Part `index` of `count`, from 0. A count of 0 is the whole. */
typedef struct pc_share {
    uint32_t index;
    uint32_t count;
} pc_share;

/* To start one, set its share and leave the rest zero. */
typedef struct pc_splitter {
    pc_share share;
    pc_set seen;
    pc_set kept;

    /* Cases are counted by op and by the bits of n, so that each part gets its share of the slow ones. */
    uint32_t turns[32][64];
} pc_splitter;

/* Whether the walk's next case is in the share. A case and its stand-ins go together, so no two parts have
 * the same result. */
bool pc_is_in_share(pc_splitter *splitter, const pc_case *next);
void pc_splitter_free(pc_splitter *splitter);

#endif
