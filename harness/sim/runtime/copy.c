/* The calls that enqueue copies and fills. Whether the host waits for one follows "API synchronization
 * behavior" in the manual of CUDA's runtime. */
#include "portable/sim/sim/ptx.h"
#include "sim/common/lock.h"
#include "sim/detect/host_array.h"
#include "sim/detect/shadow.h"
#include "sim/native/hook.h"
#include "sim/runtime/capture.h"
#include "sim/runtime/graph.h"
#include "sim/runtime/status.h"
#include "sim/runtime/waiting.h"

/* How many bytes the compiler knows to lie at an address. */
typedef struct known_array {
    const void *start;
    size_t bytes;
} known_array;

static _Thread_local known_array known_to, known_from;

void pc_sim_bound_next_copy(const void *to, size_t to_bytes, const void *from, size_t from_bytes) {
    known_to = (known_array){to, to_bytes};
    known_from = (known_array){from, from_bytes};
}

/* Returns how many of the bytes can safely be copied. */
static size_t check_side(const void *memory, size_t bytes, known_array *known, uint32_t kind,
                         uintptr_t site) {
    const size_t known_bytes = known->start == memory ? known->bytes : SIZE_MAX;
    *known = (known_array){0};
    return bytes > 0 && pc_sim_type_of_memory(memory) == PC_SIM_UNREGISTERED_MEMORY
               ? pc_sim_check_host_array((uintptr_t)memory, bytes, known_bytes, kind, site)
               : bytes;
}

static bool is_in_host(pc_sim_memory_type type) {
    return type == PC_SIM_UNREGISTERED_MEMORY || type == PC_SIM_HOST_MEMORY;
}

static pc_sim_status run_copy(pc_sim_command copy, pc_sim_stream *stream, bool blocking) {
    const pc_sim_memory_type to = pc_sim_type_of_memory(copy.to);
    const pc_sim_memory_type from = pc_sim_type_of_memory(copy.from);
    /* Such a copy returns when its source has been read, which may be before the device has the bytes. */
    const bool staged = from == PC_SIM_UNREGISTERED_MEMORY && to == PC_SIM_DEVICE_MEMORY;
    const bool within_device = from == PC_SIM_DEVICE_MEMORY && to == PC_SIM_DEVICE_MEMORY;
    if (blocking && staged) {
        pc_sim_host_waits_for_stream(stream);
    }
    const pc_sim_status status = pc_sim_enqueue(copy, stream);
    if ((is_in_host(from) && is_in_host(to)) || (blocking && !staged && !within_device)) {
        pc_sim_host_waits_for_stream(stream);
    } else if (to == PC_SIM_UNREGISTERED_MEMORY) {
        pc_sim_host_happens_to_wait(stream, copy.site);
    }
    return status;
}

pc_sim_status pc_sim_copy_memory(void *to, const void *from, size_t bytes, pc_sim_stream *stream,
                                 bool blocking, const void *site) {
    PC_SIM_LOCKED;
    pc_sim_require_host();
    if (bytes > 0 && (to == NULL || from == NULL)) {
        return pc_sim_keep(PC_SIM_INVALID_VALUE);
    }
    pc_sim_command copy = {.type = PC_SIM_COPY_COMMAND,
                           .to = to,
                           .from = from,
                           .site = site != NULL ? (uintptr_t)site : PC_SIM_SITE};
    copy.bytes = check_side(from, bytes, &known_from, PC_SIM_READ, copy.site);
    copy.bytes = check_side(to, copy.bytes, &known_to, PC_SIM_WRITE, copy.site);
    if (pc_sim_is_captured(stream)) {
        return pc_sim_enqueue(copy, stream);
    }
    if (blocking && pc_sim_allow_blocking_call() == PC_SIM_CAPTURING) {
        return PC_SIM_CAPTURING;
    }
    return bytes == 0 ? pc_sim_device_status() : run_copy(copy, stream, blocking);
}

pc_sim_status pc_sim_fill_memory(void *memory, uint8_t byte, size_t bytes, pc_sim_stream *stream,
                                 bool blocking, const void *site) {
    PC_SIM_LOCKED;
    const pc_sim_status status =
        pc_sim_enqueue((pc_sim_command){.type = PC_SIM_FILL_COMMAND,
                                        .to = memory,
                                        .byte = byte,
                                        .bytes = bytes,
                                        .site = site != NULL ? (uintptr_t)site : PC_SIM_SITE},
                       stream);
    if (blocking && !pc_sim_is_captured(stream) && pc_sim_type_of_memory(memory) != PC_SIM_DEVICE_MEMORY) {
        pc_sim_host_waits_for_stream(stream);
    }
    return status;
}

/* Modules of release 0.1 call these two for every form. They do not tell of the heap's blocks that they free.
 */

pc_sim_status pc_sim_enqueue_copy(void *to, const void *from, size_t bytes, pc_sim_stream *stream) {
    pc_sim_forget_heap();
    return pc_sim_copy_memory(to, from, bytes, stream, true, __builtin_return_address(0));
}

pc_sim_status pc_sim_enqueue_fill(void *memory, uint8_t byte, size_t bytes, pc_sim_stream *stream) {
    return pc_sim_fill_memory(memory, byte, bytes, stream, true, __builtin_return_address(0));
}
