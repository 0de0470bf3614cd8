#include "report/qualification.h"

#include "base/file.h"
#include "base/json.h"
#include "report/common/coverage.h"
#include "report/common/wording.h"
#include "report/page/page.h"
#include "report/summary.h"
#include "result/totals.h"
#include "triage/analysis/figure.h"
#include "triage/qualification/groups.h"
#include "triage/qualification/judge.h"

#include <string.h>

/* Such as "120 pass, 3 skip in 1.5 s". */
static void print_outcome(FILE *stream, const json_t *object) {
    uint64_t totals[PC_STATUS_COUNT] = {0};
    pc_add_totals(totals, object);
    pc_print_totals(stream, totals);
    fprintf(stream, " in %.1f s", json_number_value(json_object_get(object, "seconds")));
}

static void print_subjects(FILE *stream, const json_t *subjects) {
    for (size_t s = 0; s < json_array_size(subjects); s++) {
        const json_t *subject = json_array_get(subjects, s);
        json_t *name = pc_json_printable(pc_json_text(subject, "name"));
        fprintf(stream, "  %-32s %s\n", json_string_value(name),
                pc_say_checked_on(json_object_get(subject, "checked_on")).text);
        json_decref(name);
    }
    fputs(json_array_size(subjects) > 0 ? "\n" : "", stream);
}

static void print_failures(FILE *stream, const json_t *groups) {
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);
        const char *kind = pc_json_text(group, "kind");
        if (strcmp(kind, pc_group_kind_names[PC_FOUND_FAILURE]) == 0 ||
            strcmp(kind, pc_group_kind_names[PC_FOUND_FIXED]) == 0) {
            const uint64_t count = pc_json_count(group, "count");
            fprintf(stream, "%s: %s, %s %s, as in %s\n", kind,
                    json_object_get(group, "suspects") != NULL ? "an incident"
                                                               : pc_json_text(group, "subject"),
                    pc_figure_of(count).text, count == 1 ? "time" : "times", pc_json_text(group, "case"));
            json_t *part =
                pc_json_printable(json_string_value(json_array_get(json_object_get(group, "parts"), 0)));
            fprintf(stream, "      %s in %s: %s\n", pc_json_text(group, "status"), json_string_value(part),
                    pc_json_text(group, "detail"));
            json_decref(part);
            pc_print_lines(stream, "      the same fault is in", json_object_get(group, "other_subjects"));
            pc_print_lines(stream, "      suspect", json_object_get(group, "suspects"));
        }
    }
}

static void print_verdict(FILE *stream, const json_t *qualification, const char *folder, pc_exit verdict) {
    const json_t *parts = json_object_get(qualification, "parts");
    print_subjects(stream, json_object_get(qualification, "subjects"));
    bool finished = true;
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        finished &= json_is_true(json_object_get(part, "finished"));
        json_t *name = pc_json_printable(pc_json_text(part, "folder"));
        fprintf(stream, "  %-16s %-11s ", json_string_value(name), pc_part_verdict_name(part));
        json_decref(name);
        print_outcome(stream, part);
        fputc('\n', stream);
    }
    json_t *gaps = pc_say_not_covered(qualification);
    pc_print_lines(stream, "not covered", gaps);
    json_decref(gaps);
    print_failures(stream, json_object_get(qualification, "groups"));
    pc_print_lines(stream, "problem", json_object_get(qualification, "problems"));
    fputs(finished ? "" : "to go on, give the same qualify command with --resume\n", stream);
    pc_print_run_label(stream, qualification);
    pc_print_verdict(stream, verdict);
    print_outcome(stream, qualification);
    fprintf(stream, "; results and report.html in %s\n", folder);
}

bool pc_report_qualification(json_t *qualification, const char *folder, FILE *stream, pc_error *error) {
    const pc_exit verdict = pc_judge_qualification(qualification, folder);
    pc_draft draft;
    if (!pc_draft_open(&draft, folder, "report.html", error)) {
        return false;
    }
    pc_put_qualification_page(draft.stream, qualification);
    if (!pc_draft_commit(&draft, error)) {
        return false;
    }
    if (stream != NULL) {
        print_verdict(stream, qualification, folder, verdict);
    }
    return true;
}
