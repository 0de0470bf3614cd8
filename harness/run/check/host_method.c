/* The host's method: the arrays go to the device in one copy, with their guard regions, and come back in one.
 */
#include "run/check/host_method.h"

#include "base/memory.h"
#include "ops/common/arithmetic.h"
#include "run/check/verdict.h"

#include <string.h>

static void watch_buffers(const pc_execution *execution, const pc_guarded_memory *guarded) {
    const pc_detectors *detectors = pc_backend_of(execution)->detectors;
    const pc_shape *shape = &execution->data->shape;
    for (uint32_t b = 0; detectors != NULL && b < guarded->buffer_count; b++) {
        const pc_buffer *buffer = &guarded->buffers[b];
        const pc_array *array = buffer->array;
        detectors->add_region(&(pc_region){
            .name = buffer->name,
            .start = guarded->device + buffer->offset,
            .bytes = buffer->bytes,
            .item_bytes = pc_buffer_item_bytes(buffer),
            .initialised = array != NULL && (pc_is_input(shape, array) || array->replaces != NULL),
        });
    }
}

/* The memory that is lacking may lie idle in the other method's pool. */
static void prepare(const pc_execution *execution, pc_guarded_memory *guarded, uint64_t fill_seed) {
    pc_require(pc_guarded_prepare(guarded, pc_backend_of(execution), fill_seed));
    if (guarded->device == NULL) {
        pc_pool_trim(&execution->thread->worker->pool, 0);
        pc_require(pc_guarded_prepare(guarded, pc_backend_of(execution), fill_seed));
    }
}

static void *allocate(pc_execution *execution, size_t bytes) {
    pc_thread *thread = execution->thread;
    if (execution->extras_used == thread->extra_count) {
        (void)PC_PUSH(thread->extras, thread->extra_count);
    }
    pc_guarded_memory *guarded = &thread->extras[execution->extras_used];
    pc_guarded_clear(guarded);
    const pc_buffer *buffer = pc_guarded_add(guarded, "allocated scratch", bytes, 1, 0);
    prepare(execution, guarded, ~execution->seed + execution->extras_used);
    if (guarded->device == NULL) {
        uint64_t held = thread->guarded.capacity;
        for (size_t i = 0; i < execution->extras_used; i++) {
            held += thread->extras[i].capacity;
        }
        pc_execution_lacks_memory(execution, held + bytes, held);
        return NULL;
    }
    execution->extras_used++;
    if (!execution->timed) {
        pc_require(
            pc_backend_of(execution)->copy(guarded->device, guarded->before, guarded->used, thread->stream));
    }
    watch_buffers(execution, guarded);
    return guarded->device + buffer->offset;
}

static void add_scratch(const pc_execution *execution, pc_guarded_memory *guarded, size_t bytes) {
    pc_guarded_add(guarded, "scratch", bytes, 1, (size_t)execution->data->named.scratch_shift.number);
}

static void plan_buffers(pc_execution *execution) {
    const pc_shape *shape = &execution->data->shape;
    pc_guarded_memory *guarded = &execution->thread->guarded;
    pc_guarded_clear(guarded);
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        /* The inputs come first, so an input's buffer has its index. */
        pc_buffer *buffer = array->replaces != NULL
                                ? &guarded->buffers[array->replaces - shape->arrays]
                                : pc_guarded_add(guarded, "", pc_array_bytes(array),
                                                 pc_type_bytes(array->type), shape->call.shift);
        buffer->name = array->name;
        buffer->array = array;
    }
    if (execution->shared_scratch == NULL) {
        add_scratch(execution, guarded, execution->call.scratch_bytes);
    }
}

/* A narrow fill value often equals the answer by chance, and would hide an item that was never written. */
static void avoid_answer(const pc_execution *execution, const pc_array *array, void *filled) {
    const void *answer = pc_array_in(&execution->answer->call, array);
    for (uint64_t i = 0; pc_type_bytes(array->type) <= 2 && i < array->length; i++) {
        const pc_bits item = pc_get(filled, array->type, i);
        if (item == pc_get(answer, array->type, i)) {
            pc_put(filled, array->type, i, item ^ 0x40);
        }
    }
}

static bool place(pc_execution *execution) {
    const pc_shape *shape = &execution->data->shape;
    pc_guarded_memory *guarded = &execution->thread->guarded;
    plan_buffers(execution);
    prepare(execution, guarded, execution->seed);
    if (guarded->device == NULL) {
        return pc_execution_lacks_memory(execution, guarded->used, 0);
    }
    for (uint32_t a = 0; a < shape->array_count; a++) {
        const pc_array *array = &shape->arrays[a];
        const size_t offset = pc_execution_buffer(execution, array)->offset;
        pc_place_array(&execution->call, array, guarded->device + offset);
        if (a < shape->input_count) {
            memcpy(guarded->before + offset, pc_array_in(&execution->data->inputs, array),
                   pc_array_bytes(array));
        } else if (array->replaces == NULL && execution->answer != NULL) {
            avoid_answer(execution, array, guarded->before + offset);
        }
    }
    const pc_guarded_memory *holder = execution->shared_scratch != NULL ? execution->shared_scratch : guarded;
    execution->call.scratch = holder->device + holder->buffers[holder->buffer_count - 1].offset;
    return true;
}

/* The other inputs are zeros, which any op takes, in the same segments. */
static void send(pc_execution *execution, bool other_input) {
    const pc_backend *backend = pc_backend_of(execution);
    const pc_shape *shape = &execution->data->shape;
    const pc_guarded_memory *guarded = &execution->thread->guarded;
    memcpy(guarded->after, guarded->before, other_input ? guarded->used : 0);
    for (uint32_t a = 0; other_input && a < shape->input_count; a++) {
        const pc_source_kind kind = shape->arrays[a].source.kind;
        if (kind != PC_FROM_BEGINS && kind != PC_FROM_ENDS) {
            memset(guarded->after + guarded->buffers[a].offset, 0, guarded->buffers[a].bytes);
        }
    }
    pc_require(backend->copy(guarded->device, other_input ? guarded->after : guarded->before, guarded->used,
                             execution->thread->stream));
}

static void watch(const pc_execution *execution) {
    watch_buffers(execution, &execution->thread->guarded);
}

static void collect(pc_execution *execution, bool ran) {
    const pc_thread *thread = execution->thread;
    for (size_t i = 0; ran && i <= execution->extras_used; i++) {
        const pc_guarded_memory *guarded = i < execution->extras_used ? &thread->extras[i] : &thread->guarded;
        pc_require(
            pc_backend_of(execution)->copy(guarded->after, guarded->device, guarded->used, thread->stream));
    }
}

const pc_method pc_host_method = {place, send, allocate, collect, pc_judge_on_host, watch};

bool pc_place_shared_scratch(const pc_execution *execution, size_t bytes) {
    pc_guarded_memory *guarded = &execution->thread->guarded;
    pc_guarded_clear(guarded);
    add_scratch(execution, guarded, bytes);
    prepare(execution, guarded, ~execution->seed);
    if (guarded->device == NULL) {
        return pc_execution_lacks_memory(execution, guarded->used, 0);
    }
    pc_require(pc_backend_of(execution)->copy(guarded->device, guarded->before, guarded->used,
                                              execution->thread->stream));
    return true;
}

void pc_fetch_scratch_guards(const pc_thread *thread) {
    const pc_backend *backend = thread->worker->backend;
    const pc_guarded_memory *guarded = &thread->guarded;
    const size_t past = guarded->buffers->offset + guarded->buffers->bytes;
    pc_require(backend->copy(guarded->after, guarded->device, guarded->buffers->offset, thread->stream));
    pc_require(
        backend->copy(guarded->after + past, guarded->device + past, guarded->used - past, thread->stream));
    pc_require(backend->synchronise(thread->stream));
}
