// select, partition and rle as jobs of the single pass. A select into another array takes a faster kernel.
#include "device_single_pass.h"
#include "device_stream_select.h"
#include "keys.h"

namespace pc::own {
namespace {

struct split_job {
    struct item {
        uint64_t bits;
        bool kept;
    };
    struct state {
        uint64_t kept;
        uint64_t second;
    };

    selection chosen;
    mover items;
    void *second_out;
    void *rest_out;
    int64_t *counts;
    uint64_t n;
    uint32_t ways; // 0 for a select

    __device__ item load(uint64_t index) const {
        return {load_bits(items.in, items.bytes, index), chosen.keeps(index)};
    }

    __device__ state measure(uint64_t, item loaded) const {
        return {loaded.kept, !loaded.kept && is_second{}(loaded.bits)};
    }

    __device__ state identity() const {
        return {0, 0};
    }

    __device__ state operator()(state a, state b) const {
        return {a.kept + b.kept, a.second + b.second};
    }

    __device__ void store(uint64_t index, item loaded, state before, state after) const {
        const uint64_t rejected = index - before.kept;
        if (loaded.kept) {
            store_bits(items.out, items.bytes, before.kept, loaded.bits);
        } else if (ways == 2) {
            store_bits(items.out, items.bytes, n - 1 - rejected, loaded.bits);
        } else if (ways == 3 && after.second != before.second) {
            store_bits(second_out, items.bytes, before.second, loaded.bits);
        } else if (ways == 3) {
            store_bits(rest_out, items.bytes, rejected - before.second, loaded.bits);
        }
        if (index == n - 1) {
            counts[0] = static_cast<int64_t>(after.kept);
            if (ways == 3) {
                counts[1] = static_cast<int64_t>(after.second);
            }
        }
    }
};

// The last key of each run reports it.
struct run_length_job {
    struct item {
        bool head;
        bool tail;
    };
    struct state {
        uint64_t reported;
        uint64_t last_head;
    };

    key_runs runs;
    mover keys;
    int64_t *offsets;
    int64_t *lengths;
    int64_t *count;
    uint64_t n;
    bool nontrivial;

    __device__ item load(uint64_t index) const {
        return {runs.starts_at(index), index == n - 1 || runs.starts_at(index + 1)};
    }

    __device__ state measure(uint64_t index, item loaded) const {
        return {loaded.tail && !(nontrivial && loaded.head), loaded.head ? index : 0};
    }

    __device__ state identity() const {
        return {0, 0};
    }

    __device__ state operator()(state a, state b) const {
        return {a.reported + b.reported, b.last_head != 0 ? b.last_head : a.last_head};
    }

    __device__ void store(uint64_t index, item, state before, state after) const {
        if (after.reported != before.reported) {
            lengths[before.reported] = static_cast<int64_t>(index + 1 - after.last_head);
            if (nontrivial) {
                offsets[before.reported] = static_cast<int64_t>(after.last_head);
            } else {
                keys.move(before.reported, after.last_head);
            }
        }
        if (index == n - 1) {
            *count = static_cast<int64_t>(after.reported);
        }
    }
};

// In place, a tile must not store until the earlier ones have loaded, which takes the single pass's fences.
bool is_plain_select(const pc_call &call) {
    return call.op == PC_SELECT && !call.inplace;
}

struct workspace {
    uint64_t *select;
    staged items;
    pass_workspace pass;
};

workspace plan(const pc_call &call, arena &scratch) {
    if (is_plain_select(call)) {
        return {take_select_workspace(call.n, pc_type_bytes(call.item), scratch), {}, {}};
    }
    // A select stores only behind itself, but a partition also stores ahead.
    return {nullptr, stage_if(call.inplace && call.op == PC_PARTITION, items_of(call), call.n, scratch),
            take_pass_workspace(call.n, scratch)};
}

// One pass cannot know where the kept items will end, so the rejected ones fill the output from its rear.
const char *accept(const pc_call *call, pc_contract *contract) {
    contract->partition_order = call->ways == 2 ? PC_REJECTED_REVERSED : PC_BOTH_IN_ORDER;
    return accept_all(call, contract);
}

const char *run(const pc_call *call) {
    const stream_t stream = stream_of(*call);
    const uint64_t n = call->n;
    if (n == 0) {
        return fill(call->count_out, 0, (call->ways == 3 ? 2 : 1) * sizeof *call->count_out, stream);
    }
    const workspace space = place(plan, *call);
    if (is_plain_select(*call)) {
        const select_request select = {selection_of(*call, items_of(*call)), call->items_out, call->count_out,
                                       n};
        return stream_select(select, space.select, stream);
    }
    if (call->op == PC_RLE) {
        const run_length_job job = {runs_of(call->keys_in, call->key),
                                    keys_of(*call),
                                    call->offsets_out,
                                    call->lengths_out,
                                    call->count_out,
                                    n,
                                    call->nontrivial};
        return single_pass(job, n, space.pass, stream);
    }
    PC_TRY(space.items.prepare(n, stream));
    const mover &items = space.items.array;
    const split_job job = {
        selection_of(*call, items), items, call->second_out, call->rest_out, call->count_out, n, call->ways};
    return single_pass(job, n, space.pass, stream);
}

PC_SUBJECT("own/lookback-select", PC_SELECT | PC_PARTITION | PC_RLE, nullptr, nullptr, accept,
           size_scratch<plan>, run);

} // namespace
} // namespace pc::own
