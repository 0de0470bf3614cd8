// Scans over the lanes of a group, on sim.
#pragma once

#include "reduce.h"

namespace cooperative_groups {

template <class T, class Operator = plus<T>>
PC_SIM_INLINE T inclusive_scan(const pc_sim::lane_group &group, T value, Operator combine = {}) {
    return pc_sim::scan_lanes(group, value, combine);
}

template <class T, class Operator = plus<T>>
PC_SIM_INLINE T exclusive_scan(const pc_sim::lane_group &group, T value, Operator combine = {}) {
    const T before = group.shfl_up(pc_sim::scan_lanes(group, value, combine), 1);
    return group.thread_rank() == 0 ? T{} : before;
}

} // namespace cooperative_groups
