#include "run/record/resume.h"

#include "base/json.h"
#include "run/record/identity.h"
#include "run/record/placement.h"

static void recall(const pc_result *result, void *recorder) {
    pc_recorder_recall(recorder, result);
}

static const char *difference_from(const json_t *earlier, const pc_plan *plan) {
    const json_t *shard = json_object_get(earlier, "shard");
    const uint64_t index = plan->selection.shard.count > 0 ? plan->selection.shard.index + 1 : 0;
    if (json_object_get(earlier, "identity") == NULL) {
        return "another build of primcheck";
    }
    if (pc_json_count(shard, "index") != index ||
        pc_json_count(shard, "count") != plan->selection.shard.count) {
        return "another --shard";
    }
    const json_t *identity = json_object_get(earlier, "identity");
    const char *difference = pc_identity_difference(identity, plan->output.identity, true);
    return difference != NULL ? difference : pc_identity_take_over(plan->output.identity, identity);
}

bool pc_resume(pc_recorder *recorder, pc_error *error) {
    const pc_plan *plan = recorder->plan;
    json_t *earlier = pc_read_run(plan->output.folder, error);
    const char *difference = earlier != NULL ? difference_from(earlier, plan) : NULL;
    bool ok =
        earlier != NULL &&
        (difference == NULL ||
         PC_FAIL(error, "cannot resume the run in %s: this one has %s. To start afresh, leave out --resume",
                 plan->output.folder, difference));
    ok = ok && (!json_is_true(json_object_get(earlier, "doubtful")) ||
                PC_FAIL(error,
                        "cannot resume the run in %s: its problems point to a fault that no result carries, "
                        "and going on would hide it",
                        plan->output.folder));
    recorder->earlier_seconds = json_number_value(json_object_get(earlier, "seconds"));
    recorder->devices = json_deep_copy(json_object_get(earlier, "devices"));
    for (size_t d = 0; ok && d < json_array_size(plan->devices); d++) {
        pc_enrol_device(recorder->devices, json_array_get(plan->devices, d));
    }
    json_t *run = ok ? pc_describe_run(recorder, false) : NULL;
    ok = ok && pc_folder_continue(&recorder->folder, run, error) &&
         pc_read_results(plan->output.folder, recall, recorder, error);
    json_decref(run);
    json_decref(earlier);
    return ok;
}
