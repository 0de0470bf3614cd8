// HIP's bfloat16 type, on sim.
#pragma once

#include "../sim/short_float.h"

using hip_bfloat16 = pc_sim::bfloat16;
