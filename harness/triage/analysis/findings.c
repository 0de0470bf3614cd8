#include "triage/analysis/findings.h"

#include "base/json.h"
#include "base/redact.h"
#include "triage/analysis/separate.h"

#include <stdlib.h>

pc_group_kind pc_group_kind_of(pc_status status) {
    switch (status) {
    case PC_KNOWN:
        return PC_FOUND_KNOWN;
    case PC_FIXED:
        return PC_FOUND_FIXED;
    case PC_NOTE:
        return PC_FOUND_NOTE;
    case PC_SKIP:
        return PC_FOUND_SKIP;
    default:
        return pc_is_failure(status) ? PC_FOUND_FAILURE : PC_FOUND_NOTHING;
    }
}

static void form_groups(pc_findings *self) {
    pc_table *table = &self->table;
    pc_rows failures = {0};
    for (const pc_row *row = table->rows; row < table->rows + table->count; row++) {
        const pc_group_kind kind = pc_group_kind_of(row->status);
        if (kind == PC_FOUND_FAILURE) {
            pc_add_row(&failures, row);
        } else if (kind != PC_FOUND_NOTHING) {
            pc_add_to_group(&self->groups, table, row, kind, kind != PC_FOUND_SKIP);
        }
    }
    pc_group_by_fault(&self->groups, table, failures, PC_FOUND_FAILURE);
    free(failures.items);
    pc_rank_groups(&self->groups);
    uint64_t work = 0;
    size_t failed = 0;
    for (size_t i = 0; i < self->groups.count; i++) {
        pc_group *group = &self->groups.items[i];
        failed += group->kind <= PC_FOUND_KNOWN;
        if (group->kind <= PC_FOUND_KNOWN || group->kind == PC_FOUND_NOTE) {
            pc_describe_group(group, table, &work);
        }
    }
    pc_ask_peers(self->groups.items, failed, table);
}

static json_t *copy_sentences(const json_t *recorded) {
    json_t *sentences = json_array();
    for (size_t i = 0; i < json_array_size(recorded); i++) {
        json_array_append_new(sentences, pc_json_printable(json_string_value(json_array_get(recorded, i))));
    }
    return sentences;
}

static bool supports_verdict(const pc_table *table, bool has_evidence, pc_error *cause) {
    /* --fail-fast leaves a run unfinished, and yet with a verdict. */
    if (pc_json_count(table->run, "exit_code") != PC_EXIT_FAILED && !pc_is_finished(table, cause)) {
        return false;
    }
    if (!pc_is_whole(table, cause)) {
        return false;
    }
    if (!has_evidence) {
        return PC_FAIL(cause, "nothing was checked");
    }
    return true;
}

/* The verdict rests on the results as well as on run.json, so that a folder which lost or gained some cannot
 * pass. */
static void judge(pc_findings *self) {
    const pc_table *table = &self->table;
    /* The record may have been written with nothing left out. */
    json_t *redacted = pc_redact_record(table->run);
    const json_t *recorded = json_object_get(redacted, "problems");
    const uint64_t exit_code = pc_json_count(table->run, "exit_code");
    bool failed = exit_code == PC_EXIT_FAILED;
    bool checked = false;
    for (size_t i = 0; i < table->count; i++) {
        failed |= table->rows[i].fails_run;
        checked |= pc_row_passed(&table->rows[i]) || pc_row_failed(&table->rows[i]);
    }
    self->problems = copy_sentences(recorded);
    self->unchecked =
        copy_sentences(json_array_size(recorded) == 0 ? json_object_get(table->run, "unchecked") : NULL);
    json_decref(redacted);
    pc_error cause;
    if (json_array_size(self->problems) == 0 && !supports_verdict(table, checked || failed, &cause)) {
        json_array_append_new(self->problems, pc_json_printable(cause.text));
    }
    if (json_array_size(self->problems) > 0 || exit_code > PC_EXIT_FAILED) {
        self->verdict = PC_EXIT_BROKEN;
    } else {
        self->verdict = failed ? PC_EXIT_FAILED : PC_EXIT_PASSED;
    }
}

bool pc_findings_read(pc_findings *findings, const char *folder, pc_error *error) {
    *findings = (pc_findings){0};
    if (!pc_table_read(&findings->table, folder, &findings->names, error)) {
        return false;
    }
    form_groups(findings);
    judge(findings);
    /* Only an unfinished run's last line can be bad by now. */
    pc_speeds_read(&findings->speeds, folder, findings->table.run, NULL);
    if (json_is_true(json_object_get(findings->table.run, "every_device"))) {
        findings->outliers = pc_find_outliers(&findings->table);
    }
    return true;
}

void pc_findings_free(pc_findings *findings) {
    json_decref(findings->problems);
    json_decref(findings->unchecked);
    free(findings->outliers.items);
    pc_speeds_free(&findings->speeds);
    pc_groups_free(&findings->groups);
    pc_table_free(&findings->table);
    pc_names_free(&findings->names);
}
