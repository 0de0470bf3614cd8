/* The device's method: each array has its own mapping, and never leaves the device. */
#include "run/check/device_method.h"

#include "base/memory.h"
#include "run/check/verdict.h"
#include "verify/certificate.h"

#include <string.h>

static void perform(void *context, const pc_task *task, pc_tally *tally) {
    const pc_thread *thread = context;
    const pc_backend *backend = thread->worker->backend;
    const pc_checker_state *checking = thread->checking;
    const size_t bytes = offsetof(pc_tally, flaw);
    if (tally != NULL) {
        pc_require(backend->copy(checking->device_tally, &checking->pinned->zero, bytes, thread->stream));
    }
    pc_require(thread->worker->verifier.launch(task, checking->device_tally, thread->stream));
    if (tally != NULL) {
        pc_require(backend->copy(&checking->pinned->tally, checking->device_tally, bytes, thread->stream));
        pc_require(backend->synchronise(thread->stream));
        memcpy(tally, &checking->pinned->tally, bytes);
    }
}

static void read_line(void *context, const void *device, uint8_t *host) {
    const pc_thread *thread = context;
    pc_require(
        thread->worker->backend->copy(thread->checking->pinned->line, device, PC_LINE_BYTES, thread->stream));
    pc_require(thread->worker->backend->synchronise(thread->stream));
    memcpy(host, thread->checking->pinned->line, PC_LINE_BYTES);
}

static pc_checker_state *checker_state_of(pc_thread *thread) {
    if (thread->checking == NULL) {
        void *tally = NULL;
        void *pinned = NULL;
        thread->checking = pc_allocate(1, sizeof *thread->checking);
        pc_require(thread->worker->backend->allocate(sizeof(pc_tally), &tally));
        pc_require(thread->worker->backend->allocate_host(sizeof *thread->checking->pinned, &pinned));
        if (tally == NULL || pinned == NULL) {
            pc_run_short("device memory");
        }
        thread->checking->device_tally = tally;
        thread->checking->pinned = pinned;
        thread->checking->pinned->zero = (pc_tally){0};
        /* A step whose tally nobody wants may still read it, which a --wrap tool would report. */
        pc_require(thread->worker->backend->copy(tally, &thread->checking->pinned->zero, sizeof(pc_tally),
                                                 thread->stream));
    }
    return thread->checking;
}

/* Between moats a buffer lies against an edge, as nearly as its alignment lets it: mostly the far one. */
static size_t offset_in(const pc_execution *execution, pc_mapping mapping, size_t bytes, size_t guard,
                        size_t shift) {
    if (!execution->thread->worker->device.moats) {
        return guard + shift;
    }
    return execution->seed % 4 == 0 ? shift : (mapping.bytes - bytes - shift) / 256 * 256 + shift;
}

static pc_mapped_buffer *add_buffer(pc_execution *execution, const char *name, size_t bytes,
                                    uint32_t item_bytes, size_t shifted_items) {
    const size_t guard = pc_guard_bytes(item_bytes);
    const size_t shift = shifted_items * item_bytes;
    pc_worker *worker = execution->thread->worker;
    pc_checker_state *checking = checker_state_of(execution->thread);
    pc_mapping mapping = {0};
    if (bytes <= worker->device.memory_bytes) {
        pc_require(pc_pool_take(&worker->pool, bytes + shift + 2 * guard, &mapping));
    }
    if (mapping.memory == NULL) {
        uint64_t held = 0;
        for (size_t i = 0; i < checking->buffer_count; i++) {
            held += checking->mapped[i].mapping.bytes;
        }
        const uint64_t planned = pc_case_data_device_bytes(execution->data) + execution->call.scratch_bytes;
        pc_execution_lacks_memory(execution, held + bytes > planned ? held + bytes : planned, held);
        return NULL;
    }
    pc_mapped_buffer *mapped = PC_PUSH(checking->mapped, checking->buffer_count);
    *mapped = (pc_mapped_buffer){
        {.name = name, .offset = offset_in(execution, mapping, bytes, guard, shift), .bytes = bytes},
        mapping};
    return mapped;
}

static bool place_arrays(pc_execution *execution) {
    const pc_shape *shape = &execution->data->shape;
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        /* The inputs come first, so an input's buffer has its index. */
        pc_mapped_buffer *mapped = array->replaces != NULL
                                       ? &execution->thread->checking->mapped[array->replaces - shape->arrays]
                                       : add_buffer(execution, "", pc_array_bytes(array),
                                                    pc_type_bytes(array->type), shape->call.shift);
        if (mapped == NULL) {
            return false;
        }
        mapped->buffer.name = array->name;
        mapped->buffer.array = array;
        pc_place_array(&execution->call, array, pc_mapped_start(mapped));
    }
    return true;
}

/* One buffer holds the certificate's memory, after a copy of the segments. */
static bool place(pc_execution *execution) {
    const pc_shape *shape = &execution->data->shape;
    const size_t segment_bytes = shape->segments.period > 0 ? (sizeof shape->segments + 255) / 256 * 256 : 0;
    const size_t own_bytes = segment_bytes + pc_certificate_bytes(shape, &execution->contract);
    const pc_mapped_buffer *own =
        place_arrays(execution) ? add_buffer(execution, "the checker's memory", own_bytes, 1, 0) : NULL;
    if (own == NULL) {
        return false;
    }
    pc_thread *thread = execution->thread;
    uint8_t *start = pc_mapped_start(own);
    thread->checking->certificate_memory = start + segment_bytes;
    const pc_link link = {perform, read_line, thread,
                          thread->worker->verify == PC_VERIFY_ON_HOST ? pc_stream_task : NULL};
    pc_checker_init(&thread->checking->checker, link, shape, &execution->contract, &execution->call,
                    segment_bytes > 0 ? (const pc_segments *)start : NULL, execution->seed);
    thread->checking->checker.task.fill_mask = execution->even_fill ? UINT64_C(0x0101010101010101) : 0;
    const pc_mapped_buffer *scratch = add_buffer(execution, "scratch", execution->call.scratch_bytes, 1,
                                                 (size_t)execution->data->named.scratch_shift.number);
    execution->call.scratch = scratch != NULL ? pc_mapped_start(scratch) : NULL;
    return scratch != NULL;
}

/* An input needs fill values only around it. */
static void fill(pc_checker *checker, const pc_mapped_buffer *mapped) {
    const pc_buffer *buffer = &mapped->buffer;
    const bool input = buffer->array != NULL &&
                       (pc_is_input(checker->shape, buffer->array) || buffer->array->replaces != NULL);
    const size_t after = input ? buffer->offset + buffer->bytes : 0;
    pc_checker_fill(checker, mapped->mapping.memory, input ? buffer->offset : 0);
    pc_checker_fill(checker, mapped->mapping.memory + after, mapped->mapping.bytes - after);
}

/* The other inputs have another seed, in the same segments. */
static void send(pc_execution *execution, bool other_input) {
    const pc_thread *thread = execution->thread;
    const pc_shape *shape = &execution->data->shape;
    pc_checker_state *checking = thread->checking;
    pc_task *task = &checking->checker.task;
    for (size_t i = 0; i < checking->buffer_count; i++) {
        fill(&checking->checker, &checking->mapped[i]);
    }
    if (task->segments != NULL) {
        const size_t bytes = offsetof(pc_segments, spans) + shape->segments.period * sizeof(pc_span);
        pc_require(
            thread->worker->backend->copy((void *)task->segments, &shape->segments, bytes, thread->stream));
    }
    for (uint32_t a = 0; a < shape->input_count; a++) {
        task->slot = pc_slot_at(shape->arrays[a].slot);
        pc_source *source = &task->sources[task->slot];
        *source = shape->arrays[a].source;
        source->pattern.random.seed += other_input;
        source->flags.random.seed += other_input;
        checking->input_sums[a] =
            pc_checker_run(&checking->checker, pc_generate_step, 0, shape->arrays[a].length).sum;
    }
}

static void *allocate(pc_execution *execution, size_t bytes) {
    const pc_mapped_buffer *mapped = add_buffer(execution, "allocated scratch", bytes, 1, 0);
    if (mapped == NULL) {
        return NULL;
    }
    if (!execution->timed) {
        fill(&execution->thread->checking->checker, mapped);
    }
    return pc_mapped_start(mapped);
}

static void collect(pc_execution *execution, bool ran) {
    pc_thread *thread = execution->thread;
    pc_checker_state *checking = checker_state_of(thread);
    pc_require(thread->worker->backend->synchronise(thread->stream));
    if (ran) {
        pc_judge_on_device(execution);
    }
    while (checking->buffer_count > 0) {
        pc_pool_give(&thread->worker->pool, checking->mapped[--checking->buffer_count].mapping);
    }
}

const pc_method pc_device_method = {place, send, allocate, collect, NULL, NULL};
