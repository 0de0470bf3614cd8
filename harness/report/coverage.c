#include "report/coverage.h"

#include "base/json.h"
#include "report/wording.h"
#include "triage/environment.h"
#include "triage/figure.h"

#include <stdlib.h>

const char *pc_part_verdict_name(const json_t *part) {
    return json_is_true(json_object_get(part, "declined"))
               ? "DECLINED"
               : pc_verdict_name((pc_exit)pc_json_count(part, "exit_code"));
}

static void add_declined(json_t *gaps, const json_t *qualification) {
    const json_t *parts = json_object_get(qualification, "parts");
    const json_t *subjects = json_object_get(qualification, "subjects");
    bool has_jit = false;
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        has_jit |= json_is_true(json_object_get(part, "jit"));
        if (json_is_true(json_object_get(part, "declined"))) {
            json_array_append_new(gaps, json_sprintf("%s, whose cases the chosen subjects decline",
                                                     pc_json_text(part, "folder")));
        }
    }
    const bool complete = json_array_size(json_object_get(qualification, "problems")) == 0;
    for (size_t s = 0; complete && has_jit && s < json_array_size(subjects); s++) {
        const json_t *subject = json_array_get(subjects, s);
        if (pc_json_count(subject, "checked_jit") == 0) {
            json_array_append_new(
                gaps, json_sprintf("%s with --jit, which it declines", pc_json_text(subject, "name")));
        }
    }
}

json_t *pc_say_not_covered(const json_t *qualification) {
    json_t *gaps = json_array();
    char *globs = pc_member_text(qualification, "only_subjects");
    if (globs[0] != '\0') {
        json_array_append_new(gaps, json_sprintf("subjects other than %s", globs));
    }
    free(globs);
    json_array_extend(gaps, json_object_get(qualification, "left_out"));
    add_declined(gaps, qualification);
    const uint64_t memory_skips = pc_json_count(qualification, "memory_skips");
    if (memory_skips > 0) {
        json_array_append_new(gaps, json_sprintf("the cases that are too large for the memory (%s skipped)",
                                                 pc_figure_of(memory_skips).text));
    }
    return gaps;
}
