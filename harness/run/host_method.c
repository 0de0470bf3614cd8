/* The host's method: the arrays go to the device in one copy, with their guard bands, and come back in one.
 */
#include "run/host_method.h"

#include "base/memory.h"
#include "ops/arithmetic.h"
#include "run/verdict.h"

#include <string.h>

const pc_buffer *pc_trial_buffer(const pc_trial *trial, const pc_array *array) {
    const pc_buffer *buffer = trial->station->arena.buffers;
    while (buffer->array != array && buffer->array->replaces != array) {
        buffer++;
    }
    return buffer;
}

static void watch_buffers(const pc_trial *trial, const pc_arena *arena) {
    const pc_detectors *detectors = pc_backend_of(trial)->detectors;
    const pc_shape *shape = &trial->work->shape;
    for (uint32_t b = 0; detectors != NULL && b < arena->buffer_count; b++) {
        const pc_buffer *buffer = &arena->buffers[b];
        const pc_array *array = buffer->array;
        detectors->add_region(&(pc_region){
            .name = buffer->name,
            .start = arena->device + buffer->offset,
            .bytes = buffer->bytes,
            .item_bytes = pc_buffer_item_bytes(buffer),
            .initialised = array != NULL && (pc_is_input(shape, array) || array->replaces != NULL),
        });
    }
}

/* The memory that is lacking may lie idle in the other method's pool. */
static void prepare(const pc_trial *trial, pc_arena *arena, uint64_t dirt_seed) {
    pc_require(pc_arena_prepare(arena, pc_backend_of(trial), dirt_seed));
    if (arena->device == NULL) {
        pc_pool_trim(&trial->station->worker->pool, 0);
        pc_require(pc_arena_prepare(arena, pc_backend_of(trial), dirt_seed));
    }
}

static void *allocate(pc_trial *trial, size_t bytes) {
    pc_station *station = trial->station;
    if (trial->extras_used == station->extra_count) {
        (void)PC_PUSH(station->extras, station->extra_count);
    }
    pc_arena *arena = &station->extras[trial->extras_used];
    pc_arena_clear(arena);
    const pc_buffer *buffer = pc_arena_add(arena, "allocated scratch", bytes, 0);
    prepare(trial, arena, ~trial->seed + trial->extras_used);
    if (arena->device == NULL) {
        uint64_t held = station->arena.capacity;
        for (size_t i = 0; i < trial->extras_used; i++) {
            held += station->extras[i].capacity;
        }
        pc_trial_lacks_memory(trial, held + bytes, held);
        return NULL;
    }
    trial->extras_used++;
    pc_require(trial->timed
                   ? NULL
                   : pc_backend_of(trial)->copy(arena->device, arena->before, arena->used, station->stream));
    watch_buffers(trial, arena);
    return arena->device + buffer->offset;
}

static void plan_buffers(pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    pc_arena *arena = &trial->station->arena;
    pc_arena_clear(arena);
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        /* The inputs come first, so an input's buffer has its index. */
        pc_buffer *buffer = array->replaces != NULL
                                ? &arena->buffers[array->replaces - shape->arrays]
                                : pc_arena_add(arena, "", pc_array_bytes(array),
                                               (size_t)shape->call.shift * pc_type_bytes(array->type));
        buffer->name = array->name;
        buffer->array = array;
    }
    pc_arena_add(arena, "scratch", trial->call.scratch_bytes,
                 (size_t)trial->work->named.scratch_shift.number);
}

/* Narrow dirt often equals the answer by chance, and would hide an item that was never written. */
static void avoid_answer(const pc_trial *trial, const pc_array *array, void *dirt) {
    const void *answer = pc_array_in(&trial->answer->call, array);
    for (uint64_t i = 0; pc_type_bytes(array->type) <= 2 && i < array->length; i++) {
        const pc_bits item = pc_get(dirt, array->type, i);
        if (item == pc_get(answer, array->type, i)) {
            pc_put(dirt, array->type, i, item ^ 0x40);
        }
    }
}

static bool place(pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    pc_arena *arena = &trial->station->arena;
    plan_buffers(trial);
    prepare(trial, arena, trial->seed);
    if (arena->device == NULL) {
        return pc_trial_lacks_memory(trial, arena->used, 0);
    }
    for (uint32_t a = 0; a < shape->array_count; a++) {
        const pc_array *array = &shape->arrays[a];
        const size_t offset = pc_trial_buffer(trial, array)->offset;
        pc_place_array(&trial->call, array, arena->device + offset);
        if (a < shape->input_count) {
            memcpy(arena->before + offset, pc_array_in(&trial->work->inputs, array), pc_array_bytes(array));
        } else if (array->replaces == NULL && trial->answer != NULL) {
            avoid_answer(trial, array, arena->before + offset);
        }
    }
    trial->call.scratch = arena->device + arena->buffers[arena->buffer_count - 1].offset;
    return true;
}

/* A decoy's inputs are zeros, which any op takes, in the same segments. */
static void send(pc_trial *trial, bool decoy) {
    const pc_backend *backend = pc_backend_of(trial);
    const pc_shape *shape = &trial->work->shape;
    const pc_arena *arena = &trial->station->arena;
    memcpy(arena->after, arena->before, decoy ? arena->used : 0);
    for (uint32_t a = 0; decoy && a < shape->input_count; a++) {
        const pc_source_kind kind = shape->arrays[a].source.kind;
        if (kind != PC_FROM_BEGINS && kind != PC_FROM_ENDS) {
            memset(arena->after + arena->buffers[a].offset, 0, arena->buffers[a].bytes);
        }
    }
    pc_require(backend->copy(arena->device, decoy ? arena->after : arena->before, arena->used,
                             trial->station->stream));
    if (backend->detectors != NULL) {
        backend->detectors->begin(trial->seed);
        watch_buffers(trial, arena);
    }
}

static void collect(pc_trial *trial, bool ran) {
    const pc_station *station = trial->station;
    for (size_t i = 0; ran && i <= trial->extras_used; i++) {
        const pc_arena *arena = i < trial->extras_used ? &station->extras[i] : &station->arena;
        pc_require(pc_backend_of(trial)->copy(arena->after, arena->device, arena->used, station->stream));
    }
    pc_require(pc_backend_of(trial)->synchronise(station->stream));
}

const pc_method pc_host_method = {place, send, allocate, collect, pc_judge_on_host};
