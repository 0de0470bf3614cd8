// Whose runtime and driver lie under the backend. HIP's NVIDIA platform has CUDA's.
#pragma once

#include "portable/platform.h"

#if defined(PC_BACKEND_HIP) && !defined(__HIP_PLATFORM_NVIDIA__)
#define PC_ON_AMD
#else
#include "runtime/driver.h"
#endif

namespace pc {

// For after a failure that the backend has dealt with. The backend may be working inside a subject's call,
// and on HIP the two have one last error.
inline void forget_error() {
    (void)PC_RUNTIME(GetLastError)();
}

} // namespace pc
