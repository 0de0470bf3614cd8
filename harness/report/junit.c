/* A test suite for each subject and device, and a test case for each result as far as the file stays small.
 * Each group that fails the run has one failure, and its other results show as skipped. */
#include "report/junit.h"

#include "base/json.h"
#include "base/memory.h"
#include "report/common/entry.h"
#include "report/common/markup.h"
#include "result/line.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_QUIET_RESULTS = 15000,
    MOST_PROBLEMS = 20,
    NAME_BYTES = 200, /* of a suite's subject, its backend, or a file */
    MESSAGE_BYTES = 500
};

/* What the file's bytes are spent on. Once an allowance is gone, the results of a suite are folded into one
 * test case of each outcome, and further suites into one. */
typedef enum purpose {
    SUITES,
    FAILURES,
    OTHERS,
    PURPOSE_COUNT
} purpose;

static const size_t allowances[PURPOSE_COUNT] = {1000000, 1400000, 2300000};

typedef enum outcome {
    PASSED,
    SKIPPED,
    REPEATED, /* it fails the run, and another test case has its group's failure */
    FAILED,
    OUTCOME_COUNT
} outcome;

typedef struct test {
    const char *name;
    outcome outcome;
    double seconds;
    const char *message; /* only its first line counts */

    /* Of a failure. */
    const char *type;
    const char *text;
    const char *file; /* NULL for its suite's */
    uint32_t line;
} test;

typedef struct suite {
    char *name;
    const char *file;
    char *text;
    size_t length;
    FILE *stream;
    double seconds;
    uint64_t written[OUTCOME_COUNT];
    uint64_t folded[OUTCOME_COUNT];
    double folded_seconds[OUTCOME_COUNT];
} suite;

typedef struct report {
    pc_table *table;
    const pc_rerun *rerun;
    pc_subject_record *subjects; /* by their numbers in the table */
    char *properties;
    pc_dictionary keys; /* number the suites */
    suite **suites;
    suite *rest;
    suite *harness;
    size_t spent[PURPOSE_COUNT];
    const pc_group **groups; /* by row: one whose failure stands for it, or NULL */
    bool *added;             /* by row */
} report;

static void put_attribute(FILE *stream, const char *name, const char *value, size_t most) {
    fprintf(stream, " %s=\"", name);
    pc_put_line(stream, value, most);
    fputc('"', stream);
}

static void put_file(FILE *stream, const char *file) {
    if (file != NULL && file[0] != '\0') {
        put_attribute(stream, "file", file, NAME_BYTES);
    }
}

/* Returns the bytes that it took. */
static size_t add_test(suite *self, const test *added) {
    FILE *stream = self->stream;
    const long start = ftell(stream);
    self->written[added->outcome]++;
    self->seconds += added->seconds;
    fputs("<testcase", stream);
    put_attribute(stream, "classname", self->name, SIZE_MAX);
    put_attribute(stream, "name", added->name, PC_MOST_TEXT_BYTES / 4);
    fprintf(stream, " time=\"%.6f\"", added->seconds);
    if (added->outcome == PASSED) {
        fputs("/>\n", stream);
    } else if (added->outcome != FAILED) {
        fputs("><skipped", stream);
        put_attribute(stream, "message", added->message, MESSAGE_BYTES);
        fputs("/></testcase>\n", stream);
    } else {
        put_file(stream, added->file != NULL ? added->file : self->file);
        if (added->line > 0) {
            fprintf(stream, " line=\"%" PRIu32 "\"", added->line);
        }
        fputs("><failure", stream);
        put_attribute(stream, "message", added->message, MESSAGE_BYTES);
        put_attribute(stream, "type", added->type, NAME_BYTES);
        fputc('>', stream);
        pc_put_text(stream, added->text, 8 * (size_t)PC_MOST_TEXT_BYTES);
        fputs("</failure></testcase>\n", stream);
    }
    return (size_t)(ftell(stream) - start);
}

/* Takes over the name. */
static suite *open_suite(char *name, const char *file) {
    suite *fresh = pc_allocate(1, sizeof *fresh);
    fresh->name = name;
    fresh->file = file;
    fresh->stream = open_memstream(&fresh->text, &fresh->length);
    return fresh;
}

/* An escape is five bytes. */
static size_t most_bytes(const char *text) {
    return text == NULL ? 0 : strlen(text) * (strpbrk(text, "<>&\"") != NULL ? 5 : 1);
}

static suite *suite_of(report *self, const pc_row *row) {
    const uint32_t key[] = {row->subject, row->device};
    const uint32_t count = self->keys.count;
    const uint32_t number = pc_number_of(&self->keys, key, sizeof key);
    if (number == count) {
        self->suites = pc_grow(self->suites, count, sizeof(suite *));
    }
    if (number == count && self->spent[SUITES] < allowances[SUITES]) {
        const pc_table_device *device = &self->table->devices[row->device];
        char *name = pc_format("%.*s on %.*s:%" PRIu32, NAME_BYTES,
                               pc_text_of(&self->table->names->subjects, row->subject), NAME_BYTES,
                               device->backend, device->index);
        const char *file = self->subjects[row->subject].module;
        /* The suite and its folded test cases each have the name. */
        self->spent[SUITES] +=
            (OUTCOME_COUNT + 1) * (most_bytes(name) + 150) + 2 * most_bytes(file) + strlen(self->properties);
        self->suites[number] = open_suite(name, file);
    }
    return self->suites[number] != NULL ? self->suites[number] : self->rest;
}

/* The mean over the subject's results of that status. */
static double seconds_of(const report *self, const pc_row *row) {
    const pc_subject_record *subject = &self->subjects[row->subject];
    const uint64_t count = subject->totals[row->status];
    const double seconds = subject->seconds[row->status];
    return count > 0 && seconds > 0 && seconds < 1e9 ? seconds / (double)count : 0;
}

/* Folds a test case if there is no room for it. */
static bool has_room(const report *self, suite *owner, purpose spending, const test *wanted) {
    if (owner != self->rest && self->spent[spending] < allowances[spending]) {
        return true;
    }
    owner->folded[wanted->outcome]++;
    owner->folded_seconds[wanted->outcome] += wanted->seconds;
    return false;
}

static char *describe_failure(report *self, const pc_group *group) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    const pc_result example = pc_result_of(self->table, group->example);
    char *detail = pc_shared_detail(self->rerun, &example);
    char *output = pc_shared_output(self->rerun, &example);
    fprintf(stream, "%s%s%s", detail, output[0] != '\0' ? "\nthe worker's last output:\n" : "", output);
    free(output);
    free(detail);
    char *command = pc_rerun_command(self->rerun, "run", &example);
    const char *description = group->description.text;
    fprintf(stream, "\n\nThis stands for %s%s%s\n", pc_say_statuses(group->rows).text,
            description != NULL ? ": " : ".", description != NULL ? description : "");
    pc_write_evidence(stream, "", self->table, group, "");
    fprintf(stream, "\n%s", command);
    free(command);
    fclose(stream);
    return text;
}

/* The name of its source file if the result has that, and else as the detail has it. The caller frees it. */
static char *file_of(const pc_result *result, const pc_place *place) {
    json_t *source = pc_source_at(result, place);
    const char *name = pc_json_text(source, "file");
    char *file = name[0] != '\0' ? pc_format("%s", name) : pc_format("%.*s", place->file_length, place->text);
    json_decref(source);
    return file;
}

static char *name_failure(const report *self, const pc_group *group) {
    const pc_row *row = group->example;
    const char *case_name = pc_text_of(&self->table->names->cases, row->case_number);
    if (row->incident) {
        const pc_table_device *device = &self->table->devices[row->device];
        return pc_format("an incident on %s:%" PRIu32 " among %zu cases, such as %s", device->backend,
                         device->index, group->rows.count, case_name);
    }
    /* One result may be the example of two faults. */
    if (group->symptom > 0 || self->added[row - self->table->rows]) {
        return pc_format("%s, also %s%s%s", case_name, pc_say_checks(group, self->table).text,
                         group->places.count > 0 ? " " : "", pc_say_places(group, self->table).text);
    }
    return pc_format("%s", case_name);
}

/* An incident is no subject's failure, and so is in the harness's own suite. */
static void add_failure(report *self, const pc_group *group) {
    const pc_row *row = group->example;
    suite *owner = row->incident ? self->harness : suite_of(self, row);
    const bool is_own = !row->incident && group->symptom == 0 && !self->added[row - self->table->rows];
    test failure = {.outcome = FAILED, .seconds = is_own ? seconds_of(self, row) : 0};
    char *name = name_failure(self, group);
    self->added[row - self->table->rows] |= is_own;
    if (!has_room(self, owner, FAILURES, &failure)) {
        free(name);
        return;
    }
    char *text = describe_failure(self, group);
    pc_result shared = pc_result_of(self->table, row);
    char *detail = pc_shared_detail(self->rerun, &shared);
    shared.detail = detail;
    const pc_symptom symptom = pc_symptom_at(&shared, group->symptom);
    char *type = pc_format("%s%s%s", pc_status_names[row->status], symptom.check[0] != '\0' ? ": " : "",
                           symptom.check);
    char *file = group->places.count > 0 && symptom.place_count > 0 ? file_of(&shared, symptom.places) : NULL;
    failure = (test){name,
                     FAILED,
                     failure.seconds,
                     symptom.text,
                     type,
                     text,
                     file,
                     file != NULL ? symptom.places[0].line : 0};
    self->spent[FAILURES] += add_test(owner, &failure);
    free(file);
    free(type);
    free(detail);
    free(text);
    free(name);
}

static char *refer_to(const report *self, const pc_group *group) {
    const pc_names *names = self->table->names;
    if (group->example->incident) {
        return pc_format("it is a suspect in an incident, which is a failure of the test suite primcheck");
    }
    return pc_format("it fails too, and is counted in the failure of %s on %s",
                     pc_text_of(&names->subjects, group->example->subject),
                     pc_text_of(&names->cases, group->example->case_number));
}

static void add_other(report *self, const pc_row *row) {
    suite *owner = suite_of(self, row);
    test other = {.name = pc_text_of(&self->table->names->cases, row->case_number),
                  .outcome = row->fails_run           ? REPEATED
                             : row->status == PC_PASS ? PASSED
                                                      : SKIPPED,
                  .seconds = seconds_of(self, row)};
    if (!has_room(self, owner, OTHERS, &other)) {
        return;
    }
    char *message = NULL;
    if (other.outcome == REPEATED) {
        message = refer_to(self, self->groups[row - self->table->rows]);
    } else if (other.outcome == SKIPPED) {
        const pc_result result = pc_result_of(self->table, row);
        message = pc_shared_detail(self->rerun, &result);
    }
    other.message = message;
    self->spent[OTHERS] += add_test(owner, &other);
    free(message);
}

static void stand_for(report *self, const pc_group *group, pc_rows rows) {
    for (size_t i = 0; i < rows.count; i++) {
        const pc_group **standing = &self->groups[rows.items[i] - self->table->rows];
        *standing = *standing != NULL ? *standing : group;
    }
}

static void add_results(report *self, const pc_groups *groups) {
    const pc_table *table = self->table;
    for (const pc_group *group = groups->items; group < groups->items + groups->count; group++) {
        if (group->example->fails_run) {
            add_failure(self, group);
            stand_for(self, group, group->rows);
            for (size_t i = 0; i < group->joined_count; i++) {
                stand_for(self, group, group->joined[i].rows);
            }
        }
    }
    for (size_t i = 0; i < table->count; i++) {
        if (!self->added[i]) {
            add_other(self, &table->rows[i]);
        }
    }
}

static void close_suite(suite *self, FILE *file, const char *properties) {
    static const char *const names[OUTCOME_COUNT] = {"passed cases", "skipped cases",
                                                     "cases that a failure stands for", "further failures"};
    for (outcome kind = 0; kind < OUTCOME_COUNT; kind++) {
        if (self->folded[kind] > 0) {
            char *detail = pc_format("%" PRIu64 " %s; results.jsonl lists them", self->folded[kind],
                                     kind == FAILED ? "groups of results" : "results");
            add_test(self,
                     &(test){names[kind], kind, self->folded_seconds[kind], detail, "fail", .text = detail});
            free(detail);
        }
    }
    fclose(self->stream);
    if (self->length > 0) {
        const uint64_t skipped = self->written[SKIPPED] + self->written[REPEATED];
        fputs("<testsuite", file);
        put_attribute(file, "name", self->name, SIZE_MAX);
        fprintf(file,
                " tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"0\" skipped=\"%" PRIu64
                "\" time=\"%.6f\"",
                self->written[PASSED] + skipped + self->written[FAILED], self->written[FAILED], skipped,
                self->seconds);
        put_file(file, self->file);
        fprintf(file, ">\n%s%s</testsuite>\n", properties, self->text);
    }
    free(self->text);
    free(self->name);
    free(self);
}

static char *list_properties(const json_t *run) {
    static const char *const names[] = {"label", "commit"};
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    for (size_t i = 0; i < PC_COUNT(names); i++) {
        if (pc_json_text(run, names[i])[0] != '\0') {
            fprintf(stream, "%s<property name=\"%s\"", ftell(stream) == 0 ? "<properties>" : "", names[i]);
            put_attribute(stream, "value", pc_json_text(run, names[i]), NAME_BYTES);
            fputs("/>", stream);
        }
    }
    fputs(ftell(stream) > 0 ? "</properties>\n" : "", stream);
    fclose(stream);
    return text;
}

static pc_subject_record *read_subjects(const pc_table *table) {
    pc_subject_record *records = pc_allocate(table->subject_count, sizeof *records);
    const json_t *subjects = json_object_get(table->run, "subjects");
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        const pc_subject_record record = pc_subject_from_json(json_array_get(subjects, i));
        const uint32_t number = pc_look_up(&table->names->subjects, record.name, strlen(record.name));
        if (number < table->subject_count) {
            records[number] = record;
        }
    }
    return records;
}

void pc_put_junit(FILE *file, pc_findings *findings, const pc_rerun *rerun) {
    pc_table *table = &findings->table;
    report self = {.table = table,
                   .rerun = rerun,
                   .subjects = read_subjects(table),
                   .properties = list_properties(table->run),
                   .rest = open_suite(pc_format("further subjects and devices"), NULL),
                   .harness = open_suite(pc_format("primcheck"), NULL),
                   .groups = pc_allocate(table->count, sizeof(const pc_group *)),
                   .added = pc_allocate(table->count, sizeof(bool))};
    self.spent[OTHERS] = table->count > MOST_QUIET_RESULTS ? allowances[OTHERS] : 0;
    /* An incomplete run must not look green. */
    for (size_t i = 0; i < json_array_size(findings->problems) && i < MOST_PROBLEMS; i++) {
        const char *problem = json_string_value(json_array_get(findings->problems, i));
        self.spent[FAILURES] +=
            add_test(self.harness, &(test){problem, FAILED, 0, problem, "incomplete", .text = problem});
    }
    add_results(&self, &findings->groups);
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"primcheck\" time=\"%.3f\">\n",
            json_number_value(json_object_get(table->run, "seconds")));
    for (uint32_t i = 0; i < self.keys.count; i++) {
        if (self.suites[i] != NULL) {
            close_suite(self.suites[i], file, self.properties);
        }
    }
    close_suite(self.rest, file, self.properties);
    close_suite(self.harness, file, self.properties);
    fputs("</testsuites>\n", file);
    free(self.added);
    free(self.groups);
    free(self.suites);
    free(self.properties);
    free(self.subjects);
    pc_dictionary_free(&self.keys);
}
