/* The contents of run.json. */
#include "base/clock.h"
#include "base/json.h"
#include "result/totals.h"
#include "run/fleet.h"

json_t *pc_describe_run(const pc_ledger *ledger, bool finished) {
    const pc_plan *plan = ledger->plan;
    json_t *subjects = json_array();
    for (const pc_account *account = ledger->accounts; account < ledger->accounts + ledger->subject_count;
         account++) {
        json_array_append_new(
            subjects,
            json_pack("{s:s, s:s, s:s, s:s, s:I, s:o*, s:o}", "name", account->name, "library",
                      pc_json_text(account->entry, "library"), "version",
                      pc_json_text(account->entry, "version"), "module",
                      pc_json_text(account->module, "path"), "ops", (json_int_t)account->ops, "named",
                      account->named ? json_true() : NULL, "totals", pc_totals_to_json(account->totals)));
    }
    json_t *run = json_copy(plan->about);
    json_object_set_new(run, "every_device", json_boolean(plan->every_device));
    json_object_update_new(run, json_pack("{s:O*, s:O*, s:b}", "identity", plan->identity, "scope",
                                          plan->scope, "allow_memory_skips", plan->allow_memory_skips));
    if (ledger->doubtful) {
        json_object_set_new(run, "doubtful", json_true());
    }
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
                  "totals", pc_totals_to_json(ledger->progress.totals), "problems", ledger->problems,
                  "devices", ledger->devices, "modules", plan->inventory->modules, "subjects", subjects));
    return run;
}
