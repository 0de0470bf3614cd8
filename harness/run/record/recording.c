#include "run/record/recording.h"

#include "base/clock.h"
#include "base/redact.h"
#include "run/record/resume.h"

#include <string.h>

/* A merge has no patterns, and goes by what its shards say. */
static bool is_named(const pc_plan *plan, const pc_subject_record *entry) {
    bool named = entry->named;
    for (size_t i = 0; i < plan->selection.glob_count; i++) {
        named |= strcmp(plan->selection.globs[i], entry->name) == 0;
    }
    return named;
}

static bool open_tallies(pc_recorder *recorder, pc_error *error) {
    const char *previous = "";
    for (size_t i = 0; i < recorder->plan->selection.subjects.count; i++) {
        const pc_subject_record *entry = &recorder->plan->selection.subjects.items[i];
        const char *name = entry->name;
        if (strcmp(name, previous) == 0) {
            continue;
        }
        if (recorder->subject_count == PC_MOST_SUBJECTS) {
            return PC_FAIL(error, "a run takes at most %d subjects; choose some with --subject",
                           PC_MOST_SUBJECTS);
        }
        pc_subject_tally *tally = &recorder->tallies[recorder->subject_count++];
        tally->subject = *entry;
        tally->subject.named = is_named(recorder->plan, entry);
        /* A shard's record comes with totals, but a merge counts the results again. */
        memset(tally->subject.totals, 0, sizeof tally->subject.totals);
        memset(tally->subject.seconds, 0, sizeof tally->subject.seconds);
        tally->compiler = pc_find_module(&recorder->plan->inventory->modules, entry->module)->compiler;
        previous = name;
    }
    return true;
}

static void release(pc_recorder *recorder) {
    if (recorder->plan->output.folder != NULL) {
        pc_doubts_close(&recorder->doubts);
        pc_folder_close(&recorder->folder);
    }
    pc_dictionary_free(&recorder->source_files);
    pc_set_free(&recorder->faults);
    pc_set_free(&recorder->entries);
    pc_set_free(&recorder->recorded);
    pc_set_free(&recorder->done);
    pc_devices_free(&recorder->devices);
    json_decref(recorder->problems);
    pc_coverage_free(&recorder->coverage);
}

static bool open_folder(pc_recorder *recorder, pc_error *error) {
    const pc_plan *plan = recorder->plan;
    if (!pc_folder_claim(&recorder->folder, plan->output.folder, error)) {
        return false;
    }
    recorder->resumed = plan->output.resume &&
                        (pc_folder_has_results(&recorder->folder) || pc_has_doubts(recorder->folder.lock));
    if (recorder->resumed) {
        return pc_resume(recorder, error);
    }
    recorder->devices = pc_devices_copy(&plan->devices);
    json_t *run = pc_describe_run(recorder, false);
    const bool ok = pc_folder_start(&recorder->folder, run, error);
    json_decref(run);
    return ok;
}

static bool open_output(pc_recorder *recorder, pc_error *error) {
    const pc_plan *plan = recorder->plan;
    if (plan->output.folder == NULL) {
        recorder->devices = pc_devices_copy(&plan->devices);
        return true;
    }
    if (!open_folder(recorder, error)) {
        return false;
    }
    /* Only a run with an identity can be resumed. */
    if (plan->output.identity == NULL) {
        return true;
    }
    return pc_doubts_open(&recorder->doubts, recorder->folder.lock, error);
}

bool pc_recorder_open(pc_recorder *recorder, const pc_plan *plan, pc_error *error) {
    *recorder = (pc_recorder){.plan = plan,
                              .started = pc_seconds(),
                              .folder.lock = -1,
                              .doubts.file = -1,
                              .problems = json_array()};
    if (!open_tallies(recorder, error) || !open_output(recorder, error)) {
        release(recorder);
        return false;
    }
    return true;
}

/* A failure stands whatever else is missing, so what is missing then makes no problem. */
static void judge_coverage(pc_recorder *recorder, json_t *run) {
    pc_judge_coverage(&recorder->coverage, run);
    const json_t *unchecked = json_object_get(run, "unchecked");
    for (size_t i = 0; !recorder->failed && i < json_array_size(unchecked) && i < PC_MOST_PROBLEMS; i++) {
        json_array_append(recorder->problems, json_array_get(unchecked, i));
    }
}

/* A command from a report must not pass for want of the arguments that the report left out. */
static void complain_of_lacking_wrap(pc_recorder *recorder) {
    const char *wrap = pc_wrap_among(json_object_get(recorder->plan->output.about, "rerun_options"));
    if (wrap != NULL && pc_is_redacted_wrap(wrap) && recorder->progress.totals[PC_KNOWN] == 0) {
        pc_recorder_complain(recorder, "nothing failed, but the arguments of --wrap are missing; "
                                       "set " PC_WRAP_VARIABLE " to the first run's whole --wrap");
    }
}

json_t *pc_recorder_close(pc_recorder *recorder, pc_exit *exit_code) {
    const bool finished = json_array_size(recorder->problems) == 0 && !recorder->halted;
    const bool follows = recorder->plan->launch.rank != 0;
    pc_error error;
    if (finished && recorder->resumed &&
        !pc_are_doubts_settled(recorder->folder.lock, &recorder->faults, &error)) {
        pc_recorder_doubt(recorder, "a fault that showed as the run was stopped did not come again: %s",
                          error.text);
    }
    if (finished && !recorder->failed && !follows) {
        complain_of_lacking_wrap(recorder);
    }
    json_t *run = pc_describe_run(recorder, finished);
    if (finished && !recorder->plan->policy.searching && !follows) {
        judge_coverage(recorder, run);
    }
    *exit_code = json_array_size(recorder->problems) > 0 ? PC_EXIT_BROKEN
                 : recorder->failed                      ? PC_EXIT_FAILED
                                                         : PC_EXIT_PASSED;
    json_object_set_new(run, "exit_code", json_integer(*exit_code));
    if (recorder->plan->output.folder != NULL &&
        !(pc_folder_flush(&recorder->folder, &error) && pc_folder_describe(&recorder->folder, run, &error))) {
        pc_recorder_complain(recorder, "%s", error.text);
        *exit_code = PC_EXIT_BROKEN;
    } else if (recorder->doubts.file >= 0 && (finished || !pc_has_doubts(recorder->folder.lock))) {
        pc_remove_doubts(recorder->folder.lock);
    }
    release(recorder);
    return run;
}
