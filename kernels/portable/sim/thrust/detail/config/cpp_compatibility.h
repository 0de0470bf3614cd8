// How rocThrust chooses a side in ROCm 5. sim/side.h says why this file is here.
#pragma once

#include_next <thrust/detail/config/cpp_compatibility.h>

#ifdef PC_SIM_WITH_ROCPRIM
#include <sim/side.h>

#undef THRUST_IS_DEVICE_CODE
#undef THRUST_IS_HOST_CODE
#undef THRUST_INCLUDE_HOST_CODE
#define THRUST_IS_DEVICE_CODE pc_sim_in_kernel()
#define THRUST_IS_HOST_CODE (!pc_sim_in_kernel())
#define THRUST_INCLUDE_HOST_CODE 1
#endif
