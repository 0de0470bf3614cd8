#include "device_onesweep.h"

namespace pc::own {
namespace {

sweep_request sort_of(const pc_call &call) {
    return {keys_of(call), values_of(call), call.n, rule_of(call)};
}

sweep_workspace plan(const pc_call &call, arena &scratch) {
    return take_sweep_workspace(sort_of(call), scratch);
}

const char *run(const pc_call *call) {
    const uint32_t payload = payload_bytes(pc_type_bytes(call->value));
    const auto sort = payload == 0   ? onesweep<no_value>
                      : payload == 4 ? onesweep<uint32_t>
                                     : onesweep<uint64_t>;
    return sort(sort_of(*call), place(plan, *call), stream_of(*call));
}

PC_SUBJECT("own/onesweep", PC_SORT, nullptr, nullptr, accept_all, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
