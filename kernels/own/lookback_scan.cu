// scan and keyscan as jobs of the single pass. Plain sums take a faster kernel.
#include "arithmetic.h"
#include "device_single_pass.h"
#include "device_stream_sum.h"

namespace pc::own {
namespace {

template <class Word>
struct scan_job {
    using item = Word;
    using state = Word;

    arithmetic<Word> combine;
    scan_request scan;

    __device__ item load(uint64_t index) const {
        return combine.load(scan.in, scan.format, index);
    }

    __device__ state measure(uint64_t, item value) const {
        return value;
    }

    __device__ state identity() const {
        return combine.identity();
    }

    __device__ state operator()(state first, state second) const {
        return combine(first, second);
    }

    __device__ void store(uint64_t index, item, state before, state after) const {
        const Word init = combine.widen(scan.init_bits, combine.result);
        combine.store(scan.out, index, combine(init, scan.exclusive ? before : after));
    }
};

template <class Word>
struct keyscan_job {
    struct state {
        Word value;    // since the last start of a run
        Word restarts; // whether there was one; a whole word, so that the struct has no padding
    };
    using item = state;

    scan_job<Word> plain;
    key_runs runs;

    __device__ item load(uint64_t index) const {
        return {plain.load(index), runs.starts_at(index)};
    }

    __device__ state measure(uint64_t, item loaded) const {
        return loaded;
    }

    __device__ state identity() const {
        return {plain.identity(), 0};
    }

    __device__ state operator()(state first, state second) const {
        return second.restarts != 0 ? second : state{plain(first.value, second.value), first.restarts};
    }

    __device__ void store(uint64_t index, item loaded, state before, state after) const {
        plain.store(index, loaded.value, loaded.restarts != 0 ? plain.identity() : before.value, after.value);
    }
};

bool is_plain_sum(const pc_call &call) {
    return call.op == PC_SCAN && call.with == PC_SUM && call.item == call.item_out &&
           pc_type_bytes(call.item) >= 4;
}

struct workspace {
    uint64_t *sum;
    pass_workspace pass;
};

workspace plan(const pc_call &call, arena &scratch) {
    if (is_plain_sum(call)) {
        return {take_sum_workspace(call.n, pc_type_bytes(call.item), scratch), {}};
    }
    return {nullptr, take_pass_workspace(call.n, scratch)};
}

template <class T>
const char *run_sum(const pc_call &call) {
    const sum_request<T> sum = {static_cast<const T *>(call.items_in), static_cast<T *>(call.items_out),
                                call.n, init_of<T>(call), call.exclusive};
    return stream_sum(sum, place(plan, call).sum, stream_of(call));
}

template <class Word>
const char *run_with(const pc_call &call, const arithmetic<Word> &combine) {
    const scan_job<Word> plain = {combine, request_of(call)};
    if (call.op == PC_SCAN) {
        return single_pass(plain, call.n, place(plan, call).pass, stream_of(call));
    }
    const keyscan_job<Word> by_key = {plain, runs_of(call.keys_in, call.key)};
    return single_pass(by_key, call.n, place(plan, call).pass, stream_of(call));
}

const char *run(const pc_call *call) {
    if (!is_plain_sum(*call)) {
        return with_arithmetic(*call, [&](const auto &combine) { return run_with(*call, combine); });
    }
    // Signed integers wrap as unsigned ones do.
    const bool floating = pc_type_is_float(call->item);
    if (pc_type_bytes(call->item) == 4) {
        return floating ? run_sum<float>(*call) : run_sum<uint32_t>(*call);
    }
    return floating ? run_sum<double>(*call) : run_sum<uint64_t>(*call);
}

PC_SUBJECT("own/lookback-scan", PC_SCAN | PC_KEYSCAN, nullptr, nullptr, accept_arithmetic, size_scratch<plan>,
           run);

} // namespace
} // namespace pc::own
