/* Running a subject. judge.c has the checks. */
#include "run/trial.h"

#include "base/memory.h"
#include "ops/arithmetic.h"
#include "ops/data.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool pc_verdict_fail(pc_verdict *verdict, const char *check, const char *format, ...) {
    verdict->status = PC_FAILED;
    snprintf(verdict->check, sizeof verdict->check, "%s", check);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->detail.text, sizeof verdict->detail.text, format, arguments);
    va_end(arguments);
    return false;
}

bool pc_verdict_short_of_memory(pc_verdict *verdict, const char *where, uint64_t needed, uint64_t available) {
    verdict->status = PC_SKIP;
    verdict->check[0] = '\0';
    verdict->short_of_memory = true;
    return PC_FAIL(&verdict->detail,
                   "too little memory: it needs %" PRIu64 " MiB, and the %s has %" PRIu64 " MiB",
                   (needed >> 20) + 1, where, available >> 20);
}

const pc_buffer *pc_trial_buffer(const pc_trial *trial, const pc_array *array) {
    const pc_buffer *buffer = trial->station->arena.buffers;
    while (buffer->array != array && buffer->array->replaces != array) {
        buffer++;
    }
    return buffer;
}

static const pc_backend *backend_of(const pc_trial *trial) {
    return trial->station->worker->backend;
}

static void watch_buffers(const pc_trial *trial, const pc_arena *arena) {
    const pc_detectors *detectors = backend_of(trial)->detectors;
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

static void *allocate_extra(const pc_call *call, size_t bytes) {
    pc_trial *trial = call->allocator;
    pc_station *station = trial->station;
    if (call->graph) {
        return NULL;
    }
    if (trial->extras_used == station->extra_count) {
        (void)PC_PUSH(station->extras, station->extra_count);
    }
    pc_arena *arena = &station->extras[trial->extras_used];
    pc_arena_clear(arena);
    const pc_buffer *buffer = pc_arena_add(arena, "allocated scratch", bytes, 0);
    pc_require(pc_arena_prepare(arena, backend_of(trial), ~trial->seed + trial->extras_used));
    if (arena->device == NULL) {
        trial->out_of_memory = true;
        pc_verdict_short_of_memory(trial->verdict, "device", bytes, backend_of(trial)->free_bytes());
        return NULL;
    }
    trial->extras_used++;
    pc_require(backend_of(trial)->copy(arena->device, arena->before, arena->used, station->stream));
    if (trial->contract->synchronous) {
        pc_require(backend_of(trial)->synchronise(station->stream));
    }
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

static void place_arrays(pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    const pc_arena *arena = &trial->station->arena;
    for (uint32_t a = 0; a < shape->array_count; a++) {
        const pc_array *array = &shape->arrays[a];
        const size_t offset = pc_trial_buffer(trial, array)->offset;
        pc_place_array(&trial->call, array, arena->device + offset);
        if (a < shape->input_count) {
            memcpy(arena->before + offset, pc_array_in(&trial->work->inputs, array), pc_array_bytes(array));
        } else if (array->replaces == NULL) {
            avoid_answer(trial, array, arena->before + offset);
        }
    }
    trial->call.scratch = arena->device + arena->buffers[arena->buffer_count - 1].offset;
    trial->call.stream = trial->station->stream;
    trial->call.allocate = allocate_extra;
    trial->call.allocator = trial;
}

static bool fail_with_error(const pc_trial *trial, const char *problem) {
    return !trial->out_of_memory && pc_verdict_fail(trial->verdict, "error", "%s", problem);
}

/* Sends the arena, and runs the subject or else replays its graph. On a GPU that may still be under way. */
static bool execute(pc_trial *trial, const uint8_t *contents, void *graph) {
    const pc_backend *backend = backend_of(trial);
    const pc_arena *arena = &trial->station->arena;
    void *stream = trial->station->stream;
    pc_require(backend->copy(arena->device, contents, arena->used, stream));
    if (trial->contract->synchronous) {
        pc_require(backend->synchronise(stream));
    }
    if (backend->detectors != NULL) {
        backend->detectors->begin(trial->seed);
        watch_buffers(trial, arena);
    }
    const char *problem = graph != NULL ? backend->replay(graph, stream) : trial->subject->run(&trial->call);
    bool ok = problem == NULL || fail_with_error(trial, problem);
    if (backend->detectors == NULL) {
        /* Alone, it also answers for what it left running on other streams. */
        pc_require(trial->alone ? backend->synchronise(NULL) : ok ? NULL : backend->synchronise(stream));
        return ok;
    }
    problem = backend->synchronise(NULL);
    ok = ok && (problem == NULL || fail_with_error(trial, problem));
    backend->detectors->end(&trial->finding);
    const pc_finding *finding = &trial->finding;
    return finding->check != NULL && !finding->note
               ? pc_verdict_fail(trial->verdict, finding->check, "%s", finding->detail)
               : ok;
}

/* The graph first runs on other data, so that anything it keeps from a launch shows in the next. */
static bool execute_decoy(pc_trial *trial, void *graph) {
    const pc_shape *shape = &trial->work->shape;
    const pc_arena *arena = &trial->station->arena;
    memcpy(arena->after, arena->before, arena->used);
    for (uint32_t a = 0; a < shape->input_count; a++) {
        const pc_source_kind kind = shape->arrays[a].source.kind;
        if (kind != PC_FROM_BEGINS && kind != PC_FROM_ENDS) {
            memset(arena->after + arena->buffers[a].offset, 0, arena->buffers[a].bytes);
        }
    }
    return execute(trial, arena->after, graph);
}

static bool execute_graph(pc_trial *trial) {
    const pc_backend *backend = backend_of(trial);
    void *stream = trial->station->stream;
    void *graph = NULL;
    pc_require(backend->begin_capture(stream));
    const char *problem = trial->subject->run(&trial->call);
    bool ok = problem == NULL || pc_verdict_fail(trial->verdict, "error", "during capture: %s", problem);
    problem = backend->end_capture(stream, &graph);
    ok = ok &&
         (problem == NULL || pc_verdict_fail(trial->verdict, "error", "the capture failed: %s", problem));
    ok = ok && execute_decoy(trial, graph) && execute(trial, trial->station->arena.before, graph);
    pc_require(backend->synchronise(stream));
    if (problem == NULL) {
        backend->release_graph(graph);
    }
    return ok;
}

static void bring_back(const pc_trial *trial) {
    const pc_station *station = trial->station;
    for (size_t i = 0; i <= trial->extras_used; i++) {
        const pc_arena *arena = i < trial->extras_used ? &station->extras[i] : &station->arena;
        pc_require(backend_of(trial)->copy(arena->after, arena->device, arena->used, station->stream));
    }
    pc_require(backend_of(trial)->synchronise(station->stream));
}

bool pc_trial_run(pc_trial *trial) {
    const pc_subject *subject = trial->subject;
    pc_arena *arena = &trial->station->arena;
    trial->call = trial->work->shape.call;
    size_t scratch_bytes = 0;
    const char *problem =
        subject->size_scratch != NULL ? subject->size_scratch(&trial->call, &scratch_bytes) : NULL;
    if (problem != NULL) {
        pc_require(backend_of(trial)->synchronise(trial->station->stream));
        return pc_verdict_fail(trial->verdict, "error", "while sizing the scratch: %s", problem);
    }
    if (scratch_bytes >
        trial->station->worker->device.memory_bytes + 64 * pc_work_device_bytes(trial->work)) {
        return pc_verdict_fail(trial->verdict, "error", "it asks for %zu bytes of scratch", scratch_bytes);
    }
    trial->call.scratch_bytes = scratch_bytes;
    plan_buffers(trial);
    pc_require(pc_arena_prepare(arena, backend_of(trial), trial->seed));
    if (arena->device == NULL) {
        return pc_verdict_short_of_memory(trial->verdict, "device", arena->used,
                                          backend_of(trial)->free_bytes());
    }
    place_arrays(trial);
    if (!(trial->call.graph ? execute_graph(trial) : execute(trial, arena->before, NULL))) {
        return false;
    }
    bring_back(trial);
    return true;
}
