/* Deals a suite's cases out among shards or ranks. Each walks the whole suite, and they all deal alike. */
#ifndef PC_RUN_RECORD_SHARD_H
#define PC_RUN_RECORD_SHARD_H

#include "base/set.h"
#include "case/case.h"

/* Part `index` of `count`, from 0. A count of 0 is the whole. */
typedef struct pc_share {
    uint32_t index;
    uint32_t count;
} pc_share;

/* All zeros but the share is a fresh one. */
typedef struct pc_dealer {
    pc_share share;
    pc_set dealt;
    pc_set kept;
    uint32_t turns[32]
                  [64]; /* by op and by the bits of n, so that each part gets its share of the slow cases */
} pc_dealer;

/* Whether the walk's next case is in the share. A case and its stand-ins go together, so no two parts have
 * the same result. */
bool pc_deal(pc_dealer *dealer, const pc_case *next);
void pc_dealer_free(pc_dealer *dealer);

#endif
