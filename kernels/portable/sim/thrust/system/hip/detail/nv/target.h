// How rocThrust chooses a side. sim/side.h says why this file is here.
#pragma once

#include_next <thrust/system/hip/detail/nv/target.h>

#include <sim/side.h>

// Each side's code stands in parentheses, and the second may be left out. NV_IS_DEVICE is 1, and NV_IS_HOST
// 0.
#define PC_SIM_STATEMENTS(...) __VA_ARGS__
#define PC_SIM_EITHER_SIDE(side, there, elsewhere, ...)                                                      \
    if (pc_sim_in_kernel() == (side)) {                                                                      \
        PC_SIM_STATEMENTS there                                                                              \
    } else {                                                                                                 \
        PC_SIM_STATEMENTS elsewhere                                                                          \
    }

#undef NV_IF_TARGET
#define NV_IF_TARGET(...)                                                                                    \
    { PC_SIM_EITHER_SIDE(__VA_ARGS__, (), ()) }
