/* Composes the contents of run.json. docs/results.md describes its members. */
#include "base/clock.h"
#include "result/totals.h"
#include "run/record/recorder.h"

json_t *pc_describe_run(const pc_recorder *recorder, bool finished) {
    const pc_plan *plan = recorder->plan;
    json_t *subjects = json_array();
    for (uint32_t i = 0; i < recorder->subject_count; i++) {
        json_array_append_new(subjects, pc_subject_to_json(&recorder->tallies[i].subject));
    }
    json_t *run = json_copy(plan->output.about);
    json_object_set_new(run, "every_device", json_boolean(plan->selection.every_device));
    json_object_update_new(run, json_pack("{s:O*, s:O*, s:b}", "identity", plan->output.identity, "scope",
                                          plan->output.scope, "allow_memory_skips",
                                          plan->policy.allow_memory_skips));
    if (recorder->doubtful) {
        json_object_set_new(run, "doubtful", json_true());
    }
    if (plan->method.samples > 0) {
        json_object_set_new(run, "samples", json_integer(plan->method.samples));
    }
    if (plan->selection.shard.count > 0) {
        json_object_set_new(run, "shard",
                            json_pack("{s:I, s:I}", "index", (json_int_t)plan->selection.shard.index + 1,
                                      "count", (json_int_t)plan->selection.shard.count));
    }
    if (plan->coordinator != NULL) {
        json_object_set_new(run, "ranks", json_integer(plan->launch.count));
    }
    json_object_update_new(
        run, json_pack("{s:s, s:b, s:b, s:f, s:f, s:o, s:O, s:o, s:o, s:o}", "backend",
                       plan->inventory->backend, "strict", plan->policy.strict, "finished", finished,
                       "seconds", recorder->earlier_seconds + pc_seconds() - recorder->started, "share",
                       recorder->progress.share, "totals", pc_totals_to_json(recorder->progress.totals),
                       "problems", recorder->problems, "devices", pc_devices_to_json(&recorder->devices),
                       "modules", pc_modules_to_json(&plan->inventory->modules), "subjects", subjects));
    return run;
}
