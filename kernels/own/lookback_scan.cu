// scan and keyscan as jobs of the single pass.
#include "arithmetic.h"
#include "device_single_pass.h"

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

pass_workspace plan(const pc_call &call, arena &scratch) {
    return take_pass_workspace(call.n, scratch);
}

template <class Word>
const char *run_with(const pc_call &call, const arithmetic<Word> &combine) {
    const scan_job<Word> plain = {combine, request_of(call)};
    if (call.op == PC_SCAN) {
        return single_pass(plain, call.n, place(plan, call), stream_of(call));
    }
    const keyscan_job<Word> by_key = {plain, runs_of(call.keys_in, call.key)};
    return single_pass(by_key, call.n, place(plan, call), stream_of(call));
}

const char *run(const pc_call *call) {
    return with_arithmetic(*call, [&](const auto &combine) { return run_with(*call, combine); });
}

PC_SUBJECT("own/lookback-scan", PC_SCAN | PC_KEYSCAN, nullptr, nullptr, accept_all, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
