// The commonest compaction: each item that is kept takes the next place from one counter.
#include "grid.h"
#include "portable/atomic.h"
#include "workspace.h"

namespace pc::own {
namespace {

constexpr uint64_t most_items = 1 << 29;

__global__ void append_kept(selection chosen, mover items, uint64_t n, uint64_t *count) {
    for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
        if (chosen.keeps(index)) {
            items.move(atomic_add(count, 1), index);
        }
    }
}

const char *accept(const pc_call *call, pc_contract *contract) {
    contract->unordered = true;
    contract->allows_graph = true;
    return call->n > most_items ? "all items share one counter, so it is too slow for so many" : nullptr;
}

const char *run(const pc_call *call) {
    const stream_t stream = stream_of(*call);
    const mover items = items_of(*call);
    PC_TRY(fill(call->count_out, 0, sizeof *call->count_out, stream));
    return launch(append_kept, over_items(call->n), stream, selection_of(*call, items), items, call->n,
                  reinterpret_cast<uint64_t *>(call->count_out));
}

PC_SUBJECT("own/atomic-select", PC_SELECT, nullptr, nullptr, accept, nullptr, run);

} // namespace
} // namespace pc::own
