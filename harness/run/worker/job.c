#include "run/worker/job.h"

#include "base/clock.h"
#include "base/memory.h"
#include "ops/op.h"
#include "run/check/accept.h"
#include "run/check/method.h"
#include "run/check/verdict.h"
#include "run/process/collective.h"
#include "run/worker/agreement.h"
#include "run/worker/benchmark.h"
#include "run/worker/repeats.h"
#include "run/worker/source_files.h"
#include "run/worker/suppressions.h"

#include <dlfcn.h>
#include <stdlib.h>

static bool check_size(const pc_thread *thread, const pc_case_data *data, pc_verdict *verdict) {
    const pc_worker *worker = thread->worker;
    const uint64_t n = data->shape.call.n;
    const uint64_t suite_limit = worker->backend->detectors != NULL ? data->job->sim_limit : 0;
    if ((worker->device.largest_n != 0 && n > worker->device.largest_n) ||
        (suite_limit != 0 && n > suite_limit)) {
        return pc_verdict_skip(verdict, "too large for sim");
    }
    if (data->named.launch.code == PC_LAUNCH_CROWDED && worker->device.streams < PC_CROWDED_STREAMS &&
        worker->backend->detectors == NULL) {
        return pc_verdict_skip(verdict, "this device does not run streams side by side");
    }
    const uint64_t capacity = worker->device.memory_bytes;
    const uint64_t needed = pc_case_data_device_bytes(data);
    if (needed > capacity) {
        return pc_verdict_short_of_memory(verdict, "device", needed, capacity, capacity);
    }
    return true;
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

static bool ask_subject(pc_thread *thread, const pc_case_data *data, const pc_subject *subject,
                        pc_contract *contract, pc_reply *reply) {
    if (subject == NULL) {
        return pc_verdict_skip(&reply->verdict, "not built for this device's wave size");
    }
    pc_thread_enter(thread, data->job->alone);
    const char *reason = pc_ask_to_accept(subject, &data->named, &data->shape, contract);
    if (reason != NULL) {
        pc_verdict_skip(&reply->verdict, reason);
        if (data->job->stand_ins) {
            pc_find_stand_in(thread, subject, &data->named, &reply->stand_in);
        }
    }
    pc_thread_leave(thread);
    return reason == NULL;
}

/* Rank 0 alone holds the whole case, and the others follow it. None starts unless all can. */
static bool plan_across_ranks(pc_execution *plan, pc_case_data *data, bool accepted, pc_verdict *verdict) {
    plan->data = data;
    if (accepted && pc_collective()->rank == 0 && pc_execution_plan(plan, data, verdict) &&
        plan->outside_contract != NULL) {
        pc_verdict_skip(verdict, plan->outside_contract);
    }
    return pc_agree_in_time(plan->thread, verdict);
}

/* False if the case is skipped. */
static bool plan_execution(pc_execution *plan, pc_case_data *data, pc_reply *reply) {
    const bool accepted = check_size(plan->thread, data, &reply->verdict) &&
                          ask_subject(plan->thread, data, plan->subject, &plan->contract, reply);
    if (data->shape.op->across_ranks) {
        return plan_across_ranks(plan, data, accepted, &reply->verdict);
    }
    return accepted && pc_execution_plan(plan, data, &reply->verdict);
}

/* On sim, a kernel with a heavy block for each segment, or for each of a segment's strided lines, would hold
 * up a suite for many minutes. */
static void limit_work(const pc_case_data *data, bool limited) {
    const pc_call *call = &data->shape.call;
    const uint64_t lines_in_segment = call->stride > 1 ? call->stride : 1;
    if (data->job->sim_limit == 0 || call->segment_count <= UINT16_MAX / lines_in_segment) {
        return;
    }
    void (*const limit)(bool limited) = dlsym(RTLD_DEFAULT, "primcheck_limit_work");
    if (limit != NULL) {
        limit(limited);
    }
}

static void check_subject(pc_execution *plan, pc_case_data *data, pc_reply *reply) {
    pc_thread *thread = plan->thread;
    pc_verdict *verdict = &reply->verdict;
    if (!plan_execution(plan, data, reply)) {
        return;
    }
    pc_choose_suppressions(thread->worker, plan->subject);
    thread->status->outside_contract = plan->outside_contract != NULL;
    limit_work(data, true);
    pc_run_repeats(plan, verdict);
    limit_work(data, false);
    pc_thread_enter(thread, false);
    pc_thread_trim(thread);
    pc_thread_leave(thread);
    thread->status->outside_contract = false;
    if (plan->outside_contract != NULL && verdict->status != PC_SKIP) {
        const bool quiet = verdict->status == PC_PASS;
        if (quiet) {
            pc_set_error(&verdict->detail, "only its memory was checked");
        }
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

/* Ranks have their phases instead. */
static bool has_single_time(const pc_case *named) {
    return named->launch.code != PC_LAUNCH_CROWDED && named->calls.number <= 1 && named->refuse.number == 0 &&
           !pc_op_of(named->grammar)->across_ranks;
}

void pc_do_job(pc_thread *thread, const pc_job *job) {
    pc_case named;
    pc_error error;
    if (!pc_case_parse(pc_grammars, job->name.text, &named, &error)) {
        pc_abandon("%s", error.text);
    }
    pc_case_data data;
    pc_case_data_begin(&data, &named, job);
    if (data.shape.file_unread) {
        pc_abandon("a data file can no longer be read");
    }
    thread->status->job = job->id;
    const bool timed = job->samples > 0 && has_single_time(&named);
    pc_timed_subject *subjects = NULL;
    size_t timed_count = 0;
    for (uint32_t subject = 0; subject < PC_MOST_SUBJECTS; subject++) {
        if (!pc_has_subject(&job->subjects, subject)) {
            continue;
        }
        pc_timed_subject next = {.plan = {.thread = thread,
                                          .subject = thread->worker->subjects[subject],
                                          .excusable = pc_has_subject(&job->excusable, subject)},
                                 .reply = {.kind = PC_RESULT, .job = job->id, .subject = subject}};
        thread->status->subject = subject;
        const double started = pc_seconds();
        check_subject(&next.plan, &data, &next.reply);
        next.reply.verdict.seconds = pc_seconds() - started;
        pc_send_source_files(subject);
        next.reply.verdict.cannot_run =
            next.reply.verdict.status == PC_SKIP && cannot_run(thread, &data, next.plan.subject);
        if (timed && next.reply.verdict.status == PC_PASS) {
            *PC_PUSH(subjects, timed_count) = next;
        } else {
            send_result(&data, &next.reply);
        }
    }
    pc_time_subjects(subjects, timed_count, job->samples);
    for (size_t i = 0; i < timed_count; i++) {
        send_result(&data, &subjects[i].reply);
    }
    free(subjects);
    pc_case_data_end(&data);
}
