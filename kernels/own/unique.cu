// Flags the heads of runs, and packs the flagged keys and values.
#include "device_heads.h"
#include "device_packed_store.h"

namespace pc::own {
namespace {

struct workspace {
    staged keys;
    staged values;
    uint8_t *heads;
    pack_workspace pack;
};

workspace plan(const pc_call &call, arena &scratch) {
    return {stage_if(call.inplace, keys_of(call), call.n, scratch),
            stage_if(call.inplace, values_of(call), call.n, scratch), scratch.take<uint8_t>(call.n),
            take_pack_workspace(call.n, scratch)};
}

const char *run(const pc_call *call) {
    const stream_t stream = stream_of(*call);
    const workspace space = place(plan, *call);
    PC_TRY(space.keys.prepare(call->n, stream));
    PC_TRY(space.values.prepare(call->n, stream));
    PC_TRY(flag_heads(call->keys_in, call->key, call->n, space.heads, stream));
    const selection heads = {space.heads, nullptr, 0};
    return packed_store({heads, space.keys.array, space.values.array, call->n, call->count_out}, space.pack,
                        stream);
}

PC_SUBJECT("own/unique", PC_UNIQUE, nullptr, nullptr, accept_all, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
