/* Each rank runs the subject on its slice of the keys and checks its own memory. Rank 0 then checks all that
 * they hold, end to end. */
#include "run/worker/collective_execution.h"

#include "base/clock.h"
#include "base/memory.h"
#include "ops/common/arithmetic.h"
#include "ops/common/data.h"
#include "run/check/host_method.h"
#include "run/check/verdict.h"
#include "run/process/collective.h"
#include "run/worker/agreement.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* On sim, one rank is late from each meeting in some executions, so that a missing barrier shows. */
enum {
    LATE_ONCE_IN = 4,
    LATE_MICROSECONDS = 3000
};

/* One rank's part in an execution. */
typedef struct part {
    pc_ranks ranks; /* first, since subjects hand it back */
    const pc_subject *subject;
    pc_case_data data;
    pc_execution execution;
    bool let_down; /* another rank gave up first */
    double phase_start;
    pc_phases phases;
} part;

/* What rank 0 learns of a rank's output before the keys. */
typedef struct holding {
    int64_t count;
    pc_phases phases;
} holding;

static const char *gather(const pc_ranks *ranks, const void *mine, size_t bytes, void *all) {
    part *self = (part *)ranks;
    const pc_backend *backend = pc_backend_of(&self->execution);
    const char *problem = backend->synchronise(NULL);
    if (problem != NULL) {
        return problem;
    }
    self->let_down |= !pc_collective_gather(mine, bytes, all);
    if (backend->detectors != NULL && ranks->count > 1 &&
        self->execution.seed % ((uint64_t)LATE_ONCE_IN * ranks->count) == ranks->rank) {
        usleep(LATE_MICROSECONDS);
    }
    return self->let_down ? "the ranks did not all come to the same barrier or gathering" : NULL;
}

static const char *barrier(const pc_ranks *ranks) {
    return gather(ranks, NULL, 0, NULL);
}

static void end_phase(const pc_ranks *ranks, const char *name) {
    part *self = (part *)ranks;
    /* A fault stays, for the next call to report. */
    (void)pc_backend_of(&self->execution)->synchronise(NULL);
    const double now = pc_seconds();
    pc_add_phase_time(&self->phases, name, 1000 * (now - self->phase_start));
    self->phase_start = now;
}

/* The subject starts only if it can on every rank. */
static const char *run_together(const pc_call *call) {
    part *self = (part *)call->ranks;
    const char *problem = barrier(call->ranks);
    self->phase_start = pc_seconds();
    return problem != NULL ? problem : self->subject->run(call);
}

static pc_span slice_of(uint64_t n, uint32_t rank) {
    const uint32_t count = pc_collective()->count;
    return (pc_span){(uint64_t)((pc_bits)n * rank / count), (uint64_t)((pc_bits)n * (rank + 1) / count)};
}

static void *deal_keys(const pc_case_data *whole) {
    const size_t key_bytes = pc_type_bytes(whole->shape.call.key);
    const uint64_t n = whole->shape.call.n;
    const pc_span own = slice_of(n, pc_collective()->rank);
    void *keys = pc_allocate(own.end - own.begin, key_bytes);
    if (pc_collective()->rank != 0) {
        pc_collective_receive(0, keys, (own.end - own.begin) * key_bytes);
        return keys;
    }
    for (uint32_t rank = 1; rank < pc_collective()->count; rank++) {
        const pc_span slice = slice_of(n, rank);
        pc_collective_send(rank, (const char *)whole->inputs.keys_in + slice.begin * key_bytes,
                           (slice.end - slice.begin) * key_bytes);
    }
    return memcpy(keys, whole->inputs.keys_in, own.end * key_bytes);
}

/* A rank's shape has its own keys for input, and its output ends at a count. */
static void take_part(part *self, const pc_execution *whole) {
    self->ranks = *pc_collective();
    self->ranks.barrier = barrier;
    self->ranks.gather = gather;
    self->ranks.end_phase = end_phase;
    self->subject = whole->subject;
    pc_case_data_begin(&self->data, &whole->data->named, NULL);
    pc_shape *shape = &self->data.shape;
    const pc_span slice = slice_of(shape->call.n, self->ranks.rank);
    shape->call.n = slice.end - slice.begin;
    shape->call.ranks = &self->ranks;
    shape->arrays[0].length = shape->call.n;
    shape->arrays[1].extent = PC_TO_COUNT;
    shape->arrays[shape->array_count++] =
        (pc_array){.name = "count_out", .slot = offsetof(pc_call, count_out), .type = PC_I64, .length = 1};
    self->data.inputs = shape->call;
    self->data.inputs.keys_in = deal_keys(whole->data);
    self->execution = *whole;
    self->execution.data = &self->data;
    self->execution.method = &pc_host_method;
    self->execution.answer = NULL;
}

/* No answer is compared then, so any of the keys may be wrong. */
static bool fail_all_keys(const pc_execution *execution, const char *text) {
    const pc_array *keys = &execution->data->shape.arrays[1];
    const pc_wrong_items wrong = pc_all_wrong_items(keys, keys->length);
    pc_differences found;
    pc_clear_differences(&found);
    pc_add_difference(&found, &wrong, text);
    return pc_verdict_wrong(execution->verdict, &found);
}

static void judge_own(const part *self, const pc_call *outputs) {
    const pc_execution *execution = &self->execution;
    *execution->verdict = (pc_verdict){.status = PC_PASS};
    const bool possible = (uint64_t)outputs->count_out[0] <= outputs->total_n;
    if (!possible) {
        pc_error text;
        pc_set_error(&text, "wrong count: it holds %" PRId64 " of %" PRIu64 " keys", outputs->count_out[0],
                     outputs->total_n);
        fail_all_keys(execution, text.text);
    }
    pc_judge_memory(execution, possible ? outputs : NULL);
}

/* Says where the order first breaks, in the ranks' terms. */
static bool check_order(const pc_execution *whole, const pc_call *all, const holding *holdings) {
    uint32_t previous_rank = 0;
    uint64_t i = 0;
    for (uint32_t rank = 0; rank < pc_collective()->count; rank++) {
        for (int64_t own = 0; own < holdings[rank].count; own++, i++) {
            const pc_bits key = pc_get(all->keys_out, all->key, i);
            const pc_bits before = i > 0 ? pc_get(all->keys_out, all->key, i - 1) : 0;
            if (key < before) {
                pc_error text;
                pc_set_error(
                    &text,
                    "not in order %s: key %" PRId64 " of rank %" PRIu32 " is %s, after %s on rank %" PRIu32,
                    own == 0 ? "across ranks" : "within a rank", own, rank, pc_print_item(all->key, key).text,
                    pc_print_item(all->key, before).text, previous_rank);
                return fail_all_keys(whole, text.text);
            }
            previous_rank = rank;
        }
    }
    return true;
}

static void judge_all(const pc_execution *whole, const pc_call *all, const holding *holdings,
                      uint64_t total) {
    pc_verdict *verdict = whole->verdict;
    pc_error difference;
    if (total != all->n) {
        pc_set_error(&difference, "items lost or invented: the ranks hold %" PRIu64 " keys, not %" PRIu64,
                     total, all->n);
        fail_all_keys(whole, difference.text);
    } else if (check_order(whole, all, holdings) && pc_judge_outputs(whole, all) &&
               !whole->data->shape.op->agrees_with_published(&whole->data->shape, all, &difference)) {
        pc_verdict_broken(verdict, PC_CHECK_GOLDEN, difference.text);
    }
}

static void collect(const pc_execution *whole, const pc_call *outputs, holding own) {
    const size_t key_bytes = pc_type_bytes(outputs->key);
    if (pc_collective()->rank != 0) {
        pc_collective_send(0, &own, sizeof own);
        pc_collective_send(0, outputs->keys_out, (size_t)own.count * key_bytes);
        return;
    }
    holding *holdings = pc_allocate(pc_collective()->count, sizeof *holdings);
    pc_call all = whole->data->inputs;
    /* No rank holds more than n, so what does not fit among the first n lands in the second. */
    char *keys = pc_allocate(2 * all.n, key_bytes);
    all.keys_out = memcpy(keys, outputs->keys_out, (size_t)own.count * key_bytes);
    holdings[0] = own;
    uint64_t total = (uint64_t)own.count;
    for (uint32_t rank = 1; rank < pc_collective()->count; rank++) {
        pc_collective_receive(rank, &holdings[rank], sizeof own);
        pc_collective_receive(rank, keys + (total < all.n ? total : all.n) * key_bytes,
                              (size_t)holdings[rank].count * key_bytes);
        total += (uint64_t)holdings[rank].count;
        pc_take_longer_phases(&own.phases, &holdings[rank].phases);
    }
    whole->verdict->phases = own.phases;
    judge_all(whole, &all, holdings, total);
    free(keys);
    free(holdings);
}

void pc_run_collective(const pc_execution *execution) {
    part *self = pc_allocate(1, sizeof *self);
    take_part(self, execution);
    pc_subject together = *execution->subject;
    together.run = run_together;
    self->execution.subject = &together;
    const bool collected = pc_execution_run(&self->execution);
    const bool ran = collected && !self->execution.erred;
    pc_collective_finish();
    const pc_call outputs = ran ? pc_outputs_on_host(&self->execution) : (pc_call){0};
    if (ran) {
        judge_own(self, &outputs);
    } else if (collected) {
        pc_judge_memory(&self->execution, NULL);
    }
    if (pc_collective_agree(execution->verdict, self->let_down) && ran) {
        collect(execution, &outputs, (holding){outputs.count_out[0], self->phases});
        pc_collective_broadcast(execution->verdict, sizeof *execution->verdict);
    }
    free((void *)self->data.inputs.keys_in);
    free(self);
}
