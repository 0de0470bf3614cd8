// Sorts (key, position), flags the heads of runs, scans the flags into dense labels and scatters those back.
#include "device_heads.h"
#include "device_level_scan.h"
#include "device_onesweep.h"

namespace pc::own {
namespace {

struct workspace {
    void *sorted_keys;
    uint64_t *positions;
    uint8_t *heads;
    uint64_t *totals;
    sweep_request sort;
    sweep_workspace sweep;

    // The sort has finished with its spare values by the time these are needed.
    __host__ __device__ uint64_t *runs_so_far() const {
        return static_cast<uint64_t *>(sweep.spare_values);
    }
};

workspace plan(const pc_call &call, arena &scratch) {
    const uint32_t key_bytes = pc_type_bytes(call.key);
    workspace space = {};
    space.sorted_keys = scratch.take<uint8_t>(call.n * key_bytes);
    space.positions = scratch.take<uint64_t>(call.n);
    space.heads = scratch.take<uint8_t>(call.n);
    space.totals = take_level_totals(call.n, scratch);
    space.sort = {{call.keys_in, space.sorted_keys, key_bytes},
                  {space.positions, space.positions, sizeof(uint64_t)},
                  call.n,
                  {call.key, false, 0, 8 * key_bytes}};
    space.sweep = take_sweep_workspace(space.sort, scratch);
    return space;
}

__global__ void number_positions(uint64_t *positions, uint64_t n) {
    for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
        positions[index] = index;
    }
}

__global__ void scatter_labels(workspace space, mover distinct, uint64_t n, int64_t *labels, int64_t *count) {
    for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
        const uint64_t label = space.runs_so_far()[index] - 1;
        labels[space.positions[index]] = static_cast<int64_t>(label);
        if (space.heads[index] != 0) {
            distinct.move(label, index);
        }
        if (index == n - 1) {
            *count = static_cast<int64_t>(label + 1);
        }
    }
}

const char *run(const pc_call *call) {
    const stream_t stream = stream_of(*call);
    const uint64_t n = call->n;
    if (n == 0) {
        return fill(call->count_out, 0, sizeof *call->count_out, stream);
    }
    const workspace space = place(plan, *call);
    PC_TRY(launch(number_positions, over_items(n), stream, space.positions, n));
    PC_TRY(onesweep<uint64_t>(space.sort, space.sweep, stream));
    PC_TRY(flag_heads(space.sorted_keys, call->key, n, space.heads, stream));
    PC_TRY(sum_by_levels(space.heads, PC_U8, space.runs_so_far(), n, space.totals, stream));
    const mover distinct = {space.sorted_keys, call->keys_out, pc_type_bytes(call->key)};
    return launch(scatter_labels, over_items(n), stream, space, distinct, n, call->labels_out,
                  call->count_out);
}

PC_SUBJECT("own/relabel", PC_RELABEL, nullptr, nullptr, accept_all, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
