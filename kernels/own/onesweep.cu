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
    return onesweep(sort_of(*call), place(plan, *call), stream_of(*call));
}

PC_SUBJECT("own/onesweep", PC_SORT, nullptr, nullptr, accept_all, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
