/* What the stand-in for the CUDA runtime calls in backend.sim.so, to run the PTX that nvcc put in a module.
 */
#ifndef PRIMCHECK_SIM_PTX_H
#define PRIMCHECK_SIM_PTX_H

#include "executor.h"

#pragma GCC visibility push(default)

/* The PTX of one source file, and a kernel in it. Both last as long as the process. */
typedef struct pc_ptx_unit pc_ptx_unit;
typedef struct pc_ptx_program pc_ptx_program;

typedef struct pc_ptx_attributes {
    uint32_t target; /* 90 for sm_90 */
    uint32_t most_threads;
    size_t shared_bytes;
    size_t local_bytes;
    size_t most_dynamic_shared_bytes; /* the runtime raises it when it is asked to */
} pc_ptx_attributes;

typedef struct pc_ptx_launch {
    uint3 grid_size;
    uint3 block_size;
    size_t shared_bytes;
    void *const *arguments; /* the address of each */
    bool cooperative;
} pc_ptx_launch;

/* The text ends in a zero byte, and is not copied. It is not read until something is looked up. Units with
 * the same `module` are linked with each other. */
pc_ptx_unit *pc_ptx_add_unit(const void *module, const char *text);

/* Returns NULL, and fails the check `error` with the cause, if the unit has no such kernel that can be read.
 */
pc_ptx_program *pc_ptx_find_kernel(pc_ptx_unit *unit, const char *name);
pc_ptx_attributes *pc_ptx_attributes_of(pc_ptx_program *program);

/* Refuses a launch that is beyond the kernel's attributes or the device's limits, as the runtime does. */
pc_sim_status pc_ptx_enqueue(pc_ptx_program *program, const pc_ptx_launch *launch, pc_sim_stream *stream);

/* Gives the device's copy of a __device__ or __constant__ variable. */
pc_sim_status pc_ptx_find_variable(pc_ptx_unit *unit, const char *name, void **address, size_t *bytes);

/* Fails the check `error` from host code, with this reason. */
void pc_sim_refuse(const char *reason);

/* CUDA's numbers. */
typedef enum pc_sim_memory_type {
    PC_SIM_UNREGISTERED_MEMORY,
    PC_SIM_HOST_MEMORY,
    PC_SIM_DEVICE_MEMORY,
    PC_SIM_MANAGED_MEMORY,
} pc_sim_memory_type;

pc_sim_memory_type pc_sim_type_of_memory(const void *memory);
bool pc_sim_is_non_blocking(const pc_sim_stream *stream);

#pragma GCC visibility pop

#endif
