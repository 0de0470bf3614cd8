// CUDA's names, on sim. What is missing here is not supported.
#pragma once

#include "sim/arithmetic.h"
#include "sim/synchronise.h"
#include "sim/wave.h"

#define PC_SIM_API(name) cuda##name
#include "sim/runtime.h"
#undef PC_SIM_API

constexpr cudaError_t cudaErrorLaunchPendingCountExceeded = PC_SIM_TOO_MANY_LAUNCHES;

#define cudaStreamFireAndForget (&pc_sim_fire_and_forget)
