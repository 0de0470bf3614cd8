#include "run/ledger.h"

#include "base/clock.h"
#include "base/json.h"
#include "run/fleet.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CRASHES = 20,
    MOST_PROBLEMS = 20
};

bool pc_is_stopped(const pc_account *account) {
    return account->crashes >= MOST_CRASHES;
}

static const json_t *module_of(const pc_ledger *ledger, const pc_account *account) {
    return json_array_get(ledger->plan->inventory->modules, pc_json_count(account->entry, "module"));
}

/* Whether --subject gave its very name; in a merged run, as its shards say. */
static bool is_named(const pc_plan *plan, const pc_account *account) {
    bool named = json_is_true(json_object_get(account->entry, "named"));
    for (size_t i = 0; i < plan->glob_count; i++) {
        named |= strcmp(plan->globs[i], account->name) == 0;
    }
    return named;
}

static json_t *describe_totals(const uint64_t *totals) {
    json_t *object = json_object();
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        json_object_set_new(object, pc_status_names[status], json_integer((json_int_t)totals[status]));
    }
    return object;
}

static json_t *describe(const pc_ledger *ledger, bool finished) {
    const pc_plan *plan = ledger->plan;
    json_t *subjects = json_array();
    for (const pc_account *account = ledger->accounts; account < ledger->accounts + ledger->subject_count;
         account++) {
        json_array_append_new(subjects, json_pack("{s:s, s:s, s:s, s:s, s:o*, s:o}", "name", account->name,
                                                  "library", pc_json_text(account->entry, "library"),
                                                  "version", pc_json_text(account->entry, "version"),
                                                  "module", pc_json_text(module_of(ledger, account), "path"),
                                                  "named", is_named(plan, account) ? json_true() : NULL,
                                                  "totals", describe_totals(account->totals)));
    }
    json_t *run = json_copy(plan->about);
    json_object_set_new(run, "every_device", json_boolean(plan->every_device));
    json_object_update_new(run, json_pack("{s:O*}", "identity", plan->identity));
    if (plan->samples > 0) {
        json_object_set_new(run, "samples", json_integer(plan->samples));
    }
    if (plan->shard.count > 0) {
        json_object_set_new(run, "shard",
                            json_pack("{s:I, s:I}", "index", (json_int_t)plan->shard.index + 1, "count",
                                      (json_int_t)plan->shard.count));
    }
    if (plan->fleet != NULL) {
        json_object_set_new(run, "ranks", json_integer(plan->fleet->launch.count));
    }
    json_object_update_new(
        run,
        json_pack("{s:s, s:b, s:b, s:f, s:f, s:o, s:O, s:O, s:O, s:o}", "backend", plan->inventory->backend,
                  "strict", plan->strict, "finished", finished, "seconds",
                  ledger->earlier_seconds + pc_seconds() - ledger->started, "share", ledger->progress.share,
                  "totals", describe_totals(ledger->progress.totals), "problems", ledger->problems, "devices",
                  plan->devices, "modules", plan->inventory->modules, "subjects", subjects));
    return run;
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
        ledger->accounts[ledger->subject_count++] =
            (pc_account){.entry = entry, .name = name, .ops = (uint32_t)pc_json_count(entry, "ops")};
        previous = name;
    }
    return true;
}

bool pc_ledger_open(pc_ledger *ledger, const pc_plan *plan, pc_error *error) {
    *ledger = (pc_ledger){.plan = plan, .started = pc_seconds()};
    if (!open_accounts(ledger, error)) {
        return false;
    }
    ledger->problems = json_array();
    ledger->models = json_object();
    json_t *run = describe(ledger, false);
    const bool ok = plan->out == NULL || pc_folder_open(&ledger->folder, plan->out, run, error);
    json_decref(run);
    if (!ok) {
        json_decref(ledger->problems);
        json_decref(ledger->models);
    }
    return ok;
}

void pc_ledger_complain(pc_ledger *ledger, const char *format, ...) {
    pc_error problem;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.text, sizeof problem.text, format, arguments);
    va_end(arguments);
    const size_t count = json_array_size(ledger->problems);
    const char *last = count > 0 ? json_string_value(json_array_get(ledger->problems, count - 1)) : "";
    if (count < MOST_PROBLEMS && strcmp(last, problem.text) != 0) {
        json_array_append_new(ledger->problems, pc_json_printable(problem.text));
        /* A launcher that has lost a rank soon kills the others. */
        json_t *run = describe(ledger, false);
        json_object_set_new(run, "exit_code", json_integer(PC_EXIT_BROKEN));
        if (ledger->plan->out != NULL) {
            pc_folder_flush(&ledger->folder, NULL);
            pc_folder_describe(&ledger->folder, run, NULL);
        }
        json_decref(run);
    }
}

static void count_result(pc_ledger *ledger, pc_account *account, const pc_result *result) {
    ledger->progress.totals[result->status]++;
    account->totals[result->status]++;
    if (pc_fails_run(result, ledger->plan->strict)) {
        ledger->failed = true;
        ledger->halted |= ledger->plan->fail_fast;
    }
    if ((result->status == PC_CRASH || result->status == PC_TIMEOUT) && !ledger->plan->searching &&
        ++account->crashes == MOST_CRASHES) {
        pc_ledger_complain(ledger,
                           "%s was stopped after %d crashes and timeouts; its other cases were not run",
                           account->name, MOST_CRASHES);
    }
}

static void enter(pc_ledger *ledger, pc_account *account, const json_t *device, const pc_result *result) {
    const pc_plan *plan = ledger->plan;
    if (plan->out != NULL) {
        pc_folder_append(&ledger->folder, result);
    }
    count_result(ledger, account, result);
    /* A note without a digest is about input outside the contract. */
    const bool checked = result->status != PC_SKIP && (result->status != PC_NOTE || result->has_digest);
    const char *model = pc_json_text(device, "model");
    account->checked |= checked;
    json_object_set_new(ledger->models, model,
                        json_boolean(checked || json_is_true(json_object_get(ledger->models, model))));
    if (plan->observer.on_result != NULL) {
        plan->observer.on_result(result, plan->observer.context);
    }
}

void pc_ledger_adopt(pc_ledger *ledger, const pc_result *result) {
    pc_account *account = ledger->accounts;
    while (account < ledger->accounts + ledger->subject_count &&
           strcmp(account->name, result->subject) != 0) {
        account++;
    }
    const json_t *device = NULL;
    for (size_t d = 0; device == NULL && d < json_array_size(ledger->plan->devices); d++) {
        device = json_array_get(ledger->plan->devices, d);
        device = pc_json_count(device, "index") == result->device ? device : NULL;
    }
    if (device == NULL || account == ledger->accounts + ledger->subject_count) {
        pc_ledger_complain(ledger, "a result of %s is from no subject and device of this run",
                           result->subject);
    } else {
        enter(ledger, account, device, result);
    }
}

/* A known crash must not hide what went wrong before it. True if nothing did. */
static bool is_earlier_failure_known(const pc_plan *plan, const pc_setting *setting, pc_result result,
                                     const pc_verdict *verdict) {
    if (verdict->earlier_check[0] == '\0') {
        return true;
    }
    const char *earlier = strstr(verdict->detail.text, PC_EARLIER);
    result.check = verdict->earlier_check;
    result.detail = earlier != NULL ? earlier + strlen(PC_EARLIER) : "";
    free(pc_known_apply(plan->known, setting, &result));
    return result.status == PC_KNOWN;
}

void pc_ledger_record(pc_ledger *ledger, const json_t *device, uint32_t subject, const char *case_name,
                      const pc_verdict *verdict) {
    const pc_plan *plan = ledger->plan;
    pc_account *account = &ledger->accounts[subject];
    pc_result result = {
        .subject = account->name,
        .case_name = case_name,
        .backend = plan->inventory->backend,
        .device = (uint32_t)pc_json_count(device, "index"),
        .status = verdict->status,
        .check = verdict->check,
        .detail = verdict->detail.text,
        .has_digest = verdict->has_digest,
        .digest = verdict->digest,
        .short_of_memory = verdict->short_of_memory,
        .repeats = verdict->repeats,
        .has_file = verdict->has_file,
        .file_digest = verdict->file_digest,
        .map = verdict->map.items > 0 ? verdict->map.digits : NULL,
        .map_items = verdict->map.items,
        .phases = verdict->phases,
        .timing = verdict->timing,
    };
    const pc_setting setting = {pc_json_text(account->entry, "version"), pc_json_text(device, "architecture"),
                                pc_json_text(device, "driver"),
                                pc_json_text(module_of(ledger, account), "compiler")};
    char *known_detail = is_earlier_failure_known(plan, &setting, result, verdict)
                             ? pc_known_apply(plan->known, &setting, &result)
                             : NULL;
    result.detail = known_detail != NULL ? known_detail : result.detail;
    if (verdict->harness_broke) {
        pc_ledger_complain(ledger, "%s: %s", case_name, verdict->detail.text);
    }
    enter(ledger, account, device, &result);
    free(known_detail);
}

void pc_ledger_tick(pc_ledger *ledger, double share) {
    pc_error error;
    if (ledger->plan->out != NULL && !pc_folder_flush(&ledger->folder, &error)) {
        pc_ledger_complain(ledger, "%s", error.text);
        ledger->halted = true;
    }
    ledger->progress.share = share;
    ledger->progress.seconds = pc_seconds() - ledger->started;
    if (ledger->plan->observer.on_progress != NULL) {
        ledger->plan->observer.on_progress(&ledger->progress, ledger->plan->observer.context);
    }
}

/* A pass must mean something for each model of device, and for each subject that was asked for by its name.
 */
static void complain_of_unchecked(pc_ledger *ledger) {
    if (json_object_size(ledger->models) == 0) {
        pc_ledger_complain(ledger, "nothing was checked: no case was reached");
    }
    for (void *model = json_object_iter(ledger->models); model != NULL;
         model = json_object_iter_next(ledger->models, model)) {
        if (!json_is_true(json_object_iter_value(model))) {
            pc_ledger_complain(ledger, "nothing was checked on %s: every case was skipped",
                               json_object_iter_key(model));
        }
    }
    for (const pc_account *account = ledger->accounts; account < ledger->accounts + ledger->subject_count;
         account++) {
        if (!account->checked && is_named(ledger->plan, account)) {
            pc_ledger_complain(ledger, "nothing was checked of %s", account->name);
        }
    }
}

json_t *pc_ledger_close(pc_ledger *ledger, pc_exit *exit_code) {
    const bool finished = json_array_size(ledger->problems) == 0 && !ledger->halted;
    const bool follows = ledger->plan->fleet != NULL && ledger->plan->fleet->launch.rank != 0;
    if (finished && !ledger->failed && !ledger->plan->searching && !follows) {
        complain_of_unchecked(ledger);
    }
    *exit_code = json_array_size(ledger->problems) > 0 ? PC_EXIT_BROKEN
                 : ledger->failed                      ? PC_EXIT_FAILED
                                                       : PC_EXIT_PASSED;
    json_t *run = describe(ledger, finished);
    json_object_set_new(run, "exit_code", json_integer(*exit_code));
    pc_error error;
    if (ledger->plan->out != NULL) {
        if (!pc_folder_describe(&ledger->folder, run, &error)) {
            pc_ledger_complain(ledger, "%s", error.text);
            *exit_code = PC_EXIT_BROKEN;
        }
        pc_folder_close(&ledger->folder);
    }
    json_decref(ledger->problems);
    json_decref(ledger->models);
    return run;
}
