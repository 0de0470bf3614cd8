#include "run/ledger.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "ops/op.h"
#include "run/fleet.h"
#include "run/placement.h"
#include "run/resume.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CRASHES = 20,
    MOST_PROBLEMS = 20,
    SAVE_SECONDS = 10
};

bool pc_is_stopped(const pc_account *account) {
    return account->crashes >= MOST_CRASHES;
}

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
        pc_folder_close(&ledger->folder);
    }
    pc_set_free(&ledger->recorded);
    pc_set_free(&ledger->done);
    json_decref(ledger->devices);
    json_decref(ledger->problems);
    pc_set_free(&ledger->checked);
}

static bool open_folder(pc_ledger *ledger, pc_error *error) {
    const pc_plan *plan = ledger->plan;
    if (!pc_folder_claim(&ledger->folder, plan->out, error)) {
        return false;
    }
    if (plan->resume && pc_folder_has_results(&ledger->folder)) {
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
                          .problems = json_array(),
                          .devices = plan->out == NULL ? json_deep_copy(plan->devices) : NULL};
    const bool ok = open_accounts(ledger, error) && (plan->out == NULL || open_folder(ledger, error));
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
        save(ledger);
    }
}

/* The result of an op across ranks speaks for each rank's device. */
static void note_checked(pc_ledger *ledger, const json_t *device, const pc_result *result) {
    const pc_plan *plan = ledger->plan;
    pc_set_add(&ledger->checked, pc_sharing_key(device, plan->every_device));
    for (size_t d = 0;
         plan->fleet != NULL && pc_is_across_ranks(result->case_name) && d < json_array_size(plan->devices);
         d++) {
        const json_t *other = json_array_get(plan->devices, d);
        if (json_is_true(json_object_get(other, "in_team"))) {
            pc_set_add(&ledger->checked, pc_sharing_key(other, plan->every_device));
        }
    }
}

static void count_result(pc_ledger *ledger, pc_account *account, const json_t *device,
                         const pc_result *result) {
    /* A note without a digest is about input outside the contract. */
    const bool checked = result->status != PC_SKIP && (result->status != PC_NOTE || result->has_digest);
    account->checked |= checked;
    if (checked) {
        note_checked(ledger, device, result);
    }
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

uint64_t pc_result_key(const pc_plan *plan, const json_t *device, uint32_t subject, const char *case_name) {
    return pc_hash_text(case_name, pc_sharing_key(device, plan->every_device) + subject);
}

static pc_account *account_for(pc_ledger *ledger, const json_t *device, const pc_result *result) {
    for (pc_account *account = ledger->accounts;
         device != NULL && account < ledger->accounts + ledger->subject_count; account++) {
        if (strcmp(account->name, result->subject) == 0) {
            return account;
        }
    }
    pc_ledger_complain(ledger, "a result of %s is from no subject and device of this run", result->subject);
    return NULL;
}

static uint64_t key_of(const pc_ledger *ledger, const pc_account *account, const json_t *device,
                       const pc_result *result) {
    return pc_result_key(ledger->plan, device, (uint32_t)(account - ledger->accounts), result->case_name);
}

static void enter(pc_ledger *ledger, pc_account *account, const json_t *device, const pc_result *result) {
    const pc_plan *plan = ledger->plan;
    if (ledger->recorded.count > 0 &&
        pc_set_has(&ledger->recorded, key_of(ledger, account, device, result))) {
        return;
    }
    if (plan->out != NULL) {
        pc_result stored = *result;
        stored.device = (uint32_t)pc_json_count(pc_enrol_device(ledger->devices, device), "index");
        pc_folder_append(&ledger->folder, &stored);
    }
    count_result(ledger, account, device, result);
    if (plan->observer.on_result != NULL) {
        plan->observer.on_result(result, plan->observer.context);
    }
}

void pc_ledger_adopt(pc_ledger *ledger, const json_t *devices, const pc_result *result) {
    const json_t *device = pc_device_entry(devices, result->device);
    pc_account *account = account_for(ledger, device, result);
    if (account != NULL) {
        enter(ledger, account, device, result);
    }
}

void pc_ledger_recall(pc_ledger *ledger, const pc_result *result) {
    const json_t *device = pc_device_entry(ledger->devices, result->device);
    pc_account *account = account_for(ledger, device, result);
    if (account != NULL) {
        count_result(ledger, account, device, result);
        pc_set_add(&ledger->recorded, key_of(ledger, account, device, result));
    }
    if (account != NULL && result->status != PC_SKIP) {
        pc_set_add(&ledger->done, key_of(ledger, account, device, result));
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
                                pc_json_text(device, "driver"), pc_json_text(account->module, "compiler")};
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
    /* A run that is killed and resumed then knows how much of its budget is spent. */
    if (ledger->progress.seconds - ledger->saved >= SAVE_SECONDS) {
        save(ledger);
    }
    if (ledger->plan->observer.on_progress != NULL) {
        ledger->plan->observer.on_progress(&ledger->progress, ledger->plan->observer.context);
    }
}

/* A pass must mean something for each model of device, or with --every-device for each device, and for each
 * subject that was asked for by its name. */
static void complain_of_unchecked(pc_ledger *ledger) {
    const pc_plan *plan = ledger->plan;
    const char *why = ledger->progress.totals[PC_SKIP] > 0 ? "every case was skipped" : "no case was reached";
    for (size_t d = 0; d < json_array_size(ledger->devices); d++) {
        const json_t *device = json_array_get(ledger->devices, d);
        char name[64] = "";
        pc_append(name, sizeof name, "%s:%" PRIu64, plan->inventory->backend, pc_json_count(device, "index"));
        if (pc_set_add(&ledger->checked, pc_sharing_key(device, plan->every_device))) {
            pc_ledger_complain(ledger, "nothing was checked on %s: %s",
                               plan->every_device ? name : pc_json_text(device, "model"), why);
        }
    }
    for (const pc_account *account = ledger->accounts; account < ledger->accounts + ledger->subject_count;
         account++) {
        if (!account->checked && account->named) {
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
    json_t *run = pc_describe_run(ledger, finished);
    json_object_set_new(run, "exit_code", json_integer(*exit_code));
    pc_error error;
    if (ledger->plan->out != NULL &&
        !(pc_folder_flush(&ledger->folder, &error) && pc_folder_describe(&ledger->folder, run, &error))) {
        pc_ledger_complain(ledger, "%s", error.text);
        *exit_code = PC_EXIT_BROKEN;
    }
    let_go(ledger);
    return run;
}
