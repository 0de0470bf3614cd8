/* For --verify host on large cases: the CPU takes every step of a task, and fetches the device's memory piece
 * by piece. */
#include "base/clock.h"
#include "base/memory.h"
#include "run/check/device_method.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    PIECE_BYTES = 1 << 16,
    PIECES = 256,
    MOST_READERS = 64,
    FEWEST_STEPS = 1 << 12 /* that are worth a thread */
};

typedef struct reader {
    const pc_thread *thread;
    pthread_mutex_t *lock; /* of the thread's stream */
    pthread_t id;
    pc_task task;
    pc_tally tally;
    uintptr_t starts[PIECES];
    bool latest[PIECES / 2]; /* which of a pair was read last */
    uint8_t pieces[PIECES][PIECE_BYTES];
} reader;

/* A piece may reach into several mappings, and into none. */
static void read_piece(const reader *self, uintptr_t start, uint8_t *piece) {
    const pc_thread *thread = self->thread;
    const pc_worker *worker = thread->worker;
    pthread_mutex_lock(self->lock);
    pc_require(worker->backend->open_device(worker->device_index));
    for (size_t i = 0; i < thread->checking->buffer_count; i++) {
        const pc_mapping mapping = thread->checking->mapped[i].mapping;
        const uintptr_t first = (uintptr_t)mapping.memory;
        const uintptr_t begin = start > first ? start : first;
        const uintptr_t end =
            start + PIECE_BYTES < first + mapping.bytes ? start + PIECE_BYTES : first + mapping.bytes;
        if (begin < end) {
            pc_require(worker->backend->copy(piece + (begin - start), mapping.memory + (begin - first),
                                             end - begin, thread->stream));
        }
    }
    pc_require(worker->backend->synchronise(thread->stream));
    /* The CPU's minutes do not count against the subject's time limit. */
    thread->status->since = pc_seconds();
    pthread_mutex_unlock(self->lock);
}

static pc_bits fetch(void *fetcher, const void *address, uint32_t bytes) {
    reader *self = fetcher;
    const size_t offset = (uintptr_t)address % PIECE_BYTES;
    const uintptr_t start = (uintptr_t)address - offset;
    /* Two places for each piece, so that arrays which are read side by side do not push each other out. */
    const size_t set = pc_mix(start) % (PIECES / 2);
    const size_t place = self->starts[2 * set] == start       ? 2 * set
                         : self->starts[2 * set + 1] == start ? 2 * set + 1
                                                              : 2 * set + !self->latest[set];
    if (self->starts[place] != start) {
        read_piece(self, start, self->pieces[place]);
        self->starts[place] = start;
    }
    self->latest[set] = place % 2;
    return pc_load(self->pieces[place] + offset, bytes, 0);
}

static void *take_steps(void *context) {
    reader *self = context;
    pc_perform_here(&self->task, &self->tally);
    return NULL;
}

void pc_stream_task(void *thread, const pc_task *task, pc_tally *tally) {
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const uint64_t steps = task->end - task->begin;
    const uint64_t cores = (uint64_t)sysconf(_SC_NPROCESSORS_ONLN);
    const uint64_t count = steps < FEWEST_STEPS ? 1 : cores < MOST_READERS ? cores : MOST_READERS;
    reader *readers = pc_allocate(count, sizeof *readers);
    for (uint64_t r = 0; r < count; r++) {
        reader *self = &readers[r];
        self->thread = thread;
        self->lock = &lock;
        self->task = *task;
        self->task.begin = task->begin + steps * r / count;
        self->task.end = task->begin + steps * (r + 1) / count;
        self->task.fetch = fetch;
        self->task.fetcher = self;
        pc_start_thread(&self->id, take_steps, self);
    }
    *tally = (pc_tally){0};
    for (const reader *self = readers; self < readers + count; self++) {
        pthread_join(self->id, NULL);
        if (tally->flaws == 0) {
            tally->first_step = self->tally.first_step;
            tally->flaw = self->tally.flaw;
        }
        tally->flaws += self->tally.flaws;
        tally->sum += self->tally.sum;
    }
    free(readers);
}
