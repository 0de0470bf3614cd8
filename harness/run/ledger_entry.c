/* Results as they enter the ledger: from a worker, from another process, or from before a resumption. */
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "ops/op.h"
#include "run/ledger.h"
#include "run/make_result.h"
#include "run/placement.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CRASHES = 20
};

bool pc_is_stopped(const pc_account *account) {
    return account->crashes >= MOST_CRASHES;
}

/* The result of an op across ranks speaks for each rank's device. */
static void cover(pc_ledger *ledger, const json_t *device, const pc_result *result) {
    const pc_plan *plan = ledger->plan;
    pc_cover(&ledger->coverage, pc_sharing_key(device, plan->every_device), result);
    if (plan->fleet == NULL || !pc_is_across_ranks(result->case_name)) {
        return;
    }
    for (size_t d = 0; d < json_array_size(plan->devices); d++) {
        const json_t *other = json_array_get(plan->devices, d);
        if (json_is_true(json_object_get(other, "in_team"))) {
            pc_cover_place(&ledger->coverage, pc_sharing_key(other, plan->every_device), result);
        }
    }
}

uint64_t pc_result_key(const pc_plan *plan, const json_t *device, uint32_t subject, const char *case_name) {
    return pc_hash_text(case_name, pc_sharing_key(device, plan->every_device) + subject);
}

static uint64_t key_of(const pc_ledger *ledger, const pc_account *account, const json_t *device,
                       const pc_result *result) {
    return pc_result_key(ledger->plan, device, (uint32_t)(account - ledger->accounts), result->case_name);
}

static void add_doubt(const pc_ledger *ledger, uint64_t key, const pc_result *result) {
    char *what = pc_format("%s on %s: %s", result->subject, result->case_name, result->detail);
    pc_doubts_add(&ledger->doubts, &key, 1, what);
    free(what);
}

static void count_result(pc_ledger *ledger, pc_account *account, const json_t *device,
                         const pc_result *result) {
    if (ledger->resumed && pc_is_fault(result->status)) {
        pc_set_add(&ledger->faults, key_of(ledger, account, device, result));
    }
    cover(ledger, device, result);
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

static void enter(pc_ledger *ledger, pc_account *account, const json_t *device, const pc_result *result) {
    const pc_plan *plan = ledger->plan;
    if (ledger->recorded.count > 0 &&
        pc_set_has(&ledger->recorded, key_of(ledger, account, device, result))) {
        if (pc_is_failure(result->status)) {
            pc_ledger_doubt(ledger, "%s fails %s, which it skipped before the run was resumed",
                            result->subject, result->case_name);
        }
        return;
    }
    if (plan->out != NULL) {
        pc_result stored = *result;
        stored.device = (uint32_t)pc_json_count(pc_enrol_device(ledger->devices, device), "index");
        pc_folder_append(&ledger->folder, &stored);
    }
    /* A pass that is lost comes again, and a failure may not. */
    if (ledger->doubts.file >= 0 && pc_is_fault(result->status) && pc_fails_run(result, plan->strict) &&
        !pc_folder_flush(&ledger->folder, NULL)) {
        add_doubt(ledger, key_of(ledger, account, device, result), result);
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
    if (account != NULL && (result->status != PC_SKIP || result->short_of_memory)) {
        pc_set_add(&ledger->done, key_of(ledger, account, device, result));
    }
}

pc_setting pc_setting_of(const pc_account *account, const json_t *device) {
    return (pc_setting){pc_json_text(account->entry, "version"), pc_json_text(device, "architecture"),
                        pc_json_text(device, "driver"), pc_json_text(account->module, "compiler")};
}

void pc_ledger_suspect(pc_ledger *ledger, const json_t *device, uint32_t subject, const char *case_name,
                       const pc_verdict *verdict) {
    const pc_account *account = &ledger->accounts[subject];
    pc_result result;
    char *known_detail = pc_make_result(ledger->plan, account, device, case_name, verdict, &result);
    if (pc_fails_run(&result, ledger->plan->strict)) {
        add_doubt(ledger, key_of(ledger, account, device, &result), &result);
    }
    free(known_detail);
}

void pc_ledger_record(pc_ledger *ledger, const json_t *device, uint32_t subject, const char *case_name,
                      const pc_verdict *verdict) {
    pc_account *account = &ledger->accounts[subject];
    pc_result result;
    char *known_detail = pc_make_result(ledger->plan, account, device, case_name, verdict, &result);
    if (verdict->harness_broke) {
        pc_ledger_doubt(ledger, "%s: %s", case_name, verdict->detail.text);
    }
    enter(ledger, account, device, &result);
    free(known_detail);
}
