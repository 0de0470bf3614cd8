#include "device_level_scan.h"

namespace pc::own {
namespace {

uint64_t *plan(const pc_call &call, arena &scratch) {
    return take_level_totals(call.n, scratch);
}

const char *accept(const pc_call *call, pc_contract *contract) {
    contract->deterministic = true;
    return accept_arithmetic(call, contract);
}

const char *run(const pc_call *call) {
    return with_arithmetic(*call, [&](const auto &combine) {
        return level_scan(combine, request_of(*call), place(plan, *call), stream_of(*call));
    });
}

PC_SUBJECT("own/level-scan", PC_SCAN, nullptr, nullptr, accept, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
