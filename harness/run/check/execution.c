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
    if (execution->contract.synchronous) {
        pc_require(pc_backend_of(execution)->synchronise(execution->thread->stream));
    }
}

/* A size that has wrapped around is a fault, and must not pass for a lack of memory. */
static bool check_scratch_size(const pc_execution *execution, size_t bytes) {
    const uint64_t largest =
        execution->thread->worker->device.memory_bytes + 64 * pc_case_data_device_bytes(execution->data);
    if (bytes > largest) {
        return pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "it asks for %zu bytes of scratch", bytes);
    }
    return true;
}

static void *allocate(const pc_call *call, size_t bytes) {
    pc_execution *execution = call->allocator;
    if (call->graph) {
        return NULL;
    }
    void *memory = NULL;
    if (check_scratch_size(execution, bytes)) {
        memory = execution->method->allocate(execution, bytes);
    }
    execution->allocated = true;
    execution->out_of_memory |= memory == NULL;
    wait_if_synchronous(execution);
    return memory;
}

/* After a refused allocation the verdict is a skip, and the subject's error only repeats the cause. */
static void note_error(pc_execution *execution, const char *problem, bool other_input) {
    if (!execution->out_of_memory) {
        execution->erred = !other_input;
        pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "%s", problem);
    }
}

/* Returns the subject's error, or NULL. On a GPU the work may still be under way. */
static const char *call_subject(pc_execution *execution, void *graph) {
    if (execution->timed) {
        pc_start_timing(execution);
    }
    const char *problem = graph != NULL ? pc_backend_of(execution)->replay(graph, execution->thread->stream)
                                        : execution->subject->run(&execution->call);
    if (execution->timed) {
        execution->milliseconds = pc_stop_timing(execution);
    }
    const bool repeatable =
        !execution->call.inplace && !execution->contract.clobbers_input && !execution->allocated;
    for (uint32_t call = 0; problem == NULL && repeatable && call < execution->extra_calls; call++) {
        problem = execution->subject->run(&execution->call);
    }
    return problem;
}

/* Sends the input and runs the subject, or else replays its graph. False if that gave the verdict. */
static bool execute(pc_execution *execution, void *graph, bool other_input) {
    const pc_backend *backend = pc_backend_of(execution);
    execution->method->send(execution, other_input);
    wait_if_synchronous(execution);
    const char *problem = call_subject(execution, graph);
    if (problem != NULL) {
        note_error(execution, problem, other_input);
    }
    if (backend->detectors == NULL) {
        /* A subject that has the device to itself also answers for what it left running on other streams. */
        if (execution->alone) {
            pc_require(backend->synchronise(NULL));
        }
        return problem == NULL;
    }

    const char *late_problem = backend->synchronise(NULL);
    if (problem == NULL && late_problem != NULL) {
        note_error(execution, late_problem, other_input);
    }
    backend->detectors->end(&execution->finding);
    if (execution->finding.check == NULL || execution->finding.note) {
        return problem == NULL && late_problem == NULL;
    }
    /* Any error only told of the kernel that the detectors stopped. */
    *execution->verdict = (pc_verdict){0};
    execution->erred = false;
    return pc_verdict_detected(execution->verdict, &execution->finding);
}

/* The graph first runs on other data, so that anything it keeps from one launch shows in the next. */
static bool execute_graph(pc_execution *execution) {
    const pc_backend *backend = pc_backend_of(execution);
    void *stream = execution->thread->stream;
    pc_require(backend->begin_capture(stream));
    const char *call_problem = execution->subject->run(&execution->call);
    if (call_problem != NULL) {
        pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "during capture: %s", call_problem);
    }
    void *graph = NULL;
    const char *capture_problem = backend->end_capture(stream, &graph);
    if (call_problem == NULL && capture_problem != NULL) {
        pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "the capture failed: %s", capture_problem);
    }
    bool ran = false;
    if (call_problem == NULL && capture_problem == NULL) {
        ran = execute(execution, graph, true) && execute(execution, graph, false);
    }
    pc_require(backend->synchronise(stream));
    if (capture_problem == NULL) {
        backend->release_graph(graph);
    }
    return ran;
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
    return check_scratch_size(execution, bytes);
}

static bool place_and_execute(pc_execution *execution) {
    execution->call = execution->data->shape.call;
    if (!size_scratch(execution) || !execution->method->place(execution)) {
        return false;
    }
    execution->call.stream = execution->thread->stream;
    execution->call.allocate = allocate;
    execution->call.allocator = execution;
    return execution->call.graph ? execute_graph(execution) : execute(execution, NULL, false);
}

bool pc_execution_run(pc_execution *execution) {
    const bool ran = place_and_execute(execution);
    const bool to_check = (ran || execution->erred) && !execution->timed;
    execution->method->collect(execution, to_check);
    return to_check && execution->method->judge != NULL;
}
