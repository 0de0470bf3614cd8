// keyreduce as a job of the single pass, which counts the runs and totals each of them at once.
#include "arithmetic.h"
#include "device_single_pass.h"

namespace pc::own {
namespace {

template <class Word>
struct reduce_job {
    struct state {
        uint64_t runs;  // that have started
        uint64_t total; // since the last of those starts; a whole word, so that the struct has no padding
    };
    using item = state;

    arithmetic<Word> combine;
    scan_request items;
    key_runs runs;
    mover keys;
    int64_t *count;

    __device__ item load(uint64_t index) const {
        return {runs.starts_at(index), combine.load(items.in, items.format, index)};
    }

    __device__ state measure(uint64_t, item loaded) const {
        return loaded;
    }

    __device__ state identity() const {
        return {0, combine.identity()};
    }

    __device__ state operator()(state first, state second) const {
        if (second.runs != 0) {
            return {first.runs + second.runs, second.total};
        }
        return {first.runs, combine(static_cast<Word>(first.total), static_cast<Word>(second.total))};
    }

    // A run's first item stores its key, and its last item its total.
    __device__ void store(uint64_t index, item loaded, state, state after) const {
        const uint64_t rank = after.runs - 1;
        const bool is_last = index + 1 == items.n;
        if (loaded.runs != 0) {
            keys.move(rank, index);
        }
        if (is_last || runs.starts_at(index + 1)) {
            combine.store(items.out, rank, static_cast<Word>(after.total));
        }
        if (is_last) {
            *count = static_cast<int64_t>(after.runs);
        }
    }
};

pass_workspace plan(const pc_call &call, arena &scratch) {
    return take_pass_workspace(call.n, scratch);
}

template <class Word>
const char *run_with(const pc_call &call, const arithmetic<Word> &combine) {
    const reduce_job<Word> job = {combine, request_of(call), runs_of(call.keys_in, call.key), keys_of(call),
                                  call.count_out};
    return single_pass(job, call.n, place(plan, call), stream_of(call));
}

const char *run(const pc_call *call) {
    if (call->n == 0) {
        return fill(call->count_out, 0, sizeof *call->count_out, stream_of(*call));
    }
    return with_arithmetic(*call, [&](const auto &combine) { return run_with(*call, combine); });
}

PC_SUBJECT("own/run-reduce", PC_KEYREDUCE, nullptr, nullptr, accept_arithmetic, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
