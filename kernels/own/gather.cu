#include "grid.h"
#include "workspace.h"

namespace pc::own {
namespace {

__global__ void gather(mover items, const int64_t *sources, uint64_t n) {
    for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
        items.move(index, static_cast<uint64_t>(sources[index]));
    }
}

const char *run(const pc_call *call) {
    return launch(gather, over_items(call->n), stream_of(*call), items_of(*call), call->indices_in, call->n);
}

PC_SUBJECT("own/gather", PC_GATHER, nullptr, nullptr, accept_all, nullptr, run);

} // namespace
} // namespace pc::own
