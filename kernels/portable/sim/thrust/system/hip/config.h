// An algorithm launches kernels, as it does on the host. sim/side.h says why this file is here.
#pragma once

#if !__has_include_next(<thrust/system/hip/detail/nv/target.h>)
#error "sim cannot run a rocThrust as old as ROCm 5's: leave sim out of BACKENDS"
#endif

#include_next <thrust/system/hip/config.h>

#undef __THRUST_HAS_HIPRT__
#define __THRUST_HAS_HIPRT__ 1
