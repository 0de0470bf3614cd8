/* The device's method: each array has its own mapping, and never leaves the device. */
#include "run/check/device_method.h"

#include "base/memory.h"
#include "run/check/verdict.h"
#include "verify/certificate.h"

#include <string.h>

static void perform(void *context, const pc_task *task, pc_tally *tally) {
    const pc_thread *thread = context;
    const pc_backend *backend = thread->worker->backend;
    const pc_desk *desk = thread->desk;
    const size_t bytes = offsetof(pc_tally, flaw);
    if (tally != NULL) {
        pc_require(backend->copy(desk->device_tally, &desk->pinned->zero, bytes, thread->stream));
    }
    pc_require(thread->worker->verifier.launch(task, desk->device_tally, thread->stream));
    if (tally != NULL) {
        pc_require(backend->copy(&desk->pinned->tally, desk->device_tally, bytes, thread->stream));
        pc_require(backend->synchronise(thread->stream));
        memcpy(tally, &desk->pinned->tally, bytes);
    }
}

static void read_line(void *context, const void *device, uint8_t *host) {
    const pc_thread *thread = context;
    pc_require(
        thread->worker->backend->copy(thread->desk->pinned->line, device, PC_LINE_BYTES, thread->stream));
    pc_require(thread->worker->backend->synchronise(thread->stream));
    memcpy(host, thread->desk->pinned->line, PC_LINE_BYTES);
}

static pc_desk *desk_of(pc_thread *thread) {
    if (thread->desk == NULL) {
        void *tally = NULL;
        void *pinned = NULL;
        thread->desk = pc_allocate(1, sizeof *thread->desk);
        pc_require(thread->worker->backend->allocate(sizeof(pc_tally), &tally));
        pc_require(thread->worker->backend->allocate_host(sizeof *thread->desk->pinned, &pinned));
        if (tally == NULL || pinned == NULL) {
            pc_run_short("device memory");
        }
        thread->desk->device_tally = tally;
        thread->desk->pinned = pinned;
        thread->desk->pinned->zero = (pc_tally){0};
        /* A step whose tally nobody wants may still read it, which a --wrap tool would report. */
        pc_require(thread->worker->backend->copy(tally, &thread->desk->pinned->zero, sizeof(pc_tally),
                                                 thread->stream));
    }
    return thread->desk;
}

/* Between moats a buffer lies against an edge, as nearly as its alignment lets it: mostly the far one. */
static size_t offset_in(const pc_execution *execution, pc_mapping mapping, size_t bytes, size_t shift) {
    if (!execution->thread->worker->device.moats) {
        return PC_GUARD_BYTES + shift;
    }
    return execution->seed % 4 == 0 ? shift : (mapping.bytes - bytes - shift) / 256 * 256 + shift;
}

static pc_fenced *add_fenced(pc_execution *execution, const char *name, size_t bytes, size_t shift) {
    pc_worker *worker = execution->thread->worker;
    pc_desk *desk = desk_of(execution->thread);
    pc_mapping mapping = {0};
    if (bytes <= worker->device.memory_bytes) {
        pc_require(pc_pool_take(&worker->pool, bytes + shift + (size_t)2 * PC_GUARD_BYTES, &mapping));
    }
    if (mapping.memory == NULL) {
        uint64_t held = 0;
        for (size_t i = 0; i < desk->fenced_count; i++) {
            held += desk->fenced[i].mapping.bytes;
        }
        const uint64_t planned = pc_case_data_device_bytes(execution->data) + execution->call.scratch_bytes;
        pc_execution_lacks_memory(execution, held + bytes > planned ? held + bytes : planned, held);
        return NULL;
    }
    pc_fenced *fenced = PC_PUSH(desk->fenced, desk->fenced_count);
    *fenced = (pc_fenced){
        {.name = name, .offset = offset_in(execution, mapping, bytes, shift), .bytes = bytes}, mapping};
    return fenced;
}

static bool place_arrays(pc_execution *execution) {
    const pc_shape *shape = &execution->data->shape;
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        /* The inputs come first, so an input's buffer has its index. */
        pc_fenced *fenced = array->replaces != NULL
                                ? &execution->thread->desk->fenced[array->replaces - shape->arrays]
                                : add_fenced(execution, "", pc_array_bytes(array),
                                             (size_t)shape->call.shift * pc_type_bytes(array->type));
        if (fenced == NULL) {
            return false;
        }
        fenced->buffer.name = array->name;
        fenced->buffer.array = array;
        pc_place_array(&execution->call, array, pc_fenced_start(fenced));
    }
    return true;
}

/* One buffer holds the certificate's memory, after a copy of the segments. */
static bool place(pc_execution *execution) {
    const pc_shape *shape = &execution->data->shape;
    const size_t segment_bytes = shape->segments.period > 0 ? (sizeof shape->segments + 255) / 256 * 256 : 0;
    const size_t own_bytes = segment_bytes + pc_certificate_bytes(shape, &execution->contract);
    const pc_fenced *own =
        place_arrays(execution) ? add_fenced(execution, "the checker's memory", own_bytes, 0) : NULL;
    if (own == NULL) {
        return false;
    }
    pc_thread *thread = execution->thread;
    uint8_t *start = pc_fenced_start(own);
    thread->desk->certificate_memory = start + segment_bytes;
    const pc_link link = {perform, read_line, thread,
                          thread->worker->verify == PC_VERIFY_ON_HOST ? pc_stream_task : NULL};
    pc_checker_init(&thread->desk->checker, link, shape, &execution->contract, &execution->call,
                    segment_bytes > 0 ? (const pc_segments *)start : NULL, execution->seed);
    thread->desk->checker.task.dirt_mask = execution->even_dirt ? UINT64_C(0x0101010101010101) : 0;
    const pc_fenced *scratch = add_fenced(execution, "scratch", execution->call.scratch_bytes,
                                          (size_t)execution->data->named.scratch_shift.number);
    execution->call.scratch = scratch != NULL ? pc_fenced_start(scratch) : NULL;
    return scratch != NULL;
}

/* An input needs dirt only around it. */
static void soil(pc_checker *checker, const pc_fenced *fenced) {
    const pc_buffer *buffer = &fenced->buffer;
    const bool input = buffer->array != NULL &&
                       (pc_is_input(checker->shape, buffer->array) || buffer->array->replaces != NULL);
    const size_t after = input ? buffer->offset + buffer->bytes : 0;
    pc_checker_soil(checker, fenced->mapping.memory, input ? buffer->offset : 0);
    pc_checker_soil(checker, fenced->mapping.memory + after, fenced->mapping.bytes - after);
}

/* The other inputs have another seed, in the same segments. */
static void send(pc_execution *execution, bool other_input) {
    const pc_thread *thread = execution->thread;
    const pc_shape *shape = &execution->data->shape;
    pc_desk *desk = thread->desk;
    pc_task *task = &desk->checker.task;
    for (size_t i = 0; i < desk->fenced_count; i++) {
        soil(&desk->checker, &desk->fenced[i]);
    }
    if (task->segments != NULL) {
        const size_t bytes = offsetof(pc_segments, spans) + shape->segments.period * sizeof(pc_span);
        pc_require(
            thread->worker->backend->copy((void *)task->segments, &shape->segments, bytes, thread->stream));
    }
    for (uint32_t a = 0; a < shape->input_count; a++) {
        task->slot = PC_SLOT_AT(shape->arrays[a].slot);
        pc_source *source = &task->sources[task->slot];
        *source = shape->arrays[a].source;
        source->pattern.random.seed += other_input;
        source->flags.random.seed += other_input;
        desk->input_sums[a] =
            pc_checker_run(&desk->checker, PC_STEP_GENERATE, 0, shape->arrays[a].length).sum;
    }
}

static void *allocate(pc_execution *execution, size_t bytes) {
    const pc_fenced *fenced = add_fenced(execution, "allocated scratch", bytes, 0);
    if (fenced == NULL) {
        return NULL;
    }
    if (!execution->timed) {
        soil(&execution->thread->desk->checker, fenced);
    }
    return pc_fenced_start(fenced);
}

static void collect(pc_execution *execution, bool ran) {
    pc_thread *thread = execution->thread;
    pc_desk *desk = desk_of(thread);
    pc_require(thread->worker->backend->synchronise(thread->stream));
    if (ran) {
        pc_judge_on_device(execution);
    }
    while (desk->fenced_count > 0) {
        pc_pool_give(&thread->worker->pool, desk->fenced[--desk->fenced_count].mapping);
    }
}

const pc_method pc_device_method = {place, send, allocate, collect, NULL};
