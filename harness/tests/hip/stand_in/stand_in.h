/* A stand-in for AMD's libamdhip64, on host memory, under which the real hip backend runs. It has the calls
 * that the backend makes, and behaves as ROCm's source reads, faults included. It runs no GPU code.
 *
 *   STAND_IN_VERSION       HIP's version as a number; 7.2.4's by default
 *   STAND_IN_DEVICES       how many partitions one GPU has, or `broken` for a runtime that will not start
 *   STAND_IN_CARDS         the devices are different chips instead, which have one name and no UUID
 *   STAND_IN_ARCHITECTURE  gfx942 by default
 *   STAND_IN_SICK          the number, on the whole machine, of a device that flips a bit in short copies
 *   STAND_IN_FULL          there is no memory to load the kernels of the checks
 */
#ifndef PC_TESTS_HIP_STAND_IN_H
#define PC_TESTS_HIP_STAND_IN_H

#include "tests/hip/api.h"

#include <stdint.h>

enum {
    ROCM_5_4 = 50400000,
    ROCM_6_1 = 60100000,
    ROCM_6_2 = 60200000,
    ROCM_7_0 = 70000000,
    DEVICE_BYTES = 16 << 20
};

uint32_t stand_in_setting(const char *variable, uint32_t otherwise);
uint32_t stand_in_version(void);

/* Each call returns through this, which keeps the thread's last error. */
hipError_t stand_in_return(hipError_t status);

/* Whether the thread's device is STAND_IN_SICK. */
bool stand_in_is_sick(void);

#endif
