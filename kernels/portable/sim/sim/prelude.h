// What a GPU compiler puts in front of every file. PC_SIM_AS_HIP chooses which compiler sim poses as.
#pragma once

#define PC_SIM_TRANSLATED

// One pass compiles host and device code, and takes the device's side of every #if.
#ifdef PC_SIM_AS_HIP
#include "../hip/hip_runtime.h"
#define __HIPCC__ 1
#define __HIP__ 1
#define __HIP_DEVICE_COMPILE__ 1
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
#define __HIP_PLATFORM_HCC__ 1
#include "amd_assembly.h"
// AMD's compiler lets a host function and a device function have one signature, so the translator must see
// it.
#undef __host__
#define __host__ __host__
// After this word, the translator leaves shifts alone: AMD's GPUs, like x86, use only the count's low bits.
namespace pc_sim_plain_shifts {}
#else
#include "../cuda_runtime.h"
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION / 10 % 100)
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#define __CUDA_ARCH__ PC_SIM_CUDA_ARCH
#define __CUDA_ARCH_LIST__ PC_SIM_CUDA_ARCH
// The headers of the toolkit's libraries then leave out the toolkit's own copies of these.
#define __VECTOR_TYPES_H__
#define __HOST_DEFINES_H__
#endif

#include "intrinsics.h"
#include "translated.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

// The translator finds kernels and device functions by these words, and takes them out.
#undef __global__
#undef __device__
#define __global__ __global__
#define __device__ __device__
