// HIP's cooperative groups, on sim.
#include "../cooperative_groups.h"
#include "hip_runtime.h"
