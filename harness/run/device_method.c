/* The device's method: each array has its own mapping, and never leaves the device. */
#include "run/device_method.h"

#include "base/memory.h"
#include "run/verdict.h"
#include "verify/certificate.h"

#include <string.h>

static void perform(void *context, const pc_task *task, pc_tally *tally) {
    const pc_station *station = context;
    const pc_backend *backend = station->worker->backend;
    const pc_desk *desk = station->desk;
    const size_t bytes = offsetof(pc_tally, flaw);
    pc_require(tally != NULL ? backend->copy(desk->device_tally, &desk->pinned->zero, bytes, station->stream)
                             : NULL);
    pc_require(station->worker->verifier.launch(task, desk->device_tally, station->stream));
    if (tally != NULL) {
        pc_require(backend->copy(&desk->pinned->tally, desk->device_tally, bytes, station->stream));
        pc_require(backend->synchronise(station->stream));
        memcpy(tally, &desk->pinned->tally, bytes);
    }
}

static void read_line(void *context, const void *device, uint8_t *host) {
    const pc_station *station = context;
    pc_require(
        station->worker->backend->copy(station->desk->pinned->line, device, PC_LINE_BYTES, station->stream));
    pc_require(station->worker->backend->synchronise(station->stream));
    memcpy(host, station->desk->pinned->line, PC_LINE_BYTES);
}

static pc_desk *desk_of(pc_station *station) {
    if (station->desk == NULL) {
        void *tally = NULL;
        void *pinned = NULL;
        station->desk = pc_allocate(1, sizeof *station->desk);
        pc_require(station->worker->backend->allocate(sizeof(pc_tally), &tally));
        pc_require(station->worker->backend->allocate_host(sizeof *station->desk->pinned, &pinned));
        if (tally == NULL || pinned == NULL) {
            pc_run_short("device memory");
        }
        station->desk->device_tally = tally;
        station->desk->pinned = pinned;
        station->desk->pinned->zero = (pc_tally){0};
        /* A step whose tally nobody wants may still read it, which a --wrap tool would report. */
        pc_require(station->worker->backend->copy(tally, &station->desk->pinned->zero, sizeof(pc_tally),
                                                  station->stream));
    }
    return station->desk;
}

/* Between moats a buffer lies against an edge, as nearly as its alignment lets it: mostly the far one. */
static size_t offset_in(const pc_trial *trial, pc_mapping mapping, size_t bytes, size_t shift) {
    if (!trial->station->worker->device.moats) {
        return PC_GUARD_BYTES + shift;
    }
    return trial->seed % 4 == 0 ? shift : (mapping.bytes - bytes - shift) / 256 * 256 + shift;
}

static pc_fenced *add_fenced(pc_trial *trial, const char *name, size_t bytes, size_t shift) {
    pc_worker *worker = trial->station->worker;
    pc_desk *desk = desk_of(trial->station);
    pc_mapping mapping = {0};
    if (bytes <= worker->device.memory_bytes) {
        pc_require(pc_pool_take(&worker->pool, bytes + shift + (size_t)2 * PC_GUARD_BYTES, &mapping));
    }
    if (mapping.memory == NULL) {
        uint64_t held = 0;
        for (size_t i = 0; i < desk->fenced_count; i++) {
            held += desk->fenced[i].mapping.bytes;
        }
        const uint64_t planned = pc_work_device_bytes(trial->work) + trial->call.scratch_bytes;
        pc_trial_lacks_memory(trial, held + bytes > planned ? held + bytes : planned, held);
        return NULL;
    }
    pc_fenced *fenced = PC_PUSH(desk->fenced, desk->fenced_count);
    *fenced = (pc_fenced){{.name = name, .offset = offset_in(trial, mapping, bytes, shift), .bytes = bytes},
                          mapping};
    return fenced;
}

static bool place_arrays(pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        /* The inputs come first, so an input's buffer has its index. */
        pc_fenced *fenced = array->replaces != NULL
                                ? &trial->station->desk->fenced[array->replaces - shape->arrays]
                                : add_fenced(trial, "", pc_array_bytes(array),
                                             (size_t)shape->call.shift * pc_type_bytes(array->type));
        if (fenced == NULL) {
            return false;
        }
        fenced->buffer.name = array->name;
        fenced->buffer.array = array;
        pc_place_array(&trial->call, array, pc_fenced_start(fenced));
    }
    return true;
}

/* One buffer holds the certificate's memory, after a copy of the segments. */
static bool place(pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    const size_t segment_bytes = shape->segments.period > 0 ? (sizeof shape->segments + 255) / 256 * 256 : 0;
    const size_t own_bytes = segment_bytes + pc_certificate_bytes(shape, &trial->contract);
    const pc_fenced *own =
        place_arrays(trial) ? add_fenced(trial, "the checker's memory", own_bytes, 0) : NULL;
    if (own == NULL) {
        return false;
    }
    pc_station *station = trial->station;
    uint8_t *start = pc_fenced_start(own);
    station->desk->certificate_memory = start + segment_bytes;
    const pc_link link = {perform, read_line, station,
                          station->worker->verify == PC_VERIFY_ON_HOST ? pc_stream_task : NULL};
    pc_checker_init(&station->desk->checker, link, shape, &trial->contract, &trial->call,
                    segment_bytes > 0 ? (const pc_segments *)start : NULL, trial->seed);
    station->desk->checker.task.dirt_mask = trial->even_dirt ? UINT64_C(0x0101010101010101) : 0;
    const pc_fenced *scratch = add_fenced(trial, "scratch", trial->call.scratch_bytes,
                                          (size_t)trial->work->named.scratch_shift.number);
    trial->call.scratch = scratch != NULL ? pc_fenced_start(scratch) : NULL;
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

/* A decoy's inputs have another seed, in the same segments. */
static void send(pc_trial *trial, bool decoy) {
    const pc_station *station = trial->station;
    const pc_shape *shape = &trial->work->shape;
    pc_desk *desk = station->desk;
    pc_task *task = &desk->checker.task;
    for (size_t i = 0; i < desk->fenced_count; i++) {
        soil(&desk->checker, &desk->fenced[i]);
    }
    if (task->segments != NULL) {
        const size_t bytes = offsetof(pc_segments, spans) + shape->segments.period * sizeof(pc_span);
        pc_require(
            station->worker->backend->copy((void *)task->segments, &shape->segments, bytes, station->stream));
    }
    for (uint32_t a = 0; a < shape->input_count; a++) {
        task->slot = PC_SLOT_AT(shape->arrays[a].slot);
        pc_source *source = &task->sources[task->slot];
        *source = shape->arrays[a].source;
        source->pattern.random.seed += decoy;
        source->flags.random.seed += decoy;
        desk->input_sums[a] =
            pc_checker_run(&desk->checker, PC_STEP_GENERATE, 0, shape->arrays[a].length).sum;
    }
}

static void *allocate(pc_trial *trial, size_t bytes) {
    const pc_fenced *fenced = add_fenced(trial, "allocated scratch", bytes, 0);
    if (fenced == NULL) {
        return NULL;
    }
    if (!trial->timed) {
        soil(&trial->station->desk->checker, fenced);
    }
    return pc_fenced_start(fenced);
}

static void collect(pc_trial *trial, bool ran) {
    pc_station *station = trial->station;
    pc_desk *desk = desk_of(station);
    pc_require(station->worker->backend->synchronise(station->stream));
    if (ran) {
        pc_judge_on_device(trial);
    }
    while (desk->fenced_count > 0) {
        pc_pool_give(&station->worker->pool, desk->fenced[--desk->fenced_count].mapping);
    }
}

const pc_method pc_device_method = {place, send, allocate, collect, NULL};
