// Which HIP, and which of AMD's GPUs, sim poses as. Versions are written as 702 for 7.2.
#pragma once

// A rocPRIM needs the HIP that it came with. Its own major number is that HIP's, less 3.
#ifdef PC_SIM_WITH_ROCPRIM
#include <rocprim/rocprim_version.hpp>
#endif

#if !defined(PC_SIM_AS_HIP)
#define PC_SIM_POSED_HIP 502
#elif defined(PC_SIM_WITH_ROCPRIM) && ROCPRIM_VERSION_MAJOR >= 3
#define PC_SIM_POSED_HIP ((ROCPRIM_VERSION_MAJOR + 3) * 100 + ROCPRIM_VERSION_MINOR)
#elif !defined(PC_SIM_WITH_ROCPRIM) && defined(PC_SIM_HIP_VERSION)
#define PC_SIM_POSED_HIP PC_SIM_HIP_VERSION
#else
#define PC_SIM_POSED_HIP 502
#endif

// For each wave size, a GPU that the rocPRIM of that time is tuned for.
#if !defined(PC_SIM_WITH_ROCPRIM)
#define PC_SIM_GPU_NAME "sim"
#elif PC_SIM_WAVE_SIZE == 64 && PC_SIM_POSED_HIP >= 700
#define PC_SIM_GPU_NAME "gfx942"
#define __gfx942__ 1
#elif PC_SIM_WAVE_SIZE == 64
#define PC_SIM_GPU_NAME "gfx90a"
#define __gfx90a__ 1
#elif PC_SIM_POSED_HIP >= 700
#define PC_SIM_GPU_NAME "gfx1100"
#define __gfx1100__ 1
#else
#define PC_SIM_GPU_NAME "gfx1030"
#define __gfx1030__ 1
#endif

// Other source may use assembly where it sees these.
#ifdef PC_SIM_WITH_ROCPRIM
#define __AMDGCN__ 1
#define __amdgcn_processor__ PC_SIM_GPU_NAME
#endif

// ROCm 7 leaves a kernel only these to tell the wave's size by, before it runs.
#if defined(PC_SIM_WITH_ROCPRIM) || PC_SIM_POSED_HIP >= 700
#if PC_SIM_WAVE_SIZE == 64
#define __GFX9__ 1
#elif PC_SIM_POSED_HIP >= 700
#define __GFX11__ 1
#else
#define __GFX10__ 1
#endif
#endif
