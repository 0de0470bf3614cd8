#include "device_merge.h"

namespace pc::own {
namespace {

const char *accept(const pc_call *, pc_contract *contract) {
    contract->allows_graph = true;
    return nullptr;
}

const char *run(const pc_call *call) {
    return with_order(rule_of(*call), [&](auto order) {
        return merge_by_paths(*call, reversible_order<decltype(order.sign)>{order},
                              place(take_splits, *call));
    });
}

PC_SUBJECT("own/merge-path", PC_MERGE, nullptr, nullptr, accept, size_scratch<take_splits>, run);

} // namespace
} // namespace pc::own
