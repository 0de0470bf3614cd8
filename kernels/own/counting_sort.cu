// A sort of small keys: count each key, sum the counts, and give each key a place among its equals.
#include "device_level_scan.h"
#include "portable/atomic.h"

namespace pc::own {
namespace {

constexpr uint32_t key_limit = tuned(8192, 100);
constexpr uint64_t most_keys = 1 << 25;

struct workspace {
    uint64_t *ends; // of each key's places that are still free
    uint64_t *totals;
};

__global__ void count_keys(mover keys, uint64_t n, uint64_t *counts) {
    for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
        atomic_add(&counts[load_bits(keys.in, keys.bytes, index)], 1);
    }
}

__global__ void place_keys(mover keys, mover values, uint64_t n, uint64_t *ends) {
    for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
        const uint64_t place = atomic_add(&ends[load_bits(keys.in, keys.bytes, index)], UINT64_MAX) - 1;
        keys.move(place, index);
        values.move(place, index);
    }
}

const char *accept(const pc_call *call, pc_contract *contract) {
    contract->key_limit = key_limit;
    contract->unstable = true;
    contract->allows_graph = true;
    if (call->n > most_keys) {
        return "equal keys share one counter, so it is too slow for so many";
    }
    if (pc_type_is_float(call->key) || call->key == PC_U128) {
        return "it counts only integers of up to 64 bits";
    }
    return call->descending || pc_call_has_window(call) ? "it sorts only whole keys, ascending" : nullptr;
}

workspace plan(const pc_call &, arena &scratch) {
    return {scratch.take<uint64_t>(key_limit), take_level_totals(key_limit, scratch)};
}

const char *run(const pc_call *call) {
    const stream_t stream = stream_of(*call);
    const workspace space = place(plan, *call);
    const mover keys = keys_of(*call);
    PC_TRY(fill(space.ends, 0, key_limit * sizeof *space.ends, stream));
    PC_TRY(launch(count_keys, over_items(call->n), stream, keys, call->n, space.ends));
    PC_TRY(sum_by_levels(space.ends, PC_U64, space.ends, key_limit, space.totals, stream));
    return launch(place_keys, over_items(call->n), stream, keys, values_of(*call), call->n, space.ends);
}

PC_SUBJECT("own/counting-sort", PC_SORT, nullptr, nullptr, accept, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
