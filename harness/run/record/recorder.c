#include "run/record/recorder.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/redact.h"
#include "run/distributed/coordinator.h"
#include "run/record/resume.h"

#include <stdarg.h>
#include <string.h>

enum {
    MOST_PROBLEMS = 20,
    SAVE_SECONDS = 10
};

/* In a merged run, as its shards say. */
static bool is_named(const pc_plan *plan, const json_t *entry) {
    bool named = json_is_true(json_object_get(entry, "named"));
    for (size_t i = 0; i < plan->selection.glob_count; i++) {
        named |= strcmp(plan->selection.globs[i], pc_json_text(entry, "name")) == 0;
    }
    return named;
}

static bool open_tallies(pc_recorder *recorder, pc_error *error) {
    const char *previous = "";
    for (size_t i = 0; i < json_array_size(recorder->plan->selection.subjects); i++) {
        const json_t *entry = json_array_get(recorder->plan->selection.subjects, i);
        const char *name = pc_json_text(entry, "name");
        if (strcmp(name, previous) == 0) {
            continue;
        }
        if (recorder->subject_count == PC_MOST_SUBJECTS) {
            return PC_FAIL(error, "a run takes at most %d subjects; choose some with --subject",
                           PC_MOST_SUBJECTS);
        }
        recorder->tallies[recorder->subject_count++] = (pc_subject_tally){
            .entry = entry,
            .name = name,
            .module = json_array_get(recorder->plan->inventory->modules, pc_json_count(entry, "module")),
            .named = is_named(recorder->plan, entry),
            .ops = (uint32_t)pc_json_count(entry, "ops")};
        previous = name;
    }
    return true;
}

static void let_go(pc_recorder *recorder) {
    if (recorder->plan->output.folder != NULL) {
        pc_doubts_close(&recorder->doubts);
        pc_folder_close(&recorder->folder);
    }
    pc_set_free(&recorder->faults);
    pc_set_free(&recorder->recorded);
    pc_set_free(&recorder->done);
    json_decref(recorder->devices);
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
    recorder->devices = json_deep_copy(plan->devices);
    json_t *run = pc_describe_run(recorder, false);
    const bool ok = pc_folder_start(&recorder->folder, run, error);
    json_decref(run);
    return ok;
}

bool pc_recorder_open(pc_recorder *recorder, const pc_plan *plan, pc_error *error) {
    *recorder = (pc_recorder){.plan = plan,
                              .started = pc_seconds(),
                              .folder.lock = -1,
                              .doubts.file = -1,
                              .problems = json_array(),
                              .devices = plan->output.folder == NULL ? json_deep_copy(plan->devices) : NULL};
    const bool ok = open_tallies(recorder, error) &&
                    (plan->output.folder == NULL || open_folder(recorder, error)) &&
                    (plan->output.folder == NULL || plan->output.identity == NULL ||
                     pc_doubts_open(&recorder->doubts, recorder->folder.lock, error));
    if (!ok) {
        let_go(recorder);
    }
    return ok;
}

/* Until the end, a failure to write shows in the results. */
static void save(pc_recorder *recorder) {
    if (recorder->folder.results != NULL) {
        json_t *run = pc_describe_run(recorder, false);
        if (json_array_size(recorder->problems) > 0) {
            json_object_set_new(run, "exit_code", json_integer(PC_EXIT_BROKEN));
        }
        pc_folder_flush(&recorder->folder, NULL);
        pc_folder_describe(&recorder->folder, run, NULL);
        json_decref(run);
    }
    recorder->saved = pc_seconds() - recorder->started;
}

__attribute__((format(printf, 3, 0))) static void add_problem(pc_recorder *recorder, bool doubtful,
                                                              const char *format, va_list arguments) {
    pc_error problem;
    vsnprintf(problem.text, sizeof problem.text, format, arguments);
    const bool first_doubt = doubtful && !recorder->doubtful;
    if (first_doubt) {
        recorder->doubtful = true;
        pc_doubts_add(&recorder->doubts, NULL, 0, problem.text);
    }
    const size_t count = json_array_size(recorder->problems);
    const char *last = count > 0 ? json_string_value(json_array_get(recorder->problems, count - 1)) : "";
    if (first_doubt || (count < MOST_PROBLEMS && strcmp(last, problem.text) != 0)) {
        json_array_append_new(recorder->problems, pc_json_printable(problem.text));
        /* A launcher that has lost a rank soon kills the others. */
        save(recorder);
    }
}

void pc_recorder_complain(pc_recorder *recorder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_problem(recorder, false, format, arguments);
    va_end(arguments);
}

void pc_recorder_doubt(pc_recorder *recorder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_problem(recorder, true, format, arguments);
    va_end(arguments);
}

void pc_recorder_tick(pc_recorder *recorder, double share) {
    pc_error error;
    if (recorder->plan->output.folder != NULL && !pc_folder_flush(&recorder->folder, &error)) {
        pc_recorder_complain(recorder, "%s", error.text);
        recorder->halted = true;
    }
    recorder->progress.share = share;
    recorder->progress.seconds = pc_seconds() - recorder->started;
    /* A run that is killed and resumed then knows how much of its budget is spent. */
    if (recorder->progress.seconds - recorder->saved >= SAVE_SECONDS) {
        save(recorder);
    }
    if (recorder->plan->output.observer.on_progress != NULL) {
        recorder->plan->output.observer.on_progress(&recorder->progress,
                                                    recorder->plan->output.observer.context);
    }
}

/* A failure stands whatever else is missing, so what is missing then makes no problem. */
static void judge_coverage(pc_recorder *recorder, json_t *run) {
    pc_judge_coverage(&recorder->coverage, run);
    const json_t *unchecked = json_object_get(run, "unchecked");
    for (size_t i = 0; !recorder->failed && i < json_array_size(unchecked) && i < MOST_PROBLEMS; i++) {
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
    const bool follows = recorder->plan->coordinator != NULL && recorder->plan->coordinator->launch.rank != 0;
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
    let_go(recorder);
    return run;
}
