#include "triage/qualification/judge.h"

#include "base/json.h"
#include "base/memory.h"
#include "result/totals.h"
#include "run/record/coverage.h"
#include "run/record/identity.h"
#include "triage/analysis/extent.h"
#include "triage/qualification/groups.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* If a sample has this many results and all are skips, the rest of the suite is taken to be skipped too. */
enum {
    FAIR_SAMPLE = 100
};

typedef struct judgement {
    json_t *qualification;
    json_t *problems;
    json_t *groups;
    uint64_t totals[PC_STATUS_COUNT];
    uint64_t memory_skips;
    double seconds;
    bool failed;
} judgement;

PC_PRINTF(2) static void add_problem(judgement *self, const char *format, ...) {
    pc_error problem;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.text, sizeof problem.text, format, arguments);
    va_end(arguments);
    json_array_append_new(self->problems, pc_json_printable(problem.text));
}

/* Gives each entry its own copy of these members, which it takes over. */
static void reset(const json_t *entries, json_t *members) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_object_update_new(json_array_get(entries, i), json_deep_copy(members));
    }
    json_decref(members);
}

/* Adds to each subject the results that checked it, and returns their sum. */
static uint64_t count_checked_results(const judgement *self, const pc_table *table, bool jit) {
    const json_t *subjects = json_object_get(self->qualification, "subjects");
    uint64_t sum = 0;
    for (uint32_t number = 0; number < table->subject_count; number++) {
        const pc_rows rows = table->by_subject[number];
        uint64_t checked = 0;
        for (size_t r = 0; r < rows.count; r++) {
            checked += pc_row_passed(rows.items[r]) || pc_row_failed(rows.items[r]);
        }
        for (size_t s = 0; s < json_array_size(subjects); s++) {
            json_t *subject = json_array_get(subjects, s);
            if (strcmp(pc_json_text(subject, "name"), pc_text_of(&table->names->subjects, number)) == 0) {
                pc_json_add(subject, jit ? "checked_jit" : "checked", checked);
                pc_widen_extent(json_object_get(subject, "checked_on"), table, rows);
            }
        }
        sum += checked;
    }
    return sum;
}

static void count_device_failures(const judgement *self, const pc_table *table) {
    const json_t *devices = json_object_get(self->qualification, "devices");
    for (const pc_row *row = table->rows; row < table->rows + table->count; row++) {
        for (size_t d = 0; pc_is_failure(row->status) && d < json_array_size(devices); d++) {
            json_t *device = json_array_get(devices, d);
            pc_json_add(device, "failures",
                        pc_json_count(device, "index") == table->devices[row->device].index);
        }
    }
}

static uint64_t count_memory_skips(pc_findings *findings) {
    size_t count = 0;
    const pc_group *groups = pc_groups_of_kind(&findings->groups, PC_FOUND_SKIP, &count);
    uint64_t skips = 0;
    for (size_t i = 0; i < count; i++) {
        skips += pc_result_of(&findings->table, groups[i].example).short_of_memory ? groups[i].rows.count : 0;
    }
    return skips;
}

/* The subjects that the user picked may rightly decline a whole suite, as synchronous ones decline `stress`.
 * That does not hold for a suite that is meant for every subject. */
static bool is_declined(const judgement *self, const pc_table *table, uint64_t checked) {
    return json_array_size(json_object_get(self->qualification, "only_subjects")) > 0 && checked == 0 &&
           !json_is_true(json_object_get(json_object_get(table->run, "scope"), "thorough")) &&
           (table->count >= FAIR_SAMPLE || json_number_value(json_object_get(table->run, "share")) >= 1) &&
           pc_is_finished(table, NULL) && pc_is_whole(table, NULL);
}

/* Parts that run in the same way list the same things. */
static void gather_not_covered(const judgement *self, const json_t *run, bool jit) {
    json_t *gathered = json_object_get(self->qualification, "not_covered");
    const json_t *list = json_object_get(run, "not_covered");
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_deep_copy(json_array_get(list, i));
        if (!pc_is_not_covered(self->qualification, pc_json_text(entry, "what"))) {
            json_object_set_new(entry, "jit", json_boolean(jit));
            json_array_append(gathered, entry);
        }
        json_decref(entry);
    }
}

static void take_findings(judgement *self, json_t *part, pc_findings *findings) {
    const char *name = pc_json_text(part, "folder");
    const pc_table *table = &findings->table;
    const uint64_t checked = count_checked_results(self, table, json_is_true(json_object_get(part, "jit")));
    const uint64_t memory_skips = count_memory_skips(findings);
    const bool declined = memory_skips == 0 && is_declined(self, table, checked);
    const double seconds = json_number_value(json_object_get(table->run, "seconds"));
    const json_t *problems =
        json_array_size(findings->problems) > 0 ? findings->problems : findings->unchecked;
    for (size_t i = 0; !declined && i < json_array_size(problems); i++) {
        add_problem(self, "%s: %s", name, json_string_value(json_array_get(problems, i)));
    }
    if (!declined && findings->verdict == PC_EXIT_BROKEN && json_array_size(findings->problems) == 0) {
        add_problem(self, "%s: the run is incomplete", name);
    }
    json_object_update_new(part, json_pack("{s:i, s:b, s:f, s:o}", "exit_code", (int)findings->verdict,
                                           "declined", declined, "seconds", seconds, "totals",
                                           pc_totals_to_json(table->totals)));
    count_device_failures(self, table);
    gather_not_covered(self, table->run, json_is_true(json_object_get(part, "jit")));
    pc_join_groups(self->groups, findings, name);
    pc_add_totals(self->totals, part);
    self->memory_skips += memory_skips;
    self->seconds += seconds;
    self->failed |= findings->verdict == PC_EXIT_FAILED;
}

/* A folder counts only if it holds the very run that was planned. */
static bool is_planned_run(const json_t *part, const json_t *run, pc_error *error) {
    const json_t *identity = json_object_get(run, "identity");
    if (identity == NULL) {
        return PC_FAIL(error, "it has not run");
    }
    const char *difference = json_object_get(run, "shard") != NULL
                                 ? "only a shard of the cases"
                                 : pc_identity_difference(json_object_get(part, "identity"), identity, true);
    if (difference != NULL) {
        return PC_FAIL(error, "the run in its folder has %s", difference);
    }
    return true;
}

static void judge_part(judgement *self, json_t *part, const char *folder) {
    const uint64_t none[PC_STATUS_COUNT] = {0};
    json_object_update_new(part,
                           json_pack("{s:i, s:b, s:f, s:o}", "exit_code", (int)PC_EXIT_BROKEN, "declined",
                                     false, "seconds", 0.0, "totals", pc_totals_to_json(none)));
    char *path = pc_format("%s/%s", folder, pc_json_text(part, "folder"));
    pc_findings findings;
    pc_error error;
    if (pc_findings_read(&findings, path, &error) && is_planned_run(part, findings.table.run, &error)) {
        take_findings(self, part, &findings);
    } else {
        add_problem(self, "%s: %s", pc_json_text(part, "folder"), error.text);
    }
    json_object_set_new(part, "finished",
                        json_boolean(json_is_true(json_object_get(findings.table.run, "finished"))));
    pc_findings_free(&findings);
    free(path);
}

pc_exit pc_judge_qualification(json_t *qualification, const char *folder) {
    judgement self = {.qualification = qualification, .problems = json_array(), .groups = json_object()};
    const json_t *obstacles = json_object_get(qualification, "obstacles");
    for (size_t i = 0; i < json_array_size(obstacles); i++) {
        json_array_append_new(self.problems,
                              pc_json_printable(json_string_value(json_array_get(obstacles, i))));
    }
    reset(json_object_get(qualification, "subjects"),
          json_pack("{s:i, s:i, s:{}}", "checked", 0, "checked_jit", 0, "checked_on"));
    reset(json_object_get(qualification, "devices"), json_pack("{s:i}", "failures", 0));
    json_object_set_new(qualification, "not_covered", json_array());
    const json_t *parts = json_object_get(qualification, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        judge_part(&self, json_array_get(parts, i), folder);
    }
    json_object_set_new(qualification, "memory_skips", json_integer((json_int_t)self.memory_skips));
    pc_judge_qualification_coverage(qualification, self.problems);
    if (json_array_size(self.problems) == 0 && self.totals[PC_PASS] == 0 && !self.failed) {
        add_problem(&self, "no result is a pass");
    }
    const pc_exit verdict = json_array_size(self.problems) > 0 ? PC_EXIT_BROKEN
                            : self.failed                      ? PC_EXIT_FAILED
                                                               : PC_EXIT_PASSED;
    uint64_t omitted = 0;
    json_t *groups = pc_list_joined_groups(self.groups, &omitted);
    json_object_update_new(qualification,
                           json_pack("{s:i, s:o, s:o, s:f, s:o, s:I}", "exit_code", (int)verdict, "problems",
                                     self.problems, "totals", pc_totals_to_json(self.totals), "seconds",
                                     self.seconds, "groups", groups, "omitted_groups", (json_int_t)omitted));
    json_decref(self.groups);
    return verdict;
}
