#include "run/record/resume.h"

#include "base/json.h"
#include "run/record/devices.h"
#include "run/record/identity.h"
#include "run/record/tally.h"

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

/* A label and a commit hold until they are given anew. */
static void keep_names(json_t *about, const json_t *earlier) {
    json_object_update_missing_new(about,
                                   json_pack("{s:O*, s:O*}", "label", json_object_get(earlier, "label"),
                                             "commit", json_object_get(earlier, "commit")));
}

static bool continue_from(pc_recorder *recorder, const json_t *earlier, pc_error *error) {
    const pc_plan *plan = recorder->plan;
    const char *folder = plan->output.folder;
    const char *difference = difference_from(earlier, plan);
    if (difference != NULL) {
        return PC_FAIL(error,
                       "cannot resume the run in %s: this one has %s. To start afresh, leave out --resume",
                       folder, difference);
    }
    if (json_is_true(json_object_get(earlier, "doubtful"))) {
        return PC_FAIL(error,
                       "cannot resume the run in %s: its problems point to a fault that no result carries, "
                       "and going on would hide it",
                       folder);
    }
    pc_recorder_add_times(recorder, earlier);
    keep_names(plan->output.about, earlier);
    recorder->devices = pc_devices_from_json(json_object_get(earlier, "devices"));
    for (size_t d = 0; d < plan->devices.count; d++) {
        pc_enrol_device(&recorder->devices, &plan->devices.items[d]);
    }
    json_t *run = pc_describe_run(recorder, false);
    const bool continued = pc_folder_continue(&recorder->folder, run, error);
    json_decref(run);
    if (!continued) {
        return false;
    }
    return pc_read_results(folder, recall, recorder, error);
}

bool pc_resume(pc_recorder *recorder, pc_error *error) {
    json_t *earlier = pc_read_run(recorder->plan->output.folder, error);
    if (earlier == NULL) {
        return false;
    }
    const bool ok = continue_from(recorder, earlier, error);
    json_decref(earlier);
    return ok;
}
