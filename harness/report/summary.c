#include "report/summary.h"

#include "base/json.h"
#include "report/common/coverage.h"
#include "report/common/entry.h"
#include "report/speeds.h"
#include "report/terminal.h"
#include "triage/analysis/extent.h"
#include "triage/analysis/figure.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The page has more. */
enum {
    GROUPS_SHOWN = 50,
    DEVICES_SHOWN = 16,
    SUBJECTS_SHOWN = 256,
    LINES_SHOWN = 64
};

void pc_print_examples(FILE *stream, pc_findings *findings, const pc_rerun *rerun) {
    pc_set shown = {0};
    for (pc_group_kind kind = 0; kind < PC_FOUND_SKIP; kind++) {
        size_t count = 0;
        const pc_group *groups = pc_groups_of_kind(&findings->groups, kind, &count);
        for (size_t i = 0; i < count && i < GROUPS_SHOWN; i++) {
            /* One result may be the example of two faults. */
            if (pc_set_add(&shown, groups[i].example->offset + 1)) {
                const pc_result example = pc_result_of(&findings->table, groups[i].example);
                pc_print_result(stream, rerun, &example);
            }
        }
    }
    pc_set_free(&shown);
}

void pc_print_totals(FILE *stream, const uint64_t *totals) {
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        if (totals[status] > 0 || status == PC_PASS) {
            fprintf(stream, "%s%" PRIu64 " %s", status == PC_PASS ? "" : ", ", totals[status],
                    pc_status_names[status]);
        }
    }
}

static void print_subjects(FILE *stream, const pc_table *table) {
    const size_t count = table->subject_count;
    uint32_t *subjects = pc_subjects_by_name(table);
    for (size_t i = 0; i < count && i < SUBJECTS_SHOWN; i++) {
        const pc_rows rows = table->by_subject[subjects[i]];
        uint64_t totals[PC_STATUS_COUNT] = {0};
        for (size_t r = 0; r < rows.count; r++) {
            totals[rows.items[r]->status]++;
        }
        fprintf(stream, "  %-32s ", pc_text_of(&table->names->subjects, subjects[i]));
        pc_print_totals(stream, totals);
        json_t *extent = json_object();
        pc_widen_extent(extent, table, rows);
        fprintf(stream, "; %s\n", pc_say_checked_on(extent).text);
        json_decref(extent);
    }
    if (count > SUBJECTS_SHOWN) {
        fprintf(stream, "  and %zu more subjects\n", count - SUBJECTS_SHOWN);
    }
    free(subjects);
}

void pc_print_heading(FILE *stream, const pc_table *table, const pc_group *group) {
    if (group->incident) {
        const pc_table_device *device = &table->devices[group->example->device];
        fprintf(stream, "  an incident on %s:%" PRIu32 " (%s)\n", device->backend, device->index,
                pc_say_statuses(group->rows).text);
        return;
    }
    const pc_sentence checks = pc_say_checks(group, table);
    const char *description = group->description.text;
    fprintf(stream, "  %s%s%s (%s)%s%s\n", pc_text_of(&table->names->subjects, group->example->subject),
            checks.text[0] != '\0' ? ", " : "", checks.text, pc_say_statuses(group->rows).text,
            description != NULL ? ": " : "", description != NULL ? description : "");
}

static void print_groups(FILE *stream, pc_findings *findings, const pc_rerun *rerun, pc_group_kind kind) {
    size_t count = 0;
    const pc_group *groups = pc_groups_of_kind(&findings->groups, kind, &count);
    if (count > 0) {
        fprintf(stream, "\n%s %s of %s:\n", pc_figure_of(count).text, count == 1 ? "group" : "groups",
                kind == PC_FOUND_KNOWN ? "known issues" : "failures");
    }
    for (size_t i = 0; i < count && i < GROUPS_SHOWN; i++) {
        pc_print_heading(stream, &findings->table, &groups[i]);
        const pc_result example = pc_result_of(&findings->table, groups[i].example);
        const char *issue = pc_issue_in(&example);
        if (issue != NULL) {
            fprintf(stream, "      %.*s\n", (int)strcspn(issue, "\n"), issue);
        }
        if (groups[i].example->fails_run) {
            pc_write_evidence(stream, "      ", &findings->table, &groups[i],
                              issue == NULL ? pc_symptom_at(&example, groups[i].symptom).text : "");
        } else if (groups[i].description.text != NULL) {
            fprintf(stream, "      %s\n", pc_say_counts(&groups[i]).text);
        }
        if (groups[i].example->fails_run && !groups[i].incident && !pc_needs_launcher(rerun, &example)) {
            char *device = pc_device_name(rerun, example.backend, example.device);
            fprintf(stream, "      to shrink one and to make a reproducer, on %s:\n", device);
            free(device);
            pc_print_command(stream, rerun, "shrink", &example);
            pc_print_command(stream, rerun, "repro", &example);
        }
    }
    if (count > GROUPS_SHOWN) {
        fprintf(stream, "  and %s more; see report.html\n", pc_figure_of(count - GROUPS_SHOWN).text);
    }
}

static void print_gone_issues(FILE *stream, pc_findings *findings) {
    size_t count = 0;
    const pc_group *groups = pc_groups_of_kind(&findings->groups, PC_FOUND_NOTE, &count);
    for (size_t i = 0, shown = 0; i < count && shown < GROUPS_SHOWN; i++) {
        const pc_result example = pc_result_of(&findings->table, groups[i].example);
        const char *issue = pc_issue_in(&example);
        if (issue != NULL) {
            fprintf(stream, "%s: %.*s\n", example.subject, (int)strcspn(issue, "\n"), issue);
            shown++;
        }
    }
}

static void print_outliers(FILE *stream, pc_findings *findings, const pc_rerun *rerun) {
    const pc_outliers *outliers = &findings->outliers;
    if (outliers->items != NULL) {
        fprintf(stream, "%s%s\n", pc_say_agreement(findings).text, outliers->count > 0 ? ":" : "");
    }
    for (size_t i = 0; outliers->items != NULL && i < outliers->count && i < DEVICES_SHOWN; i++) {
        fprintf(stream, "  %s\n", pc_say_outlier(&outliers->items[i]).text);
        const pc_result example = pc_result_of(&findings->table, outliers->items[i].example);
        pc_print_command(stream, rerun, "run", &example);
    }
    if (outliers->count > DEVICES_SHOWN) {
        fprintf(stream, "  and %zu more; see report.html\n", outliers->count - DEVICES_SHOWN);
    }
}

void pc_print_lines(FILE *stream, const char *label, const json_t *lines) {
    const size_t count = json_array_size(lines);
    for (size_t i = 0; i < count && i < LINES_SHOWN; i++) {
        json_t *line = pc_json_printable(json_string_value(json_array_get(lines, i)));
        fprintf(stream, "%s: %s\n", label, json_string_value(line));
        json_decref(line);
    }
    if (count > LINES_SHOWN) {
        fprintf(stream, "%s: and %zu more\n", label, count - LINES_SHOWN);
    }
}

void pc_print_run_label(FILE *stream, const json_t *run) {
    const pc_sentence label = pc_say_label(run);
    if (label.text[0] != '\0') {
        fprintf(stream, "this run: %s\n", label.text);
    }
}

void pc_print_summary(FILE *stream, pc_findings *findings, const pc_rerun *rerun) {
    const pc_table *table = &findings->table;
    if (findings->speeds.count > 0) {
        pc_print_speeds(stream, &findings->speeds);
        fputc('\n', stream);
    }
    print_subjects(stream, table);
    print_groups(stream, findings, rerun, PC_FOUND_KNOWN);
    print_groups(stream, findings, rerun, PC_FOUND_FAILURE);
    fputs(findings->groups.count > 0 && findings->groups.items[0].kind <= PC_FOUND_KNOWN ? "\n" : "", stream);
    print_gone_issues(stream, findings);
    print_outliers(stream, findings, rerun);
    const pc_sentence extent = pc_say_extent(table->run);
    fprintf(stream, "%s%s", extent.text, extent.text[0] != '\0' ? "\n" : "");
    json_t *gaps = pc_say_not_covered(table->run);
    pc_print_lines(stream, "not covered", gaps);
    json_decref(gaps);
    pc_print_lines(stream, "not enough was checked", findings->unchecked);
    pc_print_lines(stream, "problem", findings->problems);
    pc_print_run_label(stream, table->run);
    pc_print_verdict(stream, findings->verdict);
    pc_print_totals(stream, table->totals);
    fprintf(stream, " in %.1f s; results and report.html in %s\n",
            json_number_value(json_object_get(table->run, "seconds")), table->folder);
}
