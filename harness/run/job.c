/* From trials to a result: skips, repeats, and second looks. */
#include "run/job.h"

#include "base/memory.h"
#include "base/text.h"
#include "run/crowd.h"
#include "run/stopwatch.h"
#include "run/team.h"
#include "run/team_trial.h"
#include "run/verdict.h"
#include "run/wrapper.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* How often a failure among other cases is tried alone, before it counts as flaky. */
enum {
    SECOND_LOOKS = 3
};

static bool check_size(const pc_station *station, const pc_work *work, pc_verdict *verdict) {
    const pc_worker *worker = station->worker;
    const uint64_t n = work->shape.call.n;
    const uint64_t suite_limit = worker->backend->detectors != NULL ? work->job->sim_limit : 0;
    if ((worker->device.largest_n != 0 && n > worker->device.largest_n) ||
        (suite_limit != 0 && n > suite_limit)) {
        return pc_verdict_skip(verdict, "too large for sim");
    }
    if (work->named.launch.code == PC_LAUNCH_CROWDED && worker->device.streams < PC_CROWD) {
        return pc_verdict_skip(verdict, "this device does not run streams side by side");
    }
    const uint64_t capacity = worker->device.memory_bytes;
    return pc_work_device_bytes(work) <= capacity ||
           pc_verdict_short_of_memory(verdict, "device", pc_work_device_bytes(work), capacity, capacity);
}

/* It may change the environment, so no other subject may be called meanwhile. */
static bool cannot_run(pc_station *station, const pc_work *work, const pc_subject *subject) {
    if (subject == NULL) {
        return true;
    }
    if (!pc_may_rule_subjects_out(work->named.grammar)) {
        return false;
    }
    pc_station_enter(station, !pc_has_tried(&station->precedents, subject, work->named.grammar));
    const bool ruled_out = pc_is_ruled_out(&station->precedents, subject, work->named.grammar);
    pc_station_leave(station);
    return ruled_out;
}

static bool admit(pc_station *station, const pc_work *work, const pc_subject *subject, pc_contract *contract,
                  pc_reply *reply) {
    if (subject == NULL) {
        return pc_verdict_skip(&reply->verdict, "not built for this device's wave size");
    }
    pc_station_enter(station, work->job->alone);
    const char *reason = pc_admit(subject, &work->named, &work->shape, contract);
    const bool admitted = reason == NULL || pc_verdict_skip(&reply->verdict, reason);
    if (!admitted && work->job->stand_ins) {
        pc_find_stand_in(&station->precedents, subject, &work->named, &reply->stand_in);
    }
    pc_station_leave(station);
    return admitted;
}

/* Inside the station, so that the time limit holds for a rank that never answers. */
static bool agree(const pc_station *station, pc_verdict *verdict) {
    pc_station_enter(station, true);
    const bool passed = pc_team_agree(verdict, false);
    pc_station_leave(station);
    return passed;
}

static void hear_wrapper(const pc_trial *trial) {
    pc_error printed;
    pc_verdict wrapped = {0};
    if (pc_take_output(PC_OUTPUT_FD, trial->station->worker->output_taken, &printed)) {
        pc_verdict_fail(&wrapped, "error", "the wrapper reports:\n%s", printed.text);
    }
    if (trial->work->shape.op->across_ranks) {
        agree(trial->station, &wrapped);
    }
    pc_verdict_outrank(trial->verdict, &wrapped);
}

/* Returns whether the backend's detectors stopped the subject. */
static bool run_trial(const pc_trial *plan, uint32_t repeat, bool alone, pc_verdict *verdict) {
    pc_trial trial = *plan;
    trial.seed = pc_hash_text(plan->work->job->name.text, repeat);
    trial.alone = alone;
    trial.verdict = verdict;
    *verdict = (pc_verdict){0};
    pc_station_enter(trial.station, alone);
    bool unjudged = false;
    if (trial.work->shape.op->across_ranks) {
        pc_run_team(&trial);
    } else if (trial.work->named.launch.code == PC_LAUNCH_CROWDED) {
        pc_run_crowd(&trial);
    } else {
        unjudged = pc_trial_run(&trial);
    }
    pc_station_leave(trial.station);
    if (unjudged) {
        trial.method->judge(&trial);
    }
    if (trial.station->worker->output_taken != NULL) {
        hear_wrapper(&trial);
    }
    return trial.finding.check != NULL && !trial.finding.note;
}

/* So that a failure outlives this worker. */
static void send_suspicion(const pc_trial *plan, const pc_verdict *verdict) {
    if (plan->outside_contract == NULL) {
        pc_send_reply(&(pc_reply){.kind = PC_SUSPICION,
                                  .job = plan->work->job->id,
                                  .subject = plan->station->post->subject,
                                  .verdict = *verdict});
    }
}

/* On sim the first fault ends a trial. If a known issue may excuse that one, the trial runs again with its
 * source line passed over, so that it hides nothing. */
static void look_past_findings(const pc_trial *plan, uint32_t repeat, bool alone, pc_verdict *verdict) {
    bool (*const pass_over)(bool latest) = dlsym(RTLD_DEFAULT, "primcheck_pass_over");
    if (pass_over == NULL) {
        return;
    }
    pc_verdict latest = *verdict;
    for (bool stopped = true; stopped && pass_over(true);) {
        const pc_error before = latest.detail;
        send_suspicion(plan, verdict);
        stopped = run_trial(plan, repeat, alone, &latest) && strcmp(latest.detail.text, before.text) != 0;
        pc_verdict_join(verdict, &latest);
    }
    pass_over(false);
}

static void run_once(const pc_trial *plan, uint32_t repeat, bool alone, pc_verdict *verdict) {
    const bool stopped = run_trial(plan, repeat, alone, verdict);
    if (stopped && plan->excusable) {
        look_past_findings(plan, repeat, alone, verdict);
    }
    if (verdict->status == PC_PASS && pc_trial_needs_other_dirt(plan)) {
        pc_trial again = *plan;
        again.even_dirt = true;
        run_trial(&again, repeat, alone, verdict);
    }
}

/* Another station's subject may have written into this one's memory, or taken all there is. */
static void look_again(const pc_trial *plan, uint32_t repeat, pc_verdict *verdict) {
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

static void run_repeats(const pc_trial *plan, pc_verdict *verdict) {
    const pc_job *job = plan->work->job;
    /* Outside its contract a subject may do anything, and no other must take the blame or hide behind it. */
    const bool alone = job->alone || pc_has_subject(&job->solitary, plan->station->post->subject) ||
                       plan->contract.synchronous || plan->outside_contract != NULL ||
                       plan->station->worker->station_count == 1;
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
static bool plan_across_ranks(pc_trial *plan, pc_work *work, bool admitted, pc_verdict *verdict) {
    plan->work = work;
    if (admitted && pc_team()->rank == 0 && pc_trial_plan(plan, work, verdict) &&
        plan->outside_contract != NULL) {
        pc_verdict_skip(verdict, plan->outside_contract);
    }
    return agree(plan->station, verdict);
}

static void check_subject(pc_trial *plan, pc_work *work, pc_reply *reply) {
    pc_station *station = plan->station;
    const pc_subject *subject = plan->subject;
    pc_verdict *verdict = &reply->verdict;
    const bool admitted =
        check_size(station, work, verdict) && admit(station, work, subject, &plan->contract, reply);
    if (work->shape.op->across_ranks ? !plan_across_ranks(plan, work, admitted, verdict)
                                     : !admitted || !pc_trial_plan(plan, work, verdict)) {
        return;
    }
    station->post->outside_contract = plan->outside_contract != NULL;
    run_repeats(plan, verdict);
    pc_station_enter(station, false);
    pc_station_trim(station);
    pc_station_leave(station);
    station->post->outside_contract = false;
    if (plan->outside_contract != NULL && verdict->status != PC_SKIP) {
        const bool quiet = verdict->status == PC_PASS;
        pc_set_error(quiet ? &verdict->detail : NULL, "only its memory was checked");
        pc_prefix_error(&verdict->detail, "outside its contract (%s)", plan->outside_contract);
        verdict->status = quiet ? PC_SKIP : PC_NOTE;
        verdict->has_digest = false;
    }
}

static void send_result(const pc_work *work, pc_reply *reply) {
    reply->verdict.has_file = work->shape.from_file;
    reply->verdict.file_digest = work->shape.file_digest;
    pc_send_reply(reply);
}

void pc_do_job(pc_station *station, const pc_job *job) {
    pc_case named;
    pc_error error;
    if (!pc_case_parse(pc_grammars, job->name.text, &named, &error)) {
        pc_abandon("%s", error.text);
    }
    pc_work work;
    pc_work_begin(&work, &named, job);
    station->post->job = job->id;
    /* A crowd has no one time, and ranks have their phases. */
    const bool timed =
        job->samples > 0 && named.launch.code != PC_LAUNCH_CROWDED && !work.shape.op->across_ranks;
    pc_entrant *entrants = NULL;
    size_t entrant_count = 0;
    for (uint32_t subject = 0; subject < PC_MOST_SUBJECTS; subject++) {
        if (!pc_has_subject(&job->subjects, subject)) {
            continue;
        }
        pc_entrant next = {.plan = {.station = station,
                                    .subject = station->worker->subjects[subject],
                                    .excusable = pc_has_subject(&job->excusable, subject)},
                           .reply = {.kind = PC_RESULT, .job = job->id, .subject = subject}};
        station->post->subject = subject;
        check_subject(&next.plan, &work, &next.reply);
        next.reply.verdict.cannot_run =
            next.reply.verdict.status == PC_SKIP && cannot_run(station, &work, next.plan.subject);
        if (timed && next.reply.verdict.status == PC_PASS) {
            *PC_PUSH(entrants, entrant_count) = next;
        } else {
            send_result(&work, &next.reply);
        }
    }
    pc_time_entrants(entrants, entrant_count, job->samples);
    for (size_t i = 0; i < entrant_count; i++) {
        send_result(&work, &entrants[i].reply);
    }
    free(entrants);
    pc_work_end(&work);
}
