#include "device_topk.h"

namespace pc::own {
namespace {

const char *accept(const pc_call *call, pc_contract *contract) {
    contract->allows_graph = true;
    contract->allows_index64 = true;
    if (call->key == PC_U128) {
        return "its keys have at most 64 bits";
    }
    return call->k <= most_k ? nullptr : "k is at most 1,024, to fit in shared memory";
}

const char *run(const pc_call *call) {
    return with_order(rule_of(*call), [&](auto order) -> const char * {
        if constexpr (sizeof order.sign < sizeof(u128)) {
            return topk(*call, order, place(take_topk_workspace, *call));
        } else {
            return "not built for this type";
        }
    });
}

PC_SUBJECT("own/topk", PC_TOPK, nullptr, nullptr, accept, size_scratch<take_topk_workspace>, run);

} // namespace
} // namespace pc::own
