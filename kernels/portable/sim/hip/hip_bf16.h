// HIP's bfloat16 type under its newer name, on sim.
#pragma once

#include "../cuda_bf16.h"

using __hip_bfloat16 = pc_sim::bfloat16;
using __hip_bfloat162 = pc_sim::bfloat16_pair;
