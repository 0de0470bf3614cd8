/* Results as they enter the recorder: from a worker, from another process, or from before a resumption. */
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "ops/op.h"
#include "run/record/make_result.h"
#include "run/record/placement.h"
#include "run/record/recorder.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CRASHES = 20
};

bool pc_is_stopped(const pc_subject_tally *tally) {
    return tally->crashes >= MOST_CRASHES;
}

/* The result of an op across ranks speaks for each rank's device. */
static void cover(pc_recorder *recorder, const json_t *device, const pc_result *result) {
    const pc_plan *plan = recorder->plan;
    pc_cover(&recorder->coverage, pc_sharing_key(device, plan->selection.every_device), result);
    if (plan->coordinator == NULL || !pc_is_across_ranks(result->case_name)) {
        return;
    }
    for (size_t d = 0; d < json_array_size(plan->devices); d++) {
        const json_t *other = json_array_get(plan->devices, d);
        if (json_is_true(json_object_get(other, "in_team"))) {
            pc_cover_place(&recorder->coverage, pc_sharing_key(other, plan->selection.every_device), result);
        }
    }
}

uint64_t pc_result_key(const pc_plan *plan, const json_t *device, uint32_t subject, const char *case_name) {
    return pc_hash_text(case_name, pc_sharing_key(device, plan->selection.every_device) + subject);
}

static uint64_t key_of(const pc_recorder *recorder, const pc_subject_tally *tally, const json_t *device,
                       const pc_result *result) {
    return pc_result_key(recorder->plan, device, (uint32_t)(tally - recorder->tallies), result->case_name);
}

static void add_doubt(const pc_recorder *recorder, uint64_t key, const pc_result *result) {
    char *what = pc_format("%s on %s: %s", result->subject, result->case_name, result->detail);
    pc_doubts_add(&recorder->doubts, &key, 1, what);
    free(what);
}

static void count_result(pc_recorder *recorder, pc_subject_tally *tally, const json_t *device,
                         const pc_result *result) {
    if (recorder->resumed && pc_is_fault(result->status)) {
        pc_set_add(&recorder->faults, key_of(recorder, tally, device, result));
    }
    cover(recorder, device, result);
    recorder->progress.totals[result->status]++;
    tally->totals[result->status]++;
    if (pc_fails_run(result, recorder->plan->policy.strict)) {
        recorder->failed = true;
        recorder->halted |= recorder->plan->policy.fail_fast;
    }
    if ((result->status == PC_CRASH || result->status == PC_TIMEOUT) && !recorder->plan->policy.searching &&
        ++tally->crashes == MOST_CRASHES) {
        pc_recorder_complain(recorder,
                             "%s was stopped after %d crashes and timeouts; its other cases were not run",
                             tally->name, MOST_CRASHES);
    }
}

static pc_subject_tally *tally_for(pc_recorder *recorder, const json_t *device, const pc_result *result) {
    for (pc_subject_tally *tally = recorder->tallies;
         device != NULL && tally < recorder->tallies + recorder->subject_count; tally++) {
        if (strcmp(tally->name, result->subject) == 0) {
            return tally;
        }
    }
    pc_recorder_complain(recorder, "a result of %s is from no subject and device of this run",
                         result->subject);
    return NULL;
}

static void enter(pc_recorder *recorder, pc_subject_tally *tally, const json_t *device,
                  const pc_result *result) {
    const pc_plan *plan = recorder->plan;
    if (recorder->recorded.count > 0 &&
        pc_set_has(&recorder->recorded, key_of(recorder, tally, device, result))) {
        if (pc_is_failure(result->status)) {
            pc_recorder_doubt(recorder, "%s fails %s, which it skipped before the run was resumed",
                              result->subject, result->case_name);
        }
        return;
    }
    if (plan->output.folder != NULL) {
        pc_result stored = *result;
        stored.device = (uint32_t)pc_json_count(pc_enrol_device(recorder->devices, device), "index");
        pc_folder_append(&recorder->folder, &stored);
    }
    /* A pass that is lost comes again, and a failure may not. */
    if (recorder->doubts.file >= 0 && pc_is_fault(result->status) &&
        pc_fails_run(result, plan->policy.strict) && !pc_folder_flush(&recorder->folder, NULL)) {
        add_doubt(recorder, key_of(recorder, tally, device, result), result);
    }
    count_result(recorder, tally, device, result);
    if (plan->output.observer.on_result != NULL) {
        plan->output.observer.on_result(result, plan->output.observer.context);
    }
}

void pc_recorder_adopt(pc_recorder *recorder, const json_t *devices, const pc_result *result) {
    const json_t *device = pc_device_entry(devices, result->device);
    pc_subject_tally *tally = tally_for(recorder, device, result);
    if (tally != NULL) {
        enter(recorder, tally, device, result);
    }
}

void pc_recorder_recall(pc_recorder *recorder, const pc_result *result) {
    const json_t *device = pc_device_entry(recorder->devices, result->device);
    pc_subject_tally *tally = tally_for(recorder, device, result);
    if (tally != NULL) {
        count_result(recorder, tally, device, result);
        pc_set_add(&recorder->recorded, key_of(recorder, tally, device, result));
    }
    if (tally != NULL && (result->status != PC_SKIP || result->short_of_memory)) {
        pc_set_add(&recorder->done, key_of(recorder, tally, device, result));
    }
}

pc_setting pc_setting_of(const pc_subject_tally *tally, const json_t *device) {
    return (pc_setting){pc_json_text(tally->entry, "version"), pc_json_text(device, "architecture"),
                        pc_json_text(device, "driver"), pc_json_text(tally->module, "compiler")};
}

void pc_recorder_suspect(pc_recorder *recorder, const json_t *device, uint32_t subject, const char *case_name,
                         const pc_verdict *verdict) {
    const pc_subject_tally *tally = &recorder->tallies[subject];
    pc_result result;
    char *known_detail = pc_make_result(recorder->plan, tally, device, case_name, verdict, &result);
    if (pc_fails_run(&result, recorder->plan->policy.strict)) {
        add_doubt(recorder, key_of(recorder, tally, device, &result), &result);
    }
    free(known_detail);
}

void pc_recorder_record(pc_recorder *recorder, const json_t *device, uint32_t subject, const char *case_name,
                        const pc_verdict *verdict) {
    pc_subject_tally *tally = &recorder->tallies[subject];
    pc_result result;
    char *known_detail = pc_make_result(recorder->plan, tally, device, case_name, verdict, &result);
    if (verdict->harness_broke) {
        pc_recorder_doubt(recorder, "%s: %s", case_name, verdict->detail.text);
    }
    enter(recorder, tally, device, &result);
    free(known_detail);
}
