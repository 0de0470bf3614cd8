#include "device_packed_store.h"

namespace pc::own {
namespace {

struct workspace {
    staged items;
    pack_workspace pack;
};

workspace plan(const pc_call &call, arena &scratch) {
    return {stage_if(call.inplace, items_of(call), call.n, scratch), take_pack_workspace(call.n, scratch)};
}

const char *run(const pc_call *call) {
    const workspace space = place(plan, *call);
    const mover &items = space.items.array;
    PC_TRY(space.items.prepare(call->n, stream_of(*call)));
    return packed_store({selection_of(*call, items), items, {}, call->n, call->count_out}, space.pack,
                        stream_of(*call));
}

PC_SUBJECT("own/packed-store", PC_SELECT, nullptr, nullptr, accept_all, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
