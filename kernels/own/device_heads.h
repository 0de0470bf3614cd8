// Flags the first key of each run. It cannot work in place: a thread reads its neighbour's key.
#pragma once

#include "grid.h"
#include "keys.h"

namespace pc::own {

static __global__ void flag_run_starts(key_runs runs, uint64_t n, uint8_t *flags) {
    for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
        flags[index] = runs.starts_at(index);
    }
}

inline const char *flag_heads(const void *keys, pc_type type, uint64_t n, uint8_t *flags, stream_t stream) {
    return launch(flag_run_starts, over_items(n), stream, runs_of(keys, type), n, flags);
}

} // namespace pc::own
