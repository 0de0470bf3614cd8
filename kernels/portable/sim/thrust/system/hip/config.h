// An algorithm launches kernels, as it does on the host. sim/side.h says why this file is here.
#pragma once

#include_next <thrust/system/hip/config.h>

#undef __THRUST_HAS_HIPRT__
#define __THRUST_HAS_HIPRT__ 1
