#include "run/check/execution.h"

#include "run/check/timing.h"
#include "run/check/verdict.h"

bool pc_execution_lacks_memory(const pc_execution *execution, uint64_t needed, uint64_t held) {
    return pc_verdict_short_of_memory(execution->verdict, "device", needed,
                                      held + pc_backend_of(execution)->free_bytes(),
                                      execution->thread->worker->device.memory_bytes);
}

/* A subject that works on another stream must find its memory ready. */
static void wait_if_synchronous(const pc_execution *execution) {
    pc_require(execution->contract.synchronous
                   ? pc_backend_of(execution)->synchronise(execution->thread->stream)
                   : NULL);
}

/* A size that has wrapped is a fault, and must not pass for a lack of memory. */
static bool is_plausible(const pc_execution *execution, size_t bytes) {
    return bytes <= execution->thread->worker->device.memory_bytes +
                        64 * pc_case_data_device_bytes(execution->data) ||
           pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "it asks for %zu bytes of scratch", bytes);
}

static void *allocate(const pc_call *call, size_t bytes) {
    pc_execution *execution = call->allocator;
    if (call->graph) {
        return NULL;
    }
    void *memory = is_plausible(execution, bytes) ? execution->method->allocate(execution, bytes) : NULL;
    execution->allocated = true;
    execution->out_of_memory |= memory == NULL;
    wait_if_synchronous(execution);
    return memory;
}

static bool fail_with_error(pc_execution *execution, const char *problem, bool decoy) {
    if (execution->out_of_memory) {
        return false;
    }
    execution->erred = !decoy;
    return pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "%s", problem);
}

/* Runs the subject, or else replays its graph. On a GPU that may still be under way. */
static bool execute(pc_execution *execution, void *graph, bool decoy) {
    const pc_backend *backend = pc_backend_of(execution);
    void *stream = execution->thread->stream;
    execution->method->send(execution, decoy);
    wait_if_synchronous(execution);
    if (execution->timed) {
        pc_start_timing(execution);
    }
    const char *problem =
        graph != NULL ? backend->replay(graph, stream) : execution->subject->run(&execution->call);
    if (execution->timed) {
        execution->milliseconds = pc_stop_timing(execution);
    }
    const bool repeatable =
        !execution->call.inplace && !execution->contract.clobbers_input && !execution->allocated;
    for (uint32_t encore = 0; problem == NULL && repeatable && encore < execution->encores; encore++) {
        problem = execution->subject->run(&execution->call);
    }
    pc_verdict *verdict = execution->verdict;
    bool ok = problem == NULL || fail_with_error(execution, problem, decoy);
    if (backend->detectors == NULL) {
        /* Alone, it also answers for what it left running on other streams. */
        pc_require(execution->alone ? backend->synchronise(NULL) : NULL);
        return ok;
    }
    problem = backend->synchronise(NULL);
    if (ok && problem != NULL) {
        ok = fail_with_error(execution, problem, decoy);
    }
    backend->detectors->end(&execution->finding);
    if (execution->finding.check == NULL || execution->finding.note) {
        return ok;
    }
    /* An error only told of the kernel that the detectors stopped. */
    *verdict = (pc_verdict){0};
    execution->erred = false;
    return pc_verdict_detected(verdict, &execution->finding);
}

/* The graph first runs on other data, so that anything it keeps from a launch shows in the next. */
static bool execute_graph(pc_execution *execution) {
    const pc_backend *backend = pc_backend_of(execution);
    void *stream = execution->thread->stream;
    void *graph = NULL;
    pc_require(backend->begin_capture(stream));
    const char *problem = execution->subject->run(&execution->call);
    bool ok =
        problem == NULL || pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "during capture: %s", problem);
    problem = backend->end_capture(stream, &graph);
    ok = ok && (problem == NULL ||
                pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "the capture failed: %s", problem));
    ok = ok && execute(execution, graph, true) && execute(execution, graph, false);
    pc_require(backend->synchronise(stream));
    if (problem == NULL) {
        backend->release_graph(graph);
    }
    return ok;
}

static bool size_scratch(pc_execution *execution) {
    const pc_subject *subject = execution->subject;
    size_t bytes = 0;
    const char *problem =
        subject->size_scratch != NULL ? subject->size_scratch(&execution->call, &bytes) : NULL;
    execution->call.scratch_bytes = bytes;
    if (problem != NULL) {
        return pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "while sizing the scratch: %s", problem);
    }
    return is_plausible(execution, bytes);
}

bool pc_execution_run(pc_execution *execution) {
    execution->call = execution->data->shape.call;
    bool ran = size_scratch(execution) && execution->method->place(execution);
    execution->call.stream = execution->thread->stream;
    execution->call.allocate = allocate;
    execution->call.allocator = execution;
    ran = ran && (execution->call.graph ? execute_graph(execution) : execute(execution, NULL, false));
    ran = (ran || execution->erred) && !execution->timed;
    execution->method->collect(execution, ran);
    return ran && execution->method->judge != NULL;
}
