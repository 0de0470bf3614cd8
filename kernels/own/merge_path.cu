#include "device_merge.h"

namespace pc::own {
namespace {

const char *accept(const pc_call *, pc_contract *contract) {
    contract->allows_graph = true;
    return nullptr;
}

const char *run(const pc_call *call) {
    return with_order(rule_of(*call), [&](auto order) {
        using Key = decltype(order.sign);
        const auto merge = order.floating ? merge_by_paths<Key, has_floats<Key>> : merge_by_paths<Key, false>;
        return merge(*call, order, place(take_splits, *call));
    });
}

PC_SUBJECT("own/merge-path", PC_MERGE, nullptr, nullptr, accept, size_scratch<take_splits>, run);

} // namespace
} // namespace pc::own
