#include "run/trial.h"

#include "base/memory.h"
#include "run/stopwatch.h"
#include "run/verdict.h"
#include "verify/certificate.h"

#include <stdlib.h>

enum {
    LARGEST_FOR_HOST = 1 << 16,            /* above this, the device checks faster than the host */
    LARGEST_NOT_STREAMED = 1 << 22,        /* under --verify host */
    LARGEST_WITHOUT_CERTIFICATE = 1 << 25, /* the host would take minutes */
};

static bool prefers_device(const pc_worker *worker, const pc_call *call) {
    if (worker->verifier.launch == NULL) {
        return false;
    }
    if (worker->verify == PC_VERIFY_ON_HOST) {
        /* Labels lead all over the keys, which cannot be fetched in pieces unless they are few. */
        return call->n > LARGEST_NOT_STREAMED && (call->op != PC_RELABEL || pc_type_bytes(call->key) <= 2);
    }
    /* Such arrays end at the very edge of their mapping, where a read one item out faults. */
    const bool at_edge = worker->device.moats && call->n % 256 == 0 && call->shift == 0;
    return worker->verify == PC_VERIFY_ON_DEVICE || call->n > LARGEST_FOR_HOST || at_edge;
}

bool pc_trial_plan(pc_trial *trial, pc_work *work, pc_verdict *verdict) {
    pc_worker *worker = trial->station->worker;
    const pc_shape *shape = &work->shape;
    const bool on_device = prefers_device(worker, &shape->call);
    const char *lack = on_device ? pc_lacks_certificate(shape, &trial->contract) : NULL;
    trial->work = work;
    trial->method = on_device && lack == NULL ? &pc_device_method : &pc_host_method;
    if (trial->method == &pc_device_method) {
        return true;
    }
    if (lack != NULL && shape->call.n > LARGEST_WITHOUT_CERTIFICATE && worker->verify != PC_VERIFY_ON_HOST &&
        !shape->from_file) {
        char *reason = pc_format("the device cannot check it, since %s; --verify host can", lack);
        pc_verdict_skip(verdict, reason);
        free(reason);
        return false;
    }
    if (pc_work_host_bytes(work) > worker->host_bytes) {
        return pc_verdict_short_of_memory(verdict, "host", pc_work_host_bytes(work), worker->host_bytes,
                                          worker->host_bytes);
    }
    /* The smaller cases of a crowd have no job, and go under the lock of the one that has. */
    if (work->job != NULL && work->lock == NULL &&
        pc_work_host_bytes(work) > worker->host_bytes / 2 / worker->station_count) {
        work->lock = &worker->host_lock;
        pthread_mutex_lock(work->lock);
    }
    pc_error error;
    if (!pc_work_matches_golden(work, &error)) {
        return pc_verdict_broken(verdict, "golden", error.text);
    }
    trial->answer = pc_work_answer(work, &trial->contract);
    trial->outside_contract = shape->op->outside_contract != NULL
                                  ? shape->op->outside_contract(&work->inputs, &trial->contract)
                                  : NULL;
    return true;
}

bool pc_trial_lacks_memory(const pc_trial *trial, uint64_t needed, uint64_t held) {
    return pc_verdict_short_of_memory(trial->verdict, "device", needed,
                                      held + pc_backend_of(trial)->free_bytes(),
                                      trial->station->worker->device.memory_bytes);
}

/* The host chooses dirt that is not the answer, but the device does not know the answer. In a suite's largest
 * cases, which take most of its time, the many sizes next to each other stand in for a second run. */
bool pc_trial_needs_other_dirt(const pc_trial *trial) {
    const pc_shape *shape = &trial->work->shape;
    if (trial->method != &pc_device_method || trial->work->named.launch.code == PC_LAUNCH_CROWDED ||
        (shape->call.n > LARGEST_WITHOUT_CERTIFICATE && !trial->work->job->named)) {
        return false;
    }
    for (uint32_t a = shape->input_count; a < shape->array_count; a++) {
        const pc_array *array = &shape->arrays[a];
        if (array->replaces == NULL && pc_type_bytes(array->type) <= 2 && array->length > 0) {
            return true;
        }
    }
    return false;
}

/* A subject that works on another stream must find its memory ready. */
static void wait_if_synchronous(const pc_trial *trial) {
    pc_require(trial->contract.synchronous ? pc_backend_of(trial)->synchronise(trial->station->stream)
                                           : NULL);
}

/* A size that has wrapped is a fault, and must not pass for a lack of memory. */
static bool is_plausible(const pc_trial *trial, size_t bytes) {
    return bytes <= trial->station->worker->device.memory_bytes + 64 * pc_work_device_bytes(trial->work) ||
           pc_verdict_fail(trial->verdict, "error", "it asks for %zu bytes of scratch", bytes);
}

static void *allocate(const pc_call *call, size_t bytes) {
    pc_trial *trial = call->allocator;
    if (call->graph) {
        return NULL;
    }
    void *memory = is_plausible(trial, bytes) ? trial->method->allocate(trial, bytes) : NULL;
    trial->allocated = true;
    trial->out_of_memory |= memory == NULL;
    wait_if_synchronous(trial);
    return memory;
}

static bool fail_with_error(pc_trial *trial, const char *problem, bool decoy) {
    if (trial->out_of_memory) {
        return false;
    }
    trial->erred = !decoy;
    return pc_verdict_fail(trial->verdict, "error", "%s", problem);
}

/* Runs the subject, or else replays its graph. On a GPU that may still be under way. */
static bool execute(pc_trial *trial, void *graph, bool decoy) {
    const pc_backend *backend = pc_backend_of(trial);
    void *stream = trial->station->stream;
    trial->method->send(trial, decoy);
    wait_if_synchronous(trial);
    if (trial->timed) {
        pc_start_stopwatch(trial);
    }
    const char *problem = graph != NULL ? backend->replay(graph, stream) : trial->subject->run(&trial->call);
    if (trial->timed) {
        trial->milliseconds = pc_stop_stopwatch(trial);
    }
    const bool repeatable = !trial->call.inplace && !trial->contract.clobbers_input && !trial->allocated;
    for (uint32_t encore = 0; problem == NULL && repeatable && encore < trial->encores; encore++) {
        problem = trial->subject->run(&trial->call);
    }
    pc_verdict *verdict = trial->verdict;
    bool ok = problem == NULL || fail_with_error(trial, problem, decoy);
    if (backend->detectors == NULL) {
        /* Alone, it also answers for what it left running on other streams. */
        pc_require(trial->alone ? backend->synchronise(NULL) : NULL);
        return ok;
    }
    problem = backend->synchronise(NULL);
    if (ok && problem != NULL) {
        ok = fail_with_error(trial, problem, decoy);
    }
    backend->detectors->end(&trial->finding);
    if (trial->finding.check == NULL || trial->finding.note) {
        return ok;
    }
    /* An error only told of the kernel that the detectors stopped. */
    *verdict = (pc_verdict){0};
    trial->erred = false;
    return pc_verdict_fail(verdict, trial->finding.check, "%s", trial->finding.detail);
}

/* The graph first runs on other data, so that anything it keeps from a launch shows in the next. */
static bool execute_graph(pc_trial *trial) {
    const pc_backend *backend = pc_backend_of(trial);
    void *stream = trial->station->stream;
    void *graph = NULL;
    pc_require(backend->begin_capture(stream));
    const char *problem = trial->subject->run(&trial->call);
    bool ok = problem == NULL || pc_verdict_fail(trial->verdict, "error", "during capture: %s", problem);
    problem = backend->end_capture(stream, &graph);
    ok = ok &&
         (problem == NULL || pc_verdict_fail(trial->verdict, "error", "the capture failed: %s", problem));
    ok = ok && execute(trial, graph, true) && execute(trial, graph, false);
    pc_require(backend->synchronise(stream));
    if (problem == NULL) {
        backend->release_graph(graph);
    }
    return ok;
}

static bool size_scratch(pc_trial *trial) {
    const pc_subject *subject = trial->subject;
    size_t bytes = 0;
    const char *problem = subject->size_scratch != NULL ? subject->size_scratch(&trial->call, &bytes) : NULL;
    trial->call.scratch_bytes = bytes;
    if (problem != NULL) {
        return pc_verdict_fail(trial->verdict, "error", "while sizing the scratch: %s", problem);
    }
    return is_plausible(trial, bytes);
}

bool pc_trial_run(pc_trial *trial) {
    trial->call = trial->work->shape.call;
    bool ran = size_scratch(trial) && trial->method->place(trial);
    trial->call.stream = trial->station->stream;
    trial->call.allocate = allocate;
    trial->call.allocator = trial;
    ran = ran && (trial->call.graph ? execute_graph(trial) : execute(trial, NULL, false));
    ran = (ran || trial->erred) && !trial->timed;
    trial->method->collect(trial, ran);
    return ran && trial->method->judge != NULL;
}
