#include "run/ledger.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/redact.h"
#include "run/fleet.h"
#include "run/resume.h"

#include <stdarg.h>
#include <string.h>

enum {
    MOST_PROBLEMS = 20,
    SAVE_SECONDS = 10
};

/* In a merged run, as its shards say. */
static bool is_named(const pc_plan *plan, const json_t *entry) {
    bool named = json_is_true(json_object_get(entry, "named"));
    for (size_t i = 0; i < plan->glob_count; i++) {
        named |= strcmp(plan->globs[i], pc_json_text(entry, "name")) == 0;
    }
    return named;
}

static bool open_accounts(pc_ledger *ledger, pc_error *error) {
    const char *previous = "";
    for (size_t i = 0; i < json_array_size(ledger->plan->subjects); i++) {
        const json_t *entry = json_array_get(ledger->plan->subjects, i);
        const char *name = pc_json_text(entry, "name");
        if (strcmp(name, previous) == 0) {
            continue;
        }
        if (ledger->subject_count == PC_MOST_SUBJECTS) {
            return PC_FAIL(error, "a run takes at most %d subjects; choose some with --subject",
                           PC_MOST_SUBJECTS);
        }
        ledger->accounts[ledger->subject_count++] = (pc_account){
            .entry = entry,
            .name = name,
            .module = json_array_get(ledger->plan->inventory->modules, pc_json_count(entry, "module")),
            .named = is_named(ledger->plan, entry),
            .ops = (uint32_t)pc_json_count(entry, "ops")};
        previous = name;
    }
    return true;
}

static void let_go(pc_ledger *ledger) {
    if (ledger->plan->out != NULL) {
        pc_doubts_close(&ledger->doubts);
        pc_folder_close(&ledger->folder);
    }
    pc_set_free(&ledger->faults);
    pc_set_free(&ledger->recorded);
    pc_set_free(&ledger->done);
    json_decref(ledger->devices);
    json_decref(ledger->problems);
    pc_coverage_free(&ledger->coverage);
}

static bool open_folder(pc_ledger *ledger, pc_error *error) {
    const pc_plan *plan = ledger->plan;
    if (!pc_folder_claim(&ledger->folder, plan->out, error)) {
        return false;
    }
    ledger->resumed =
        plan->resume && (pc_folder_has_results(&ledger->folder) || pc_has_doubts(ledger->folder.lock));
    if (ledger->resumed) {
        return pc_resume(ledger, error);
    }
    ledger->devices = json_deep_copy(plan->devices);
    json_t *run = pc_describe_run(ledger, false);
    const bool ok = pc_folder_start(&ledger->folder, run, error);
    json_decref(run);
    return ok;
}

bool pc_ledger_open(pc_ledger *ledger, const pc_plan *plan, pc_error *error) {
    *ledger = (pc_ledger){.plan = plan,
                          .started = pc_seconds(),
                          .folder.lock = -1,
                          .doubts.file = -1,
                          .problems = json_array(),
                          .devices = plan->out == NULL ? json_deep_copy(plan->devices) : NULL};
    const bool ok = open_accounts(ledger, error) && (plan->out == NULL || open_folder(ledger, error)) &&
                    (plan->out == NULL || plan->identity == NULL ||
                     pc_doubts_open(&ledger->doubts, ledger->folder.lock, error));
    if (!ok) {
        let_go(ledger);
    }
    return ok;
}

/* Until the end, a failure to write shows in the results. */
static void save(pc_ledger *ledger) {
    if (ledger->folder.results != NULL) {
        json_t *run = pc_describe_run(ledger, false);
        if (json_array_size(ledger->problems) > 0) {
            json_object_set_new(run, "exit_code", json_integer(PC_EXIT_BROKEN));
        }
        pc_folder_flush(&ledger->folder, NULL);
        pc_folder_describe(&ledger->folder, run, NULL);
        json_decref(run);
    }
    ledger->saved = pc_seconds() - ledger->started;
}

__attribute__((format(printf, 3, 0))) static void add_problem(pc_ledger *ledger, bool doubtful,
                                                              const char *format, va_list arguments) {
    pc_error problem;
    vsnprintf(problem.text, sizeof problem.text, format, arguments);
    const bool first_doubt = doubtful && !ledger->doubtful;
    if (first_doubt) {
        ledger->doubtful = true;
        pc_doubts_add(&ledger->doubts, NULL, 0, problem.text);
    }
    const size_t count = json_array_size(ledger->problems);
    const char *last = count > 0 ? json_string_value(json_array_get(ledger->problems, count - 1)) : "";
    if (first_doubt || (count < MOST_PROBLEMS && strcmp(last, problem.text) != 0)) {
        json_array_append_new(ledger->problems, pc_json_printable(problem.text));
        /* A launcher that has lost a rank soon kills the others. */
        save(ledger);
    }
}

void pc_ledger_complain(pc_ledger *ledger, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_problem(ledger, false, format, arguments);
    va_end(arguments);
}

void pc_ledger_doubt(pc_ledger *ledger, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_problem(ledger, true, format, arguments);
    va_end(arguments);
}

void pc_ledger_tick(pc_ledger *ledger, double share) {
    pc_error error;
    if (ledger->plan->out != NULL && !pc_folder_flush(&ledger->folder, &error)) {
        pc_ledger_complain(ledger, "%s", error.text);
        ledger->halted = true;
    }
    ledger->progress.share = share;
    ledger->progress.seconds = pc_seconds() - ledger->started;
    /* A run that is killed and resumed then knows how much of its budget is spent. */
    if (ledger->progress.seconds - ledger->saved >= SAVE_SECONDS) {
        save(ledger);
    }
    if (ledger->plan->observer.on_progress != NULL) {
        ledger->plan->observer.on_progress(&ledger->progress, ledger->plan->observer.context);
    }
}

/* A failure stands whatever else is missing, so what is missing then makes no problem. */
static void judge_coverage(pc_ledger *ledger, json_t *run) {
    pc_judge_coverage(&ledger->coverage, run);
    const json_t *unchecked = json_object_get(run, "unchecked");
    for (size_t i = 0; !ledger->failed && i < json_array_size(unchecked) && i < MOST_PROBLEMS; i++) {
        json_array_append(ledger->problems, json_array_get(unchecked, i));
    }
}

/* A command from a report must not pass for want of the arguments that the report left out. */
static void complain_of_lacking_wrap(pc_ledger *ledger) {
    const char *wrap = pc_wrap_among(json_object_get(ledger->plan->about, "rerun_options"));
    if (wrap != NULL && pc_is_redacted_wrap(wrap) && ledger->progress.totals[PC_KNOWN] == 0) {
        pc_ledger_complain(ledger, "nothing failed, but the arguments of --wrap are missing; "
                                   "set " PC_WRAP_VARIABLE " to the first run's whole --wrap");
    }
}

json_t *pc_ledger_close(pc_ledger *ledger, pc_exit *exit_code) {
    const bool finished = json_array_size(ledger->problems) == 0 && !ledger->halted;
    const bool follows = ledger->plan->fleet != NULL && ledger->plan->fleet->launch.rank != 0;
    pc_error error;
    if (finished && ledger->resumed && !pc_are_doubts_settled(ledger->folder.lock, &ledger->faults, &error)) {
        pc_ledger_doubt(ledger, "a fault that showed as the run was stopped did not come again: %s",
                        error.text);
    }
    if (finished && !ledger->failed && !follows) {
        complain_of_lacking_wrap(ledger);
    }
    json_t *run = pc_describe_run(ledger, finished);
    if (finished && !ledger->plan->searching && !follows) {
        judge_coverage(ledger, run);
    }
    *exit_code = json_array_size(ledger->problems) > 0 ? PC_EXIT_BROKEN
                 : ledger->failed                      ? PC_EXIT_FAILED
                                                       : PC_EXIT_PASSED;
    json_object_set_new(run, "exit_code", json_integer(*exit_code));
    if (ledger->plan->out != NULL &&
        !(pc_folder_flush(&ledger->folder, &error) && pc_folder_describe(&ledger->folder, run, &error))) {
        pc_ledger_complain(ledger, "%s", error.text);
        *exit_code = PC_EXIT_BROKEN;
    } else if (ledger->doubts.file >= 0 && (finished || !pc_has_doubts(ledger->folder.lock))) {
        pc_remove_doubts(ledger->folder.lock);
    }
    let_go(ledger);
    return run;
}
