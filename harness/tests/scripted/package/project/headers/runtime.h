// One set of names for both runtimes.
#pragma once

#ifdef __HIPCC__
#include <hip/hip_runtime.h>
using stream_type = hipStream_t;
#else
#include <cuda_runtime.h>
using stream_type = cudaStream_t;
#endif
