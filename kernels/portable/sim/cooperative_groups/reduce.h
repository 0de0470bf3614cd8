// Reductions over the lanes of a group, on sim.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define PC_SIM_OPERATOR(name, combined)                                                                      \
    template <class T>                                                                                       \
    struct name {                                                                                            \
        PC_SIM_INLINE T operator()(T a, T b) const {                                                         \
            return combined;                                                                                 \
        }                                                                                                    \
    };

PC_SIM_OPERATOR(plus, a + b)
PC_SIM_OPERATOR(less, b < a ? b : a)
PC_SIM_OPERATOR(greater, a < b ? b : a)
PC_SIM_OPERATOR(bit_and, a &b)
PC_SIM_OPERATOR(bit_or, a | b)
PC_SIM_OPERATOR(bit_xor, a ^ b)

#undef PC_SIM_OPERATOR

template <class T, class Operator>
PC_SIM_INLINE T reduce(const pc_sim::lane_group &group, T value, Operator combine) {
    return pc_sim::reduce_lanes(group, value, combine);
}

} // namespace cooperative_groups
