#include "run/worker/repeats.h"

#include "base/memory.h"
#include "base/text.h"
#include "run/check/method.h"
#include "run/check/refusal.h"
#include "run/check/verdict.h"
#include "run/process/wrapper.h"
#include "run/worker/agreement.h"
#include "run/worker/collective_execution.h"
#include "run/worker/concurrent.h"
#include "run/worker/further.h"
#include "run/worker/rules.h"
#include "run/worker/sequence.h"
#include "run/worker/shortest.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    RETRIES = 3,        /* how often a failure among other cases is tried alone, before it counts as flaky */
    OTHER_SCHEDULES = 2 /* the further runs of a subject that claims to be deterministic */
};

static void add_wrapper_output(const pc_execution *execution) {
    pc_error printed;
    pc_verdict wrapped = {0};
    if (pc_take_output(PC_OUTPUT_FD, execution->thread->worker->output_taken, &printed)) {
        pc_verdict_fail(&wrapped, PC_CHECK_ERROR, "the wrapper reports:\n%s", printed.text);
    }
    if (execution->data->shape.op->across_ranks) {
        pc_agree_in_time(execution->thread, &wrapped);
    }
    pc_verdict_outrank(execution->verdict, &wrapped);
}

static void execute(pc_execution *execution, uint32_t repeat) {
    *execution->verdict = (pc_verdict){0};
    pc_thread_enter(execution->thread, execution->alone);
    const bool watched = pc_backend_of(execution)->detectors != NULL;
    const pc_execution fresh = *execution;
    bool unjudged = false;
    if (execution->data->shape.op->across_ranks) {
        pc_run_collective(execution);
    } else if (execution->data->named.launch.code == PC_LAUNCH_CROWDED && !watched) {
        pc_run_crowded(execution);
    } else if (pc_is_sequence(execution)) {
        pc_run_sequence(execution, repeat);
    } else {
        unjudged = pc_execution_run(execution);
    }
    pc_thread_leave(execution->thread);
    if (unjudged) {
        execution->method->judge(execution);
        if (watched) {
            pc_run_in_company(&fresh, &execution->finding);
        }
    }
    pc_mention_refusal(execution);
    if (execution->thread->worker->output_taken != NULL) {
        add_wrapper_output(execution);
    }
}

static void execute_under_rules(pc_execution *execution, uint32_t repeat) {
    pc_run_under_rules(execution, execute, repeat);
}

static pc_execution execution_of(const pc_execution *plan, uint32_t repeat, bool alone, pc_verdict *verdict) {
    pc_execution execution = *plan;
    execution.seed = pc_hash_text(plan->data->job->name.text, repeat);
    execution.alone = alone;
    execution.verdict = verdict;
    return execution;
}

static void run_execution(const pc_execution *plan, uint32_t repeat, bool alone, pc_verdict *verdict) {
    pc_execution execution = execution_of(plan, repeat, alone, verdict);
    execute_under_rules(&execution, repeat);
}

/* The same, and past a finding of sim if there is one. */
static void run_thoroughly(const pc_execution *plan, uint32_t repeat, bool alone, pc_verdict *verdict) {
    const pc_execution fresh = execution_of(plan, repeat, alone, verdict);
    pc_execution first = fresh;
    execute_under_rules(&first, repeat);
    const pc_finding *found = &first.finding;
    if (found->check != NULL && !found->note && pc_checks[pc_check_named(found->check)].suppressible &&
        plan->outside_contract == NULL) {
        pc_add_further_findings(&fresh, execute_under_rules, repeat);
    }
}

/* So that a failure outlives this worker. */
static void send_suspicion(const pc_execution *plan, const pc_verdict *verdict) {
    if (plan->outside_contract == NULL) {
        pc_send_reply(&(pc_reply){.kind = PC_SUSPICION,
                                  .job = plan->data->job->id,
                                  .subject = plan->thread->status->subject,
                                  .verdict = *verdict});
    }
}

/* A library that cannot take scratch off its boundary fails at once, with nothing else checked. If a known
 * issue may excuse that, the same data runs again with the scratch aligned, so that the issue hides nothing.
 */
static void look_past_shifted_scratch(const pc_execution *plan, uint32_t repeat, bool alone,
                                      pc_verdict *verdict) {
    pc_case_data data = *plan->data;
    data.named.scratch_shift.number = 0;
    pc_shape_of(&data.named, &data.shape);
    pc_execution aligned = *plan;
    aligned.data = &data;
    pc_verdict latest;
    send_suspicion(plan, verdict);
    run_thoroughly(&aligned, repeat, alone, &latest);
    pc_verdict_join(verdict, &latest);
}

/* Where the contract fixes the output, every run is held to the same answer anyway. */
static void check_determinism(const pc_execution *plan, uint32_t repeat, bool alone, pc_verdict *verdict) {
    const pc_case_data *data = plan->data;
    if (!plan->contract.deterministic || !verdict->has_digest || plan->outside_contract != NULL ||
        !(pc_frees_order(&plan->contract) || pc_is_validated(&data->shape, &data->inputs, &plan->contract))) {
        return;
    }
    for (uint32_t run = 1; run <= OTHER_SCHEDULES && !pc_is_failure(verdict->status); run++) {
        pc_verdict again;
        run_execution(plan, ~(repeat * OTHER_SCHEDULES + run), alone, &again);
        if (pc_is_failure(again.status) || !again.has_digest) {
            *verdict = again;
            return;
        }
        if (again.digest != verdict->digest) {
            pc_verdict_fail(verdict, PC_CHECK_DETERMINISTIC,
                            "two runs gave different outputs, both of them right: digests %016" PRIx64
                            " and %016" PRIx64,
                            verdict->digest, again.digest);
        }
    }
}

static void run_once(const pc_execution *plan, uint32_t repeat, bool alone, pc_verdict *verdict) {
    run_thoroughly(plan, repeat, alone, verdict);
    const pc_case *named = &plan->data->named;
    if (verdict->status == PC_FAILED && !plan->excusable) {
        verdict->partial |= named->scratch_shift.number != 0 || named->calls.number > 1;
    } else if (verdict->status == PC_FAILED && named->scratch_shift.number != 0) {
        look_past_shifted_scratch(plan, repeat, alone, verdict);
    }
    if (verdict->status == PC_PASS && pc_execution_needs_other_fill(plan)) {
        pc_execution again = *plan;
        again.even_fill = true;
        run_execution(&again, repeat, alone, verdict);
    }
    check_determinism(plan, repeat, alone, verdict);
}

/* Another thread's subject may have written into this one's memory, or taken all there is. */
static void retry_alone(const pc_execution *plan, uint32_t repeat, pc_verdict *verdict) {
    const bool failed = verdict->status == PC_FAILED;
    pc_verdict alone;
    uint32_t retries = 0;
    do {
        run_once(plan, repeat, true, &alone);
    } while (failed && alone.status != PC_FAILED && ++retries < RETRIES);
    if (!failed || alone.status == PC_FAILED) {
        pc_verdict_join(&alone, verdict);
        *verdict = alone;
        return;
    }
    verdict->status = PC_FLAKY;
    pc_append(verdict->detail.text, sizeof verdict->detail.text,
              "\nit failed while other cases ran, and then passed %d times alone", RETRIES);
}

typedef struct failed_repeat {
    const pc_execution *plan;
    uint32_t repeat;
} failed_repeat;

static bool part_fails(pc_calls part, void *context) {
    const failed_repeat *failed = context;
    pc_execution plan = *failed->plan;
    plan.part = part;
    plan.excusable = false;
    pc_verdict verdict;
    run_execution(&plan, failed->repeat, true, &verdict);
    return verdict.status == PC_FAILED;
}

void pc_run_repeats(const pc_execution *plan, pc_verdict *verdict) {
    const pc_job *job = plan->data->job;
    /* Outside its contract a subject may do anything, and no other must take the blame or hide behind it. */
    const bool alone = job->alone || pc_has_subject(&job->solitary, plan->thread->status->subject) ||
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
            retry_alone(plan, repeat, &latest);
        }
        if (failures == 0 && pc_is_failure(latest.status) && pc_is_sequence(plan)) {
            send_suspicion(plan, &latest);
            pc_narrow_sequence(plan, part_fails, &(failed_repeat){plan, repeat}, &latest);
        }
        if (latest.phases.count > 0) {
            *PC_PUSH(phases, timed) = latest.phases;
        }
        /* The first failure leads. Without one, a skip or a note says more than a pass. */
        const bool failed = pc_is_failure(latest.status);
        failures += failed;
        if (failed ? failures == 1 : repeat == 0 || verdict->status == PC_PASS) {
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
