/* A stand-in for the CUDA runtime, which gives a module's work to sim. Each module that is built from nvcc's
 * PTX has its own hidden copy, compiled with the headers of that nvcc, since their structs differ between
 * releases. A call that it lacks fails the check `error`; cmake/backends/sim-ptx-link.sh sees to that.
 */
#ifndef PRIMCHECK_STAND_IN_H
#define PRIMCHECK_STAND_IN_H

#include <cuda_runtime_api.h>

/* sim's headers define a type of this name too. */
#define uint3 pc_sim_uint3
#include "portable/sim/sim/ptx.h"
#include "portable/sim/sim/streams.h"

/* Defines one of the functions that nvcc's own code calls, whose names are reserved. */
#define PC_NVCC_CALL(type, name, symbol, ...)                                                                \
    type pc_stand_in_##name(__VA_ARGS__) __asm__(symbol);                                                    \
    type pc_stand_in_##name(__VA_ARGS__)

/* 90 if the module is built for sm_90. The device poses as such a GPU. */
extern const uint32_t pc_stand_in_architecture;

/* status.c */

/* Keeps a failure as the last error, and returns it. */
cudaError_t pc_stand_in_keep(cudaError_t status);

/* Fails the check `error`, saying that sim does not support `what`. */
cudaError_t pc_stand_in_lack(const char *what);

/* registry.c */

cudaError_t pc_stand_in_find_kernel(pc_ptx_program **program, const void *function);

/* Gives the address of `bytes` bytes at `offset` in the device's copy of a variable. */
cudaError_t pc_stand_in_find_bytes(void **address, const void *symbol, size_t offset, size_t bytes);

/* device.c */

struct cudaDeviceProp pc_stand_in_device(void);

/* launch.c */

cudaError_t pc_stand_in_launch(const void *function, const pc_ptx_launch *launch, pc_sim_stream *stream);

/* stream.c */

/* Takes the handles cudaStreamLegacy and cudaStreamPerThread too. */
pc_sim_stream *pc_stand_in_stream(cudaStream_t stream);

/* A graph, which only a capture can make. Its instances share it, since nothing can change it. */
struct CUgraph_st {
    pc_sim_graph *work;
    uint32_t handles;
};

#endif
