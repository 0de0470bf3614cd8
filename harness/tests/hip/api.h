/* HIP's own declarations, for C. */
#ifndef PC_TESTS_HIP_API_H
#define PC_TESTS_HIP_API_H

#pragma GCC system_header

#define __HIP_PLATFORM_AMD__ 1 /* NOLINT */
#include <hip/hip_runtime_api.h>
#include <stdbool.h>

#endif
