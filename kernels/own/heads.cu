#include "device_heads.h"
#include "workspace.h"

namespace pc::own {
namespace {

staged plan(const pc_call &call, arena &scratch) {
    return stage_if(call.inplace, keys_of(call), call.n, scratch);
}

const char *run(const pc_call *call) {
    const staged keys = place(plan, *call);
    PC_TRY(keys.prepare(call->n, stream_of(*call)));
    return flag_heads(keys.array.in, call->key, call->n, call->flags_out, stream_of(*call));
}

PC_SUBJECT("own/heads", PC_HEADS, nullptr, nullptr, accept_all, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
