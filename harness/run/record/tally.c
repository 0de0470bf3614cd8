#include "run/record/tally.h"

#include "base/memory.h"
#include "base/text.h"
#include "ops/op.h"
#include "result/fault_record.h"
#include "run/record/devices.h"
#include "run/record/sources.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CRASHES = 20
};

bool pc_is_stopped(const pc_subject_tally *tally) {
    return tally->crashes >= MOST_CRASHES;
}

/* The result of an op across ranks speaks for each rank's device. */
static void cover(pc_recorder *recorder, const pc_device_record *device, const pc_result *result) {
    const pc_plan *plan = recorder->plan;
    pc_cover(&recorder->coverage, pc_sharing_key(device, plan->selection.every_device), result);
    if (plan->coordinator == NULL || !pc_is_across_ranks(result->case_name)) {
        return;
    }
    for (size_t d = 0; d < plan->devices.count; d++) {
        const pc_device_record *other = &plan->devices.items[d];
        if (other->in_collective) {
            pc_cover_place(&recorder->coverage, pc_sharing_key(other, plan->selection.every_device), result);
        }
    }
}

uint64_t pc_result_key(const pc_plan *plan, const pc_device_record *device, uint32_t subject,
                       const char *case_name) {
    return pc_hash_text(case_name, pc_sharing_key(device, plan->selection.every_device) + subject);
}

static uint64_t key_of(const pc_recorder *recorder, const pc_subject_tally *tally,
                       const pc_device_record *device, const pc_result *result) {
    return pc_result_key(recorder->plan, device, (uint32_t)(tally - recorder->tallies), result->case_name);
}

static void add_doubt(const pc_recorder *recorder, uint64_t key, const pc_result *result) {
    char *what = pc_format("%s on %s: %s", result->subject, result->case_name, result->detail);
    pc_doubts_add(&recorder->doubts, &key, 1, what);
    free(what);
}

static void count_result(pc_recorder *recorder, pc_subject_tally *tally, const pc_device_record *device,
                         const pc_result *result) {
    if (recorder->resumed && pc_is_fault(result->status)) {
        pc_set_add(&recorder->faults, key_of(recorder, tally, device, result));
    }
    cover(recorder, device, result);
    recorder->progress.totals[result->status]++;
    tally->subject.totals[result->status]++;
    tally->subject.seconds[result->status] += result->seconds;
    if (pc_fails_run(result, recorder->plan->policy.strict)) {
        recorder->failed = true;
        recorder->halted |= recorder->plan->policy.fail_fast;
    }
    if ((result->status != PC_CRASH && result->status != PC_TIMEOUT) || recorder->plan->policy.searching) {
        return;
    }
    tally->crashes++;
    if (tally->crashes == MOST_CRASHES) {
        pc_recorder_complain(recorder,
                             "%s was stopped after %d crashes and timeouts; its other cases were not run",
                             tally->subject.name, MOST_CRASHES);
    }
}

static pc_subject_tally *tally_for(pc_recorder *recorder, const pc_device_record *device,
                                   const pc_result *result) {
    for (pc_subject_tally *tally = recorder->tallies;
         device != NULL && tally < recorder->tallies + recorder->subject_count; tally++) {
        if (strcmp(tally->subject.name, result->subject) == 0) {
            return tally;
        }
    }
    pc_recorder_complain(recorder, "a result of %s is from no subject and device of this run",
                         result->subject);
    return NULL;
}

static char *reconcile(pc_recorder *recorder, const pc_subject_tally *tally, const pc_device_record *device,
                       pc_result *result) {
    if (result->status == PC_PASS) {
        return NULL;
    }
    const uint64_t where = pc_result_key(recorder->plan, device, (uint32_t)(tally - recorder->tallies), "");
    return pc_known_reconcile(&recorder->entries, where, result);
}

static void enter(pc_recorder *recorder, pc_subject_tally *tally, const pc_device_record *device,
                  const pc_result *given) {
    const pc_plan *plan = recorder->plan;
    pc_result reconciled = *given;
    const pc_result *result = &reconciled;
    if (recorder->recorded.count > 0 &&
        pc_set_has(&recorder->recorded, key_of(recorder, tally, device, result))) {
        if (pc_is_failure(result->status)) {
            pc_recorder_doubt(recorder, "%s fails %s, which it skipped before the run was resumed",
                              result->subject, result->case_name);
        }
        return;
    }
    char *detail = reconcile(recorder, tally, device, &reconciled);
    if (plan->output.folder != NULL) {
        pc_result stored = *result;
        stored.device = (uint32_t)pc_enrol_device(&recorder->devices, device)->index;
        pc_folder_append(&recorder->folder, &stored);
    }
    /* A failure goes to disk at once. A pass that is lost comes again on resumption, but a failure may not.
     */
    if (recorder->doubts.file >= 0 && pc_is_fault(result->status) &&
        pc_fails_run(result, plan->policy.strict) && !pc_folder_flush(&recorder->folder, NULL)) {
        add_doubt(recorder, key_of(recorder, tally, device, result), result);
    }
    count_result(recorder, tally, device, result);
    if (plan->output.observer.on_result != NULL) {
        plan->output.observer.on_result(result, plan->output.observer.context);
    }
    free(detail);
}

void pc_recorder_adopt(pc_recorder *recorder, const pc_devices *devices, const pc_result *result) {
    const pc_device_record *device = pc_find_device(devices, result->device);
    pc_subject_tally *tally = tally_for(recorder, device, result);
    if (tally != NULL) {
        enter(recorder, tally, device, result);
    }
}

void pc_recorder_recall(pc_recorder *recorder, const pc_result *result) {
    const pc_device_record *device = pc_find_device(&recorder->devices, result->device);
    pc_subject_tally *tally = tally_for(recorder, device, result);
    if (tally != NULL) {
        pc_result stored = *result;
        free(reconcile(recorder, tally, device, &stored));
        count_result(recorder, tally, device, result);
        pc_set_add(&recorder->recorded, key_of(recorder, tally, device, result));
    }
    if (tally != NULL && (result->status != PC_SKIP || result->short_of_memory)) {
        pc_set_add(&recorder->done, key_of(recorder, tally, device, result));
    }
}

pc_setting pc_setting_of(const pc_subject_tally *tally, const pc_device_record *device) {
    return (pc_setting){tally->subject.version, device->architecture, device->driver, tally->compiler};
}

/* Applies the known issues too. Returns text that the caller frees when it has done with the result. */
static char *make_result(const pc_plan *plan, const pc_subject_tally *tally, const pc_device_record *device,
                         const char *case_name, const pc_verdict *verdict, pc_result *result) {
    *result = (pc_result){
        .subject = tally->subject.name,
        .case_name = case_name,
        .backend = plan->inventory->backend,
        .device = (uint32_t)device->index,
        .status = verdict->status,
        .check = verdict->check,
        .detail = verdict->detail.text,
        .has_digest = verdict->has_digest,
        .digest = verdict->digest,
        .short_of_memory = verdict->short_of_memory,
        .would_fit = verdict->would_fit,
        .cannot_run = verdict->cannot_run,
        .repeats = verdict->repeats,
        .failures = verdict->failures,
        .has_file = verdict->has_file,
        .file_digest = verdict->file_digest,
        .map = verdict->map.items > 0 ? verdict->map.digits : NULL,
        .map_items = verdict->map.items,
        .incident = verdict->incident,
        .output = verdict->output.text[0] != '\0' ? verdict->output.text : NULL,
        .seconds = verdict->seconds,
        .phases = verdict->phases,
        .timing = verdict->timing,
    };
    const pc_setting setting = pc_setting_of(tally, device);
    char *known_detail =
        pc_known_apply(plan->expected.known, &setting, result, &verdict->wrong, &verdict->others);
    result->detail = known_detail != NULL ? known_detail : result->detail;
    return known_detail;
}

void pc_recorder_suspect(pc_recorder *recorder, const pc_device_record *device, uint32_t subject,
                         const char *case_name, const pc_verdict *verdict) {
    const pc_subject_tally *tally = &recorder->tallies[subject];
    pc_result result;
    char *known_detail = make_result(recorder->plan, tally, device, case_name, verdict, &result);
    if (pc_fails_run(&result, recorder->plan->policy.strict)) {
        add_doubt(recorder, key_of(recorder, tally, device, &result), &result);
    }
    free(known_detail);
}

/* What `report --known` and `draft` need. Known issues change no other result's status. */
static char *record_faults(const pc_recorder *recorder, const pc_verdict *verdict, const pc_result *result) {
    if (recorder->plan->policy.searching ||
        (!pc_is_failure(verdict->status) && result->status == verdict->status &&
         result->detail == verdict->detail.text)) {
        return NULL;
    }
    pc_fault_record record = {.status = verdict->status,
                              .partial = verdict->partial,
                              .detail = verdict->detail,
                              .wrong = verdict->wrong,
                              .others = verdict->others};
    memcpy(record.check, verdict->check, sizeof record.check);
    return pc_print_fault_record(&record);
}

void pc_recorder_record(pc_recorder *recorder, const pc_device_record *device, uint32_t subject,
                        const char *case_name, const pc_verdict *verdict) {
    pc_subject_tally *tally = &recorder->tallies[subject];
    pc_result result;
    char *known_detail = make_result(recorder->plan, tally, device, case_name, verdict, &result);
    if (verdict->harness_broke) {
        pc_recorder_doubt(recorder, "%s: %s", case_name, verdict->detail.text);
    }
    char *sources = pc_is_fault(result.status)
                        ? pc_quote_sources(&recorder->source_files, subject, tally->subject.module, &result)
                        : NULL;
    result.sources = sources;
    char *faults = record_faults(recorder, verdict, &result);
    result.faults = faults;
    enter(recorder, tally, device, &result);
    free(faults);
    free(sources);
    free(known_detail);
}
