// An argsort as the Python frameworks define it, with 64-bit indices and NaNs above all numbers. Each key
// finds its place by counting the keys that come before it.
#include "arithmetic.h"
#include "grid.h"

namespace pc::own {
namespace {

constexpr uint32_t most_keys = tuned(4096, 128);

__device__ bool is_below(const arithmetic<uint64_t> &numbers, uint64_t a, uint64_t b) {
    return numbers.less(a, b) || (numbers.is_nan(b) && !numbers.is_nan(a));
}

__global__ void rank_keys(arithmetic<uint64_t> numbers, const void *keys, uint64_t n, bool descending,
                          uint64_t *indices) {
    for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
        const uint64_t own = numbers.load(keys, numbers.result, index);
        uint64_t rank = 0;
        for (uint64_t other = 0; other < n; other++) {
            const uint64_t key = numbers.load(keys, numbers.result, other);
            const bool lower = is_below(numbers, key, own);
            const bool higher = is_below(numbers, own, key);
            rank += lower == higher ? other < index : higher == descending;
        }
        indices[rank] = index;
    }
}

const char *accept(const pc_call *call, pc_contract *contract) {
    contract->float_order = PC_NANS_HIGHEST;
    contract->indices_only = true;
    contract->allows_graph = true;
    if (!call->argsort || call->value != PC_U64) {
        return "it writes only 64-bit indices";
    }
    if (call->key == PC_U128 || pc_call_has_window(call)) {
        return "it compares only whole keys of up to 64 bits";
    }
    return call->n > most_keys ? "it compares all pairs, and so takes only few keys" : nullptr;
}

const char *run(const pc_call *call) {
    return launch(rank_keys, over_items(call->n), stream_of(*call),
                  arithmetic_of<uint64_t>(PC_MAX, call->key), call->keys_in, call->n, call->descending,
                  static_cast<uint64_t *>(call->values_out));
}

PC_SUBJECT("own/rank-argsort", PC_SORT, nullptr, nullptr, accept, nullptr, run);

} // namespace
} // namespace pc::own
