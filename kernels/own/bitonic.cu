// The quicksort's two bitonic sorts, alone: tiles in shared memory, then a launch for each step in global
// memory.
#include "block_bitonic.h"
#include "workspace.h"

namespace pc::own {
namespace {

constexpr uint32_t tile_threads = tuned(512, 8);

template <class Key>
__global__ void __launch_bounds__(tile_threads)
    sort_tiles(pairs<Key> data, uint64_t n, key_order<Key> order) {
    __shared__ tile_sorter<Key> sorter;
    for (uint64_t tile = blockIdx.x; tile * bitonic_tile < n; tile += gridDim.x) {
        const uint64_t begin = tile * bitonic_tile;
        sorter.sort(data.from(begin), data.from(begin), smaller<uint64_t>(bitonic_tile, n - begin), order);
    }
}

template <class Key>
__global__ void merge_step(pairs<Key> data, uint64_t n, key_order<Key> order, bitonic_step<uint64_t> step) {
    step.apply(data, n, order, grid_thread(), grid_threads());
}

template <class Key>
const char *sort(const pc_call &call, const key_order<Key> &order) {
    const stream_t stream = stream_of(call);
    const pairs<Key> data = output_of<Key>(call);
    const uint64_t n = call.n;
    PC_TRY(launch(sort_tiles<Key>, over_tiles(divide_up(n, bitonic_tile), tile_threads), stream, data, n,
                  order));
    for (bitonic_step<uint64_t> step = {bitonic_tile, bitonic_tile}; step.sorted < n; step = step.next()) {
        PC_TRY(launch(merge_step<Key>, over_items(n / 2), stream, data, n, order, step));
    }
    return nullptr;
}

const char *accept(const pc_call *call, pc_contract *contract) {
    contract->unstable = true;
    return accept_all(call, contract);
}

const char *run(const pc_call *call) {
    PC_TRY(copy_to_output(*call));
    return with_order(rule_of(*call), [&](const auto &order) { return sort(*call, order); });
}

PC_SUBJECT("own/bitonic", PC_SORT, nullptr, nullptr, accept, nullptr, run);

} // namespace
} // namespace pc::own
