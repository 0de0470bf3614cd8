// scan and keyscan as jobs of the single pass. Plain sums take a faster kernel.
#include "device_single_pass.h"
#include "device_stream_sum.h"
#include "scan_jobs.h"

namespace pc::own {
namespace {

template <class Word>
struct keyscan_job : restarting_scan<Word> {
    using state = typename restarting_scan<Word>::state;
    using item = state;

    key_runs runs;

    __device__ item load(uint64_t index) const {
        return {this->plain.load(index), runs.starts_at(index)};
    }

    __device__ state measure(uint64_t, item loaded) const {
        return loaded;
    }

    __device__ void store(uint64_t index, item loaded, state before, state after) const {
        this->store_at(index, loaded, before, after);
    }
};

bool takes_fast_path(const pc_call &call) {
    return call.op == PC_SCAN && is_plain_sum(call);
}

struct workspace {
    uint64_t *sum;
    pass_workspace pass;
};

workspace plan(const pc_call &call, arena &scratch) {
    if (takes_fast_path(call)) {
        return {take_sum_workspace(call.n, pc_type_bytes(call.item), scratch), {}};
    }
    return {nullptr, take_pass_workspace(call.n, scratch)};
}

template <class Word>
const char *run_with(const pc_call &call, const arithmetic<Word> &combine) {
    const scan_job<Word> plain = {combine, request_of(call)};
    if (call.op == PC_SCAN) {
        return single_pass(plain, call.n, place(plan, call).pass, stream_of(call));
    }
    const keyscan_job<Word> by_key = {{plain}, runs_of(call.keys_in, call.key)};
    return single_pass(by_key, call.n, place(plan, call).pass, stream_of(call));
}

const char *run(const pc_call *call) {
    if (!takes_fast_path(*call)) {
        return with_arithmetic(*call, [&](const auto &combine) { return run_with(*call, combine); });
    }
    return with_sum_request(
        *call, [&](const auto &sum) { return stream_sum(sum, place(plan, *call).sum, stream_of(*call)); });
}

PC_SUBJECT("own/lookback-scan", PC_SCAN | PC_KEYSCAN, nullptr, nullptr, accept_arithmetic, size_scratch<plan>,
           run);

} // namespace
} // namespace pc::own
