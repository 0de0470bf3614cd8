// HIP's half type, on sim.
#pragma once

#include "../cuda_fp16.h"
