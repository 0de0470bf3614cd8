// CUDA's names, on sim. What is missing here is not supported.
#pragma once

#ifndef __cplusplus
#error "sim's runtime is C++: make these calls from a .cu or .cpp file, or leave sim out of BACKENDS"
#endif

#include "sim/arithmetic.h"
#include "sim/device.h"
#include "sim/synchronise.h"
#include "sim/vector.h"
#include "sim/wave.h"

#define PC_SIM_API(name) cuda##name
#include "sim/runtime.h"
#undef PC_SIM_API

#define CUDART_VERSION 12040
#define CUDA_VERSION CUDART_VERSION

// The CUDA samples' helpers look for the guards of the real headers.
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__

using cudaDeviceProp = pc_sim::device_properties;

enum cudaDeviceAttr {
#define PC_SIM_NAME(cuda_name, hip_name, property) cudaDevAttr##cuda_name,
    PC_SIM_DEVICE_ATTRIBUTES(PC_SIM_NAME)
#undef PC_SIM_NAME
};

constexpr cudaError_t cudaErrorLaunchPendingCountExceeded = PC_SIM_TOO_MANY_LAUNCHES;

inline const char *cudaGetErrorName(cudaError_t status) {
    return pc_sim_status_name(status);
}

// Programs pass it for the null stream too.
#define cudaStreamDefault 0
#define cudaStreamFireAndForget (&pc_sim_fire_and_forget)
