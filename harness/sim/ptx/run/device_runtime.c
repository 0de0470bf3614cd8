/* The part of the CUDA runtime that kernels call. nvcc turns a launch into a request for a buffer, stores of
 * the arguments, and a call that launches the buffer. */
#include "sim/common/host_memory.h"
#include "sim/detect/region.h"
#include "sim/execute/grid.h"
#include "sim/ptx/run/kernel.h"
#include "sim/ptx/run/library.h"
#include "sim/ptx/run/memory.h"
#include "sim/ptx/run/stack.h"

#include <stdlib.h>

/* A stream is a mere number. The first few are CUDA's own. */
enum {
    PER_THREAD_STREAM = 2,
    TAIL_STREAM = 3,
    FIRE_AND_FORGET_STREAM = 4,
    FIRST_CREATED_STREAM = PC_SIM_MOST_THREADS + 8,
    COPY_THREADS = 32,
};

/* A copy or a fill takes its turn in a stream as this kernel does. With no source, it fills. */
static const char copier[] =
    ".entry copy(.param .u64 to, .param .u64 from, .param .u64 bytes, .param .u8 fill) {"
    ".reg .u64 t, f, n, i, a; .reg .u16 b; .reg .pred done, reads;"
    "ld.param.u64 t, [to]; ld.param.u64 f, [from]; ld.param.u64 n, [bytes];"
    "ld.param.u8 b, [fill]; setp.ne.u64 reads, f, 0; cvt.u64.u32 i, %tid.x;"
    "next: setp.ge.u64 done, i, n; @done ret;"
    "add.u64 a, f, i; @reads ld.global.u8 b, [a]; add.u64 a, t, i; st.global.u8 [a], b;"
    "add.u64 i, i, 32; bra next; }";

typedef struct buffer {
    pc_sim_kernel kernel;
    pc_sim_region *region;
    struct buffer *next;
} buffer;

static struct {
    buffer *buffers;
    uint64_t streams;
    pc_ptx_program **copiers;
    size_t copier_count;
    size_t copier_capacity;
} runtime;

static uint64_t keep(pc_sim_status status) {
    if (status != PC_SIM_SUCCESS) {
        pc_sim.thread->last_error = status;
    }
    return status;
}

static uint64_t get_buffer(const pc_ptx_library_call *call) {
    pc_ptx_symbol *symbol = pc_ptx_function_at(call->run->program->unit, pc_ptx_argument(call, 0));
    if (symbol == NULL || symbol->kind != PC_PTX_KERNEL || !symbol->defined) {
        pc_ptx_fail((uint32_t)pc_sim_lane_bit(pc_sim.thread), call->instruction.site,
                    "a kernel launches something that is not a kernel of its module");
        return 0;
    }
    pc_ptx_launch launch = {.shared_bytes = (uint32_t)pc_ptx_argument(call, 3)};
    pc_ptx_copy_argument(call, 1, &launch.grid_size, sizeof launch.grid_size);
    pc_ptx_copy_argument(call, 2, &launch.block_size, sizeof launch.block_size);
    pc_ptx_program *program = pc_ptx_program_of(symbol);
    buffer *made = pc_sim_need(malloc(sizeof *made));
    *made = (buffer){.kernel = pc_ptx_make_kernel(program, &launch), .next = runtime.buffers};
    made->region = pc_sim_add_region((pc_sim_region){
        .start = (uintptr_t)made->kernel.arguments + PC_SIM_ARGUMENT_ALIGNMENT,
        .bytes = program->argument_bytes,
        .space = PC_SIM_ALLOCATED,
        .name = "a launch's arguments",
    });
    runtime.buffers = made;
    return made->region->start;
}

static void drop_buffer(buffer **link) {
    buffer *dropped = *link;
    *link = dropped->next;
    pc_sim_remove_region(dropped->region);
    free((void *)dropped->kernel.arguments);
    free(dropped);
}

void pc_ptx_reset_device_runtime(void) {
    while (runtime.buffers != NULL) {
        drop_buffer(&runtime.buffers);
    }
    runtime.streams = 0;
}

static uint64_t launch_in(const pc_sim_kernel *kernel, uint64_t stream) {
    const pc_sim_status status = pc_ptx_check_kernel(kernel);
    if (status != PC_SIM_SUCCESS || stream == TAIL_STREAM) {
        return keep(status != PC_SIM_SUCCESS ? status : pc_sim_launch_tail(kernel));
    }
    const uint64_t own = FIRST_CREATED_STREAM - 1 - pc_sim.thread_id % PC_SIM_MOST_THREADS;
    return keep(pc_sim_launch_child(kernel, pc_sim_pointer(stream == PER_THREAD_STREAM ? own : stream),
                                    stream != FIRE_AND_FORGET_STREAM));
}

static uint64_t launch_buffer(const pc_ptx_library_call *call) {
    buffer **link = &runtime.buffers;
    while (*link != NULL && (*link)->region->start != pc_ptx_argument(call, 0)) {
        link = &(*link)->next;
    }
    if (*link == NULL) {
        return keep(PC_SIM_INVALID_VALUE);
    }
    const uint64_t status = launch_in(&(*link)->kernel, pc_ptx_argument(call, 1));
    drop_buffer(link);
    return status;
}

/* Each call has a kernel of its own, so that reports name the line of the call. */
static pc_ptx_program *copier_at(uint32_t site) {
    for (size_t index = 0; index < runtime.copier_count; index++) {
        if (runtime.copiers[index]->code[0].site == site) {
            return runtime.copiers[index];
        }
    }
    pc_ptx_unit *unit = pc_ptx_add_unit(NULL, copier);
    pc_ptx_program *program = pc_ptx_program_of(pc_ptx_find_symbol(unit, pc_ptx_name("copy")));
    for (size_t index = 0; index < program->code_count; index++) {
        program->code[index].site = site;
    }
    runtime.copiers = pc_sim_grow(runtime.copiers, sizeof(pc_ptx_program *), runtime.copier_count,
                                  &runtime.copier_capacity);
    runtime.copiers[runtime.copier_count++] = program;
    return program;
}

static uint64_t launch_copier(const pc_ptx_library_call *call, uint64_t from, uint64_t fill,
                              uint64_t stream) {
    uint64_t to = pc_ptx_argument(call, 0);
    uint64_t bytes = pc_ptx_argument(call, 2);
    void *arguments[] = {&to, &from, &bytes, &fill};
    const pc_sim_kernel kernel =
        pc_ptx_make_kernel(copier_at(call->instruction.site),
                           &(pc_ptx_launch){{1, 1, 1}, {COPY_THREADS, 1, 1}, .arguments = arguments});
    const uint64_t status = launch_in(&kernel, stream);
    free((void *)kernel.arguments);
    return status;
}

static uint64_t copy(const pc_ptx_library_call *call) {
    const uint64_t from = pc_ptx_argument(call, 1);
    return from == 0 ? keep(PC_SIM_INVALID_VALUE) : launch_copier(call, from, 0, pc_ptx_argument(call, 4));
}

static uint64_t fill(const pc_ptx_library_call *call) {
    return launch_copier(call, 0, pc_ptx_argument(call, 1), pc_ptx_argument(call, 3));
}

static uint64_t give(const pc_ptx_library_call *call, uint64_t value, uint32_t bytes) {
    pc_ptx_write(call->run, &call->instruction, pc_ptx_argument(call, 0), bytes, &value,
                 (pc_sim_undefined){0});
    pc_ptx_mark_locals(call->run->wave, pc_ptx_argument(call, 0), bytes, (pc_ptx_doubt){0});
    return PC_SIM_SUCCESS;
}

static uint64_t create_stream(const pc_ptx_library_call *call) {
    return give(call, FIRST_CREATED_STREAM + runtime.streams++, sizeof(void *));
}

static uint64_t destroy_stream(const pc_ptx_library_call *call) {
    const bool created = pc_ptx_argument(call, 0) - FIRST_CREATED_STREAM < runtime.streams;
    return keep(created ? PC_SIM_SUCCESS : PC_SIM_INVALID_HANDLE);
}

static uint64_t get_device(const pc_ptx_library_call *call) {
    return give(call, 0, sizeof(int32_t));
}

static uint64_t peek_at_error(const pc_ptx_library_call *call) {
    (void)call;
    return pc_sim.thread->last_error;
}

static uint64_t take_error(const pc_ptx_library_call *call) {
    const uint64_t status = peek_at_error(call);
    pc_sim.thread->last_error = PC_SIM_SUCCESS;
    return status;
}

static uint64_t error_text(const pc_ptx_library_call *call) {
    return (uintptr_t)pc_sim_status_text((pc_sim_status)pc_ptx_argument(call, 0));
}

static uint64_t error_name(const pc_ptx_library_call *call) {
    return (uintptr_t)pc_sim_status_name((pc_sim_status)pc_ptx_argument(call, 0));
}

pc_ptx_library_function *pc_ptx_find_runtime_function(pc_ptx_token name) {
    static const struct {
        const char *name;
        pc_ptx_library_function *function;
    } functions[] = {
        {"__cudaCDP2GetParameterBufferV2", get_buffer},
        {"__cudaCDP2LaunchDeviceV2", launch_buffer},
        {"__cudaCDP2MemcpyAsync", copy},
        {"__cudaCDP2MemsetAsync", fill},
        {"__cudaCDP2StreamCreateWithFlags", create_stream},
        {"__cudaCDP2StreamDestroy", destroy_stream},
        {"__cudaCDP2GetDevice", get_device},
        {"__cudaCDP2PeekAtLastError", peek_at_error},
        {"__cudaCDP2GetLastError", take_error},
        {"__cudaCDP2GetErrorString", error_text},
        {"__cudaCDP2GetErrorName", error_name},
    };
    for (size_t index = 0; index < sizeof functions / sizeof *functions; index++) {
        if (pc_ptx_is(name, functions[index].name)) {
            return functions[index].function;
        }
    }
    return NULL;
}
