/* From executions to a result: skips, repeats, and second looks. */
#include "run/worker/job.h"

#include "base/memory.h"
#include "base/text.h"
#include "run/check/accept.h"
#include "run/check/method.h"
#include "run/check/verdict.h"
#include "run/process/collective.h"
#include "run/process/wrapper.h"
#include "run/worker/agreement.h"
#include "run/worker/benchmark.h"
#include "run/worker/collective_execution.h"
#include "run/worker/concurrent.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* How often a failure among other cases is tried alone, before it counts as flaky. */
enum {
    SECOND_LOOKS = 3
};

static bool check_size(const pc_thread *thread, const pc_case_data *data, pc_verdict *verdict) {
    const pc_worker *worker = thread->worker;
    const uint64_t n = data->shape.call.n;
    const uint64_t suite_limit = worker->backend->detectors != NULL ? data->job->sim_limit : 0;
    if ((worker->device.largest_n != 0 && n > worker->device.largest_n) ||
        (suite_limit != 0 && n > suite_limit)) {
        return pc_verdict_skip(verdict, "too large for sim");
    }
    if (data->named.launch.code == PC_LAUNCH_CROWDED && worker->device.streams < PC_CROWD) {
        return pc_verdict_skip(verdict, "this device does not run streams side by side");
    }
    const uint64_t capacity = worker->device.memory_bytes;
    return pc_case_data_device_bytes(data) <= capacity ||
           pc_verdict_short_of_memory(verdict, "device", pc_case_data_device_bytes(data), capacity, capacity);
}

/* It may change the environment, so no other subject may be called meanwhile. */
static bool cannot_run(pc_thread *thread, const pc_case_data *data, const pc_subject *subject) {
    if (subject == NULL) {
        return true;
    }
    if (!pc_may_rule_subjects_out(data->named.grammar)) {
        return false;
    }
    pc_thread_enter(thread, !pc_has_tried(thread, subject, data->named.grammar));
    const bool ruled_out = pc_is_ruled_out(thread, subject, data->named.grammar);
    pc_thread_leave(thread);
    return ruled_out;
}

static bool admit(pc_thread *thread, const pc_case_data *data, const pc_subject *subject,
                  pc_contract *contract, pc_reply *reply) {
    if (subject == NULL) {
        return pc_verdict_skip(&reply->verdict, "not built for this device's wave size");
    }
    pc_thread_enter(thread, data->job->alone);
    const char *reason = pc_ask_to_accept(subject, &data->named, &data->shape, contract);
    const bool admitted = reason == NULL || pc_verdict_skip(&reply->verdict, reason);
    if (!admitted && data->job->stand_ins) {
        pc_find_stand_in(thread, subject, &data->named, &reply->stand_in);
    }
    pc_thread_leave(thread);
    return admitted;
}

/* Inside the thread, so that the time limit holds for a rank that never answers. */
static bool agree(const pc_thread *thread, pc_verdict *verdict) {
    pc_thread_enter(thread, true);
    const bool passed = pc_collective_agree(verdict, false);
    pc_thread_leave(thread);
    return passed;
}

static void hear_wrapper(const pc_execution *execution) {
    pc_error printed;
    pc_verdict wrapped = {0};
    if (pc_take_output(PC_OUTPUT_FD, execution->thread->worker->output_taken, &printed)) {
        pc_verdict_fail(&wrapped, PC_CHECK_ERROR, "the wrapper reports:\n%s", printed.text);
    }
    if (execution->data->shape.op->across_ranks) {
        agree(execution->thread, &wrapped);
    }
    pc_verdict_outrank(execution->verdict, &wrapped);
}

/* Returns whether the backend's detectors stopped the subject. */
static bool run_execution(const pc_execution *plan, uint32_t repeat, bool alone, pc_verdict *verdict) {
    pc_execution execution = *plan;
    execution.seed = pc_hash_text(plan->data->job->name.text, repeat);
    execution.alone = alone;
    execution.verdict = verdict;
    *verdict = (pc_verdict){0};
    pc_thread_enter(execution.thread, alone);
    bool unjudged = false;
    if (execution.data->shape.op->across_ranks) {
        pc_run_collective(&execution);
    } else if (execution.data->named.launch.code == PC_LAUNCH_CROWDED) {
        pc_run_crowd(&execution);
    } else {
        unjudged = pc_execution_run(&execution);
    }
    pc_thread_leave(execution.thread);
    if (unjudged) {
        execution.method->judge(&execution);
    }
    if (execution.thread->worker->output_taken != NULL) {
        hear_wrapper(&execution);
    }
    return execution.finding.check != NULL && !execution.finding.note;
}

/* So that a failure outlives this worker. */
static void send_suspicion(const pc_execution *plan, const pc_verdict *verdict) {
    if (plan->outside_contract == NULL) {
        pc_send_reply(&(pc_reply){.kind = PC_SUSPICION,
                                  .job = plan->data->job->id,
                                  .subject = plan->thread->post->subject,
                                  .verdict = *verdict});
    }
}

/* On sim the first fault ends an execution. If a known issue may excuse that one, the execution runs again
 * with its source line passed over, so that it hides nothing. */
static void look_past_findings(const pc_execution *plan, uint32_t repeat, bool alone, pc_verdict *verdict) {
    bool (*const pass_over)(bool latest) = dlsym(RTLD_DEFAULT, "primcheck_pass_over");
    if (pass_over == NULL) {
        return;
    }
    pc_verdict latest = *verdict;
    for (bool stopped = true; stopped && pass_over(true);) {
        const pc_error before = latest.detail;
        send_suspicion(plan, verdict);
        stopped = run_execution(plan, repeat, alone, &latest) && strcmp(latest.detail.text, before.text) != 0;
        pc_verdict_join(verdict, &latest);
    }
    pass_over(false);
}

static void run_once(const pc_execution *plan, uint32_t repeat, bool alone, pc_verdict *verdict) {
    const bool stopped = run_execution(plan, repeat, alone, verdict);
    if (stopped && plan->excusable) {
        look_past_findings(plan, repeat, alone, verdict);
    }
    if (verdict->status == PC_PASS && pc_execution_needs_other_dirt(plan)) {
        pc_execution again = *plan;
        again.even_dirt = true;
        run_execution(&again, repeat, alone, verdict);
    }
}

/* Another thread's subject may have written into this one's memory, or taken all there is. */
static void look_again(const pc_execution *plan, uint32_t repeat, pc_verdict *verdict) {
    const bool failed = verdict->status == PC_FAILED;
    pc_verdict alone;
    uint32_t looks = 0;
    do {
        run_once(plan, repeat, true, &alone);
    } while (failed && alone.status != PC_FAILED && ++looks < SECOND_LOOKS);
    if (!failed || alone.status == PC_FAILED) {
        pc_verdict_join(&alone, verdict);
        *verdict = alone;
        return;
    }
    verdict->status = PC_FLAKY;
    pc_append(verdict->detail.text, sizeof verdict->detail.text,
              "\nit failed while other cases ran, and then passed %d times alone", SECOND_LOOKS);
}

static void run_repeats(const pc_execution *plan, pc_verdict *verdict) {
    const pc_job *job = plan->data->job;
    /* Outside its contract a subject may do anything, and no other must take the blame or hide behind it. */
    const bool alone = job->alone || pc_has_subject(&job->solitary, plan->thread->post->subject) ||
                       plan->contract.synchronous || plan->outside_contract != NULL ||
                       plan->thread->worker->thread_count == 1;
    uint32_t failures = 0;
    pc_phases *phases = NULL;
    size_t timed = 0;
    for (uint32_t repeat = 0; repeat < job->repeats; repeat++) {
        pc_verdict latest;
        run_once(plan, repeat, alone, &latest);
        if (latest.status == PC_FAILED && failures == 0 && (!alone || repeat + 1 < job->repeats)) {
            send_suspicion(plan, &latest);
        }
        if (!alone && failures == 0 && (latest.status == PC_FAILED || latest.short_of_memory)) {
            look_again(plan, repeat, &latest);
        }
        if (latest.phases.count > 0) {
            *PC_PUSH(phases, timed) = latest.phases;
        }
        /* The first failure leads. Without one, a skip or a note says more than a pass. */
        if (pc_is_failure(latest.status) ? failures++ == 0 : repeat == 0 || verdict->status == PC_PASS) {
            *verdict = latest;
        } else if (pc_verdict_join(verdict, &latest)) {
            send_suspicion(plan, verdict);
        }
    }
    /* One run alone would mostly time the loading of the kernels, and a wrong answer gets no time. */
    verdict->phases = timed > 1 && failures == 0 ? pc_median_phases(phases, timed) : (pc_phases){0};
    free(phases);
    if (failures > 0 && failures < job->repeats) {
        verdict->status = PC_FLAKY;
        verdict->repeats = job->repeats;
        verdict->failures = failures;
        pc_append(verdict->detail.text, sizeof verdict->detail.text,
                  "\nit failed %" PRIu32 " of %" PRIu32 " repeats", failures, job->repeats);
    }
}

/* Rank 0 alone holds the whole case, and the others follow it. None starts unless all can. */
static bool plan_across_ranks(pc_execution *plan, pc_case_data *data, bool admitted, pc_verdict *verdict) {
    plan->data = data;
    if (admitted && pc_collective()->rank == 0 && pc_execution_plan(plan, data, verdict) &&
        plan->outside_contract != NULL) {
        pc_verdict_skip(verdict, plan->outside_contract);
    }
    return agree(plan->thread, verdict);
}

static void check_subject(pc_execution *plan, pc_case_data *data, pc_reply *reply) {
    pc_thread *thread = plan->thread;
    const pc_subject *subject = plan->subject;
    pc_verdict *verdict = &reply->verdict;
    const bool admitted =
        check_size(thread, data, verdict) && admit(thread, data, subject, &plan->contract, reply);
    if (data->shape.op->across_ranks ? !plan_across_ranks(plan, data, admitted, verdict)
                                     : !admitted || !pc_execution_plan(plan, data, verdict)) {
        return;
    }
    thread->post->outside_contract = plan->outside_contract != NULL;
    run_repeats(plan, verdict);
    pc_thread_enter(thread, false);
    pc_thread_trim(thread);
    pc_thread_leave(thread);
    thread->post->outside_contract = false;
    if (plan->outside_contract != NULL && verdict->status != PC_SKIP) {
        const bool quiet = verdict->status == PC_PASS;
        pc_set_error(quiet ? &verdict->detail : NULL, "only its memory was checked");
        pc_prefix_error(&verdict->detail, "outside its contract (%s)", plan->outside_contract);
        verdict->status = quiet ? PC_SKIP : PC_NOTE;
        verdict->has_digest = false;
    }
}

static void send_result(const pc_case_data *data, pc_reply *reply) {
    reply->verdict.has_file = data->shape.from_file;
    reply->verdict.file_digest = data->shape.file_digest;
    pc_send_reply(reply);
}

void pc_do_job(pc_thread *thread, const pc_job *job) {
    pc_case named;
    pc_error error;
    if (!pc_case_parse(pc_grammars, job->name.text, &named, &error)) {
        pc_abandon("%s", error.text);
    }
    pc_case_data data;
    pc_case_data_begin(&data, &named, job);
    thread->post->job = job->id;
    /* A crowd has no one time, and ranks have their phases. */
    const bool timed =
        job->samples > 0 && named.launch.code != PC_LAUNCH_CROWDED && !data.shape.op->across_ranks;
    pc_entrant *entrants = NULL;
    size_t entrant_count = 0;
    for (uint32_t subject = 0; subject < PC_MOST_SUBJECTS; subject++) {
        if (!pc_has_subject(&job->subjects, subject)) {
            continue;
        }
        pc_entrant next = {.plan = {.thread = thread,
                                    .subject = thread->worker->subjects[subject],
                                    .excusable = pc_has_subject(&job->excusable, subject)},
                           .reply = {.kind = PC_RESULT, .job = job->id, .subject = subject}};
        thread->post->subject = subject;
        check_subject(&next.plan, &data, &next.reply);
        next.reply.verdict.cannot_run =
            next.reply.verdict.status == PC_SKIP && cannot_run(thread, &data, next.plan.subject);
        if (timed && next.reply.verdict.status == PC_PASS) {
            *PC_PUSH(entrants, entrant_count) = next;
        } else {
            send_result(&data, &next.reply);
        }
    }
    pc_time_entrants(entrants, entrant_count, job->samples);
    for (size_t i = 0; i < entrant_count; i++) {
        send_result(&data, &entrants[i].reply);
    }
    free(entrants);
    pc_case_data_end(&data);
}
