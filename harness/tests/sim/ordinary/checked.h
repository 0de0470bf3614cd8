// Error handling as many projects have it: any failure ends the process.
#pragma once

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECKED(call)                                                                                        \
    do {                                                                                                     \
        const cudaError_t checked_status = (call);                                                           \
        if (checked_status != cudaSuccess) {                                                                 \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorName(checked_status));            \
            cudaDeviceReset();                                                                               \
            exit(EXIT_FAILURE);                                                                              \
        }                                                                                                    \
    } while (0)

#define LAUNCH(kernel, grid, block, ...)                                                                     \
    do {                                                                                                     \
        kernel<<<grid, block>>>(__VA_ARGS__);                                                                \
        CHECKED(cudaGetLastError());                                                                         \
    } while (0)
