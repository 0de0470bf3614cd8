/* Chooses which stored results a resumed run keeps. It drops a last line that was cut off, skips for memory
 * that was only short at the time, and whatever came after run.json was last written, since no digest covers
 * that. Those cases run again. A result that fails the run is always kept, as it may not happen again. */
#ifndef PC_RESULT_SALVAGE_H
#define PC_RESULT_SALVAGE_H

#include "base/file.h"
#include "result/reader.h"

typedef struct pc_salvage {
    pc_results_digest digest; /* of the results that are kept */
    uint64_t skips_dropped;
    bool rewritten; /* something is left out, and the caller must commit or discard the draft */
    pc_draft draft; /* of results.jsonl */
} pc_salvage;

/* Fails if the results are not those that run.json has the digest of. It changes no file. */
bool pc_salvage_results(pc_salvage *salvage, const char *folder, bool strict, pc_error *error);

#endif
