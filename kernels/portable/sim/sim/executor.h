/* What kernels built for sim call in backend.sim.so. Plain C, because the executor includes it too. */
#ifndef PRIMCHECK_SIM_EXECUTOR_H
#define PRIMCHECK_SIM_EXECUTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
    PC_SIM_MOST_THREADS = 1024,            /* in a block */
    PC_SIM_MOST_SHARED_BYTES = 227 * 1024, /* in one variable, or given at a launch */
    PC_SIM_MEMORY_BYTES = 1 << 29,         /* the shadow takes several times as much */
    PC_SIM_MOST_PENDING_LAUNCHES = 2048,
    PC_SIM_ARGUMENT_ALIGNMENT = 64,
};

/* The device that sim poses as, and what fits each of its multiprocessors at once. */
enum {
    PC_SIM_MULTIPROCESSORS = 4,
    PC_SIM_MULTIPROCESSOR_BLOCKS = 16,
    PC_SIM_MULTIPROCESSOR_THREADS = 2048,
    PC_SIM_MULTIPROCESSOR_SHARED_BYTES = 228 * 1024,
};

/* CUDA's numbers. */
typedef enum pc_sim_status {
    PC_SIM_SUCCESS = 0,
    PC_SIM_INVALID_VALUE = 1,
    PC_SIM_OUT_OF_MEMORY = 2,
    PC_SIM_INVALID_CONFIGURATION = 9,
    PC_SIM_INVALID_SYMBOL = 13,
    PC_SIM_TOO_MANY_LAUNCHES = 69,
    PC_SIM_NO_DEVICE = 100,
    PC_SIM_INVALID_DEVICE = 101,
    PC_SIM_OTHER_WAVE_SIZE = 209,
    PC_SIM_INVALID_HANDLE = 400,
    PC_SIM_NOT_READY = 600,
    PC_SIM_ALREADY_REGISTERED = 712,
    PC_SIM_NOT_REGISTERED = 713,
    PC_SIM_STOPPED = 719,
    PC_SIM_GRID_TOO_LARGE = 720,
    PC_SIM_NOT_SUPPORTED = 801,
    PC_SIM_CAPTURING = 900,
    PC_SIM_CAPTURE_SPOILED = 901,
    PC_SIM_CAPTURE_UNJOINED = 904,
    PC_SIM_UNKNOWN = 999,
    PC_SIM_UNNAMED = 1054, /* HIP's hipErrorTbd */
#ifdef __cplusplus
    hipErrorAssert = 710, /* rocPRIM names it as a member of this type */
#endif
} pc_sim_status;

typedef struct uint3 {
    uint32_t x, y, z;
} uint3;

typedef struct pc_sim_place {
    uint3 thread;
    uint32_t lane;
    uint3 block;
    uint3 block_size;
    uint3 grid_size;
} pc_sim_place;

/* The running thread's place. No thread ever sees it change, and gcc does not instrument a constant. */
#ifdef __cplusplus
extern const pc_sim_place pc_sim_here;
#else
extern pc_sim_place pc_sim_here;
#endif

/* Launches */

typedef struct pc_sim_stream pc_sim_stream;
typedef struct pc_sim_event pc_sim_event;

/* The stream of device-side launches that wait for no other. */
extern pc_sim_stream pc_sim_fire_and_forget;

typedef struct pc_sim_kernel {
    void (*run)(const void *arguments);
    const void *arguments; /* copied at the launch */
    size_t argument_bytes;
    uint3 grid_size;
    uint3 block_size;
    size_t shared_bytes;
    uint32_t wave_size;
} pc_sim_kernel;

pc_sim_status pc_sim_enqueue_kernel(const pc_sim_kernel *kernel, pc_sim_stream *stream);

/* The same for a launch from the host whose blocks must all be resident at once. */
pc_sim_status pc_sim_enqueue_cooperative_kernel(const pc_sim_kernel *kernel, pc_sim_stream *stream);

/* Sets how much shared memory a block of the kernel with this `run` may have. */
void pc_sim_limit_shared(void (*run)(const void *arguments), size_t static_bytes, size_t total_bytes);

/* Each thread, and the host, holds one pointer for sim/translated.h. This sets it, and returns the old one.
 */
const void *pc_sim_swap_launch(const void *launch);

/* The runtime. A failure is also kept as the calling thread's last error. */

/* Does that, and returns the status. */
pc_sim_status pc_sim_keep(pc_sim_status status);

pc_sim_status pc_sim_enqueue_copy(void *to, const void *from, size_t bytes, pc_sim_stream *stream);
pc_sim_status pc_sim_enqueue_fill(void *memory, uint8_t byte, size_t bytes, pc_sim_stream *stream);
pc_sim_status pc_sim_enqueue_malloc(void **memory, size_t bytes, pc_sim_stream *stream);
pc_sim_status pc_sim_enqueue_free(void *memory, pc_sim_stream *stream);
pc_sim_status pc_sim_synchronise_stream(pc_sim_stream *stream);
pc_sim_status pc_sim_synchronise_device(void);
pc_sim_status pc_sim_is_capturing(const pc_sim_stream *stream, bool *active, bool *invalidated);
pc_sim_status pc_sim_create_stream(pc_sim_stream **stream);
pc_sim_status pc_sim_destroy_stream(pc_sim_stream *stream);
pc_sim_status pc_sim_create_event(pc_sim_event **event);
pc_sim_status pc_sim_destroy_event(pc_sim_event *event);
pc_sim_status pc_sim_record_event(pc_sim_event *event, pc_sim_stream *stream);
pc_sim_status pc_sim_wait_for_event(pc_sim_stream *stream, const pc_sim_event *event);
pc_sim_status pc_sim_time_between(float *milliseconds, const pc_sim_event *start, const pc_sim_event *end);
pc_sim_status pc_sim_malloc(void **memory, size_t bytes, bool host_too);
pc_sim_status pc_sim_free(void *memory);
void pc_sim_memory_left(size_t *free_bytes, size_t *total_bytes);
pc_sim_status pc_sim_register(void *memory, size_t bytes);
pc_sim_status pc_sim_unregister(void *memory);
pc_sim_status pc_sim_device_pointer(void **device, void *host);
pc_sim_status pc_sim_last_error(bool clear);
const char *pc_sim_status_name(pc_sim_status status);
const char *pc_sim_status_text(pc_sim_status status);

/* Makes a __device__ variable of the calling module known to copies and fills, and gives its size. */
pc_sim_status pc_sim_find_variable(const void *variable, size_t *bytes);

/* From now on, calls after a fault still do nothing, but succeed. Many launchers exit at any error, and the
 * finding would be lost with the process. */
void pc_sim_hide_faults(void);

/* Device code */

typedef struct pc_sim_votes {
    uint32_t yes;
    uint32_t no;
} pc_sim_votes;

pc_sim_votes pc_sim_barrier(bool vote);
void pc_sim_grid_barrier(void);

typedef enum pc_sim_wave_op {
    PC_SIM_WAVE_BARRIER,
    PC_SIM_SHUFFLE, /* gives the value of lane `source` */
    PC_SIM_BALLOT,  /* gives the lanes whose value is not 0 */
    PC_SIM_MATCH,   /* gives the lanes whose value is the caller's */
    PC_SIM_ACTIVE,  /* gives the lanes that came */
    PC_SIM_SCATTER, /* gives the value of the highest lane whose `source` is the caller, or 0 */
} pc_sim_wave_op;

/* The value for PC_SIM_ACTIVE on NVIDIA's GPUs, where lanes that have branched apart may stay apart. */
enum {
    PC_SIM_INDEPENDENT_LANES = 1
};

/* Waits for the lanes of `mask` that have not returned. */
uint64_t pc_sim_wave_masked(pc_sim_wave_op op, uint64_t mask, uint64_t value, uint32_t source);

/* Waits for the lanes that hardware in lockstep would bring to the same call. */
uint64_t pc_sim_wave_converged(pc_sim_wave_op op, uint64_t value, uint32_t source);

typedef enum pc_sim_atomic_op {
    PC_SIM_LOAD,
    PC_SIM_STORE,
    PC_SIM_EXCHANGE,
    PC_SIM_COMPARE_EXCHANGE,
    PC_SIM_ADD,
    PC_SIM_SUBTRACT,
    PC_SIM_AND,
    PC_SIM_OR,
    PC_SIM_XOR,
    PC_SIM_NAND,
    PC_SIM_MIN,
    PC_SIM_MAX,
    PC_SIM_SIGNED_MIN,
    PC_SIM_SIGNED_MAX,
    PC_SIM_INCREMENT,
    PC_SIM_DECREMENT,
    PC_SIM_FLOAT_ADD,
} pc_sim_atomic_op;

/* A relaxed atomic operation. Values are zero-extended bits; it returns the old one. */
uint64_t pc_sim_atomic(pc_sim_atomic_op op, void *address, uint32_t bytes, uint64_t value, uint64_t expected);

/* Gives the caller's next atomic on this address the scope of its block. */
void pc_sim_narrow_atomic(const volatile void *address);

/* Comes before a load through the read-only cache. */
void pc_sim_read_only(const void *memory, size_t bytes);

/* Waits until other blocks can see the wave's atomic and volatile stores. It orders nothing else. */
void pc_sim_wait_for_stores(void);

void pc_sim_fence(bool whole_device);
void pc_sim_one_way_fence(bool whole_device, bool acquire);
void pc_sim_sleep(void);
__attribute__((noreturn)) void pc_sim_trap(void);

/* Fails the check `error`, with this reason. */
__attribute__((noreturn)) void pc_sim_unsupported(const char *reason);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
