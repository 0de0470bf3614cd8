#include "run/record/make_result.h"

#include "base/json.h"

char *pc_make_result(const pc_plan *plan, const pc_subject_tally *tally, const json_t *device,
                     const char *case_name, const pc_verdict *verdict, pc_result *result) {
    *result = (pc_result){
        .subject = tally->name,
        .case_name = case_name,
        .backend = plan->inventory->backend,
        .device = (uint32_t)pc_json_count(device, "index"),
        .status = verdict->status,
        .check = verdict->check,
        .detail = verdict->detail.text,
        .has_digest = verdict->has_digest,
        .digest = verdict->digest,
        .short_of_memory = verdict->short_of_memory,
        .would_fit = verdict->would_fit,
        .cannot_run = verdict->cannot_run,
        .repeats = verdict->repeats,
        .failures = verdict->failures,
        .has_file = verdict->has_file,
        .file_digest = verdict->file_digest,
        .map = verdict->map.items > 0 ? verdict->map.digits : NULL,
        .map_items = verdict->map.items,
        .phases = verdict->phases,
        .timing = verdict->timing,
    };
    const pc_setting setting = pc_setting_of(tally, device);
    char *known_detail =
        pc_known_apply(plan->expected.known, &setting, result, &verdict->wrong, &verdict->others);
    result->detail = known_detail != NULL ? known_detail : result->detail;
    return known_detail;
}
