#include "run/check/execution.h"

#include "run/check/refusal.h"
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
    execution->allocations++;
    if (!check_scratch_size(execution, bytes)) {
        execution->out_of_memory = true;
        return NULL;
    }
    void *memory = NULL;
    if (!pc_case_refuses(execution)) {
        memory = execution->method->allocate(execution, bytes);
        execution->out_of_memory |= memory == NULL;
    }
    if (memory == NULL) {
        pc_note_refusal(execution);
    }
    wait_if_synchronous(execution);
    return memory;
}

static void note_error(pc_execution *execution, const char *problem, bool other_input) {
    execution->erred = !other_input;
    pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "%s", problem);
}

/* After an allocation that failed, the subject's error only repeats the cause. */
static void take_error(pc_execution *execution, const char *problem, bool other_input) {
    if (execution->refused > 0) {
        pc_take_reported_refusal(execution, problem);
    } else if (!execution->out_of_memory) {
        note_error(execution, problem, other_input);
    }
}

static const char *run_subject(const pc_execution *execution) {
    pc_thread_clear_errors(execution->thread);
    return execution->subject->run(&execution->call);
}

/* Returns the subject's error, or NULL. On a GPU the work may still be under way. */
static const char *call_subject(pc_execution *execution, void *graph) {
    if (execution->timed) {
        pc_start_timing(execution);
    }
    const char *problem = graph != NULL ? pc_backend_of(execution)->replay(graph, execution->thread->stream)
                                        : run_subject(execution);
    if (execution->timed) {
        execution->milliseconds = pc_stop_timing(execution);
    }
    const bool repeatable =
        !execution->call.inplace && !execution->contract.clobbers_input && execution->allocations == 0;
    for (uint32_t call = 0; problem == NULL && repeatable && call < execution->extra_calls; call++) {
        problem = run_subject(execution);
    }
    return problem;
}

/* Whatever earlier calls left in a shared scratch counts as unwritten. */
static void begin_watch(const pc_execution *watched, uint32_t count) {
    const pc_detectors *detectors = pc_backend_of(watched)->detectors;
    pc_region scratch = {.name = "scratch", .start = watched->call.scratch, .item_bytes = 1};
    detectors->begin(watched->seed);
    for (const pc_execution *execution = watched; execution < watched + count; execution++) {
        execution->method->watch(execution);
        if (execution->call.scratch_bytes > scratch.bytes) {
            scratch.bytes = execution->call.scratch_bytes;
        }
    }
    if (watched->shared_scratch != NULL) {
        detectors->add_region(&scratch);
    }
}

/* False if the subject did not come to its end. */
static bool end_watch(pc_execution *execution, bool succeeded, bool other_input) {
    const pc_backend *backend = pc_backend_of(execution);
    /* The detectors see whether any other subject has left work outside its stream. */
    const char *late_problem = execution->contract.synchronous ? backend->synchronise(NULL) : NULL;
    if (late_problem != NULL && (succeeded || execution->refused > 0)) {
        note_error(execution, late_problem, other_input);
    }
    backend->detectors->end(&execution->finding);
    if (execution->finding.check == NULL || execution->finding.note) {
        return succeeded && late_problem == NULL;
    }
    /* Any error only told of the kernel that the detectors stopped. */
    *execution->verdict = (pc_verdict){0};
    execution->erred = false;
    return pc_verdict_detected(execution->verdict, &execution->finding);
}

/* Makes one execution's call, or else replays the graph of so many. False if that gave the verdict. */
static bool execute(pc_execution *first, uint32_t count, void *graph, bool other_input) {
    const bool watched = pc_backend_of(first)->detectors != NULL;
    if (watched) {
        begin_watch(first, count);
    }
    wait_if_synchronous(first);
    const char *problem = call_subject(first, graph);
    if (problem != NULL) {
        take_error(first, problem, other_input);
    }
    return watched ? end_watch(first, problem == NULL, other_input) : problem == NULL;
}

static void send_inputs(pc_execution *batch, uint32_t count, bool other_input) {
    for (uint32_t i = 0; i < count; i++) {
        batch[i].method->send(&batch[i], other_input);
    }
}

/* A subject that has the device to itself also answers for what it left running on other streams. */
static void wait_if_alone(const pc_execution *execution) {
    if (execution->alone) {
        pc_require(pc_backend_of(execution)->synchronise(NULL));
    }
}

/* Nothing orders the calls of a synchronous subject but a wait, and they share their scratch. */
static void execute_calls(pc_execution *batch, uint32_t count) {
    send_inputs(batch, count, false);
    for (uint32_t i = 0; i < count && (i == 0 || batch[i - 1].ran); i++) {
        if (i > 0) {
            pc_thread_restart_clock(batch->thread);
        }
        if (i > 0 && batch[i - 1].contract.synchronous) {
            wait_if_alone(batch);
        }
        batch[i].ran = execute(&batch[i], 1, NULL, false);
    }
    wait_if_alone(batch);
}

static bool capture_calls(pc_execution *batch, uint32_t count) {
    for (pc_execution *execution = batch; execution < batch + count; execution++) {
        const char *problem = run_subject(execution);
        if (problem != NULL) {
            return pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "during capture: %s", problem);
        }
    }
    return true;
}

static bool replay(pc_execution *batch, uint32_t count, void *graph, bool other_input) {
    send_inputs(batch, count, other_input);
    const bool ran = execute(batch, count, graph, other_input);
    wait_if_alone(batch);
    if (count > 1) {
        pc_thread_restart_clock(batch->thread);
    }
    return ran;
}

/* The graph first runs on other data, so that anything it keeps from one launch shows in the next. */
static void execute_graph(pc_execution *batch, uint32_t count) {
    const pc_backend *backend = pc_backend_of(batch);
    void *stream = batch->thread->stream;
    pc_require(backend->begin_capture(stream));
    const bool called = capture_calls(batch, count);
    void *graph = NULL;
    const char *capture_problem = backend->end_capture(stream, &graph);
    if (called && capture_problem != NULL) {
        pc_verdict_fail(batch->verdict, PC_CHECK_ERROR, "the capture failed: %s", capture_problem);
    }
    const bool ran = called && capture_problem == NULL && replay(batch, count, graph, true) &&
                     replay(batch, count, graph, false);
    for (uint32_t i = 0; i < count; i++) {
        batch[i].ran = ran;
    }
    pc_require(backend->synchronise(stream));
    if (capture_problem == NULL) {
        backend->release_graph(graph);
    }
}

bool pc_execution_size_scratch(pc_execution *execution) {
    const pc_subject *subject = execution->subject;
    execution->call = execution->data->shape.call;
    size_t bytes = 0;
    pc_thread_clear_errors(execution->thread);
    const char *problem =
        subject->size_scratch != NULL ? subject->size_scratch(&execution->call, &bytes) : NULL;
    execution->call.scratch_bytes = bytes;
    if (problem != NULL) {
        return pc_verdict_fail(execution->verdict, PC_CHECK_ERROR, "while sizing the scratch: %s", problem);
    }
    return check_scratch_size(execution, bytes);
}

static bool place_all(pc_execution *batch, uint32_t count) {
    for (pc_execution *execution = batch; execution < batch + count; execution++) {
        if (!execution->method->place(execution)) {
            return false;
        }
        execution->call.stream = execution->thread->stream;
        execution->call.allocate = allocate;
        execution->call.allocator = execution;
    }
    return true;
}

static bool is_to_check(const pc_execution *execution) {
    return (execution->ran || execution->erred) && !execution->timed;
}

void pc_run_batch(pc_execution *batch, uint32_t count) {
    if (place_all(batch, count)) {
        (batch->call.graph ? execute_graph : execute_calls)(batch, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        batch[i].method->collect(&batch[i], is_to_check(&batch[i]));
    }
    if (batch->method->judge != NULL) {
        pc_require(pc_backend_of(batch)->synchronise(batch->thread->stream));
    }
}

bool pc_execution_is_unjudged(const pc_execution *execution) {
    return is_to_check(execution) && execution->method->judge != NULL;
}

bool pc_execution_run(pc_execution *execution) {
    execution->ran = false;
    if (pc_execution_size_scratch(execution)) {
        pc_run_batch(execution, 1);
    }
    return pc_execution_is_unjudged(execution);
}
