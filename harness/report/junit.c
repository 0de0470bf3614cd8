/* A test suite for each subject and device, and a test case for each result as far as the file stays small.
 */
#include "report/junit.h"

#include "base/memory.h"
#include "report/common/markup.h"
#include "result/line.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_QUIET_RESULTS = 15000,
    MOST_PROBLEMS = 20,
    NAME_BYTES = 200, /* of a suite's subject, or its backend */
    MESSAGE_BYTES = 500
};

/* What the file's bytes are spent on. Once an allowance is gone, the results of a suite are folded into one
 * test case of each outcome, and further suites into one. */
typedef enum purpose {
    SUITES,
    EXAMPLES, /* of the groups */
    FAILURES,
    OTHERS,
    PURPOSE_COUNT
} purpose;

static const size_t allowances[PURPOSE_COUNT] = {900000, 500000, 1000000, 2000000};

typedef enum outcome {
    PASSED,
    SKIPPED,
    FAILED,
    OUTCOME_COUNT
} outcome;

typedef struct suite {
    char *name;
    char *text;
    size_t length;
    FILE *stream;
    uint64_t written[OUTCOME_COUNT];
    uint64_t folded[OUTCOME_COUNT];
} suite;

typedef struct report {
    pc_table *table;
    const pc_rerun *rerun;
    pc_dictionary keys; /* number the suites */
    suite **suites;
    size_t spent[PURPOSE_COUNT];
} report;

static void put_attribute(FILE *stream, const char *name, const char *value, size_t most) {
    fprintf(stream, " %s=\"", name);
    pc_put_line(stream, value, most);
    fputc('"', stream);
}

/* Returns the bytes that it took. */
static size_t add_test(suite *self, const char *name, outcome kind, const char *type, const char *detail) {
    FILE *stream = self->stream;
    const long start = ftell(stream);
    self->written[kind]++;
    fputs("<testcase", stream);
    put_attribute(stream, "classname", self->name, SIZE_MAX);
    put_attribute(stream, "name", name, PC_MOST_TEXT_BYTES / 4);
    if (kind != PASSED) {
        fputs(kind == SKIPPED ? "><skipped" : "><failure", stream);
        put_attribute(stream, "message", detail, MESSAGE_BYTES);
    }
    if (kind == FAILED) {
        put_attribute(stream, "type", type, NAME_BYTES);
        fputc('>', stream);
        pc_put_text(stream, detail, 2 * (size_t)PC_MOST_TEXT_BYTES);
    }
    fputs(kind == PASSED ? "/>\n" : kind == SKIPPED ? "/></testcase>\n" : "</failure></testcase>\n", stream);
    return (size_t)(ftell(stream) - start);
}

/* Takes over the name. */
static suite *open_suite(char *name) {
    suite *fresh = pc_allocate(1, sizeof *fresh);
    fresh->name = name;
    fresh->stream = open_memstream(&fresh->text, &fresh->length);
    return fresh;
}

static suite *suite_of(report *self, const pc_row *row, suite *rest) {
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
        /* The suite and its folded test cases each have the name, and an escape is five bytes. */
        const size_t name_bytes = strlen(name) * (strpbrk(name, "<>&\"") != NULL ? 5 : 1);
        self->spent[SUITES] += (OUTCOME_COUNT + 1) * (name_bytes + 140);
        self->suites[number] = open_suite(name);
    }
    return self->suites[number] != NULL ? self->suites[number] : rest;
}

static void add_result(report *self, const pc_row *row, purpose spending, suite *rest) {
    suite *owner = suite_of(self, row, rest);
    const outcome kind = row->fails_run ? FAILED : row->status == PC_PASS ? PASSED : SKIPPED;
    if (owner == rest || self->spent[spending] >= allowances[spending]) {
        owner->folded[kind]++;
        return;
    }
    const pc_result result = pc_result_of(self->table, row);
    char *type = pc_format("%s%s%s", pc_status_names[result.status], result.check[0] != '\0' ? ": " : "",
                           result.check);
    char *command = pc_rerun_command(self->rerun, "run", &result);
    char *shared = pc_shared_detail(self->rerun, &result);
    char *detail = pc_format("%s\n%s", shared, command);
    self->spent[spending] += add_test(owner, result.case_name, kind, type, detail);
    free(detail);
    free(shared);
    free(command);
    free(type);
}

static void close_suite(suite *self, FILE *file) {
    static const char *const names[OUTCOME_COUNT] = {"passed cases", "skipped cases", "further failures"};
    for (outcome kind = 0; kind < OUTCOME_COUNT; kind++) {
        if (self->folded[kind] > 0) {
            char *detail = pc_format("%" PRIu64 " results; results.jsonl lists them", self->folded[kind]);
            add_test(self, names[kind], kind, "fail", detail);
            free(detail);
        }
    }
    fclose(self->stream);
    if (self->length > 0) {
        fputs("<testsuite", file);
        put_attribute(file, "name", self->name, SIZE_MAX);
        fprintf(file,
                " tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"0\" skipped=\"%" PRIu64
                "\">\n%s</testsuite>\n",
                self->written[PASSED] + self->written[SKIPPED] + self->written[FAILED], self->written[FAILED],
                self->written[SKIPPED], self->text);
    }
    free(self->text);
    free(self->name);
    free(self);
}

/* The rows that matter most come first, so that they are the last to be folded. */
static void add_results(report *self, const pc_groups *groups, suite *rest) {
    const pc_table *table = self->table;
    bool *added = pc_allocate(table->count, sizeof *added);
    for (size_t i = 0; i < groups->count; i++) {
        const pc_group *group = &groups->items[i];
        for (size_t e = 0; e <= group->further.count && group->example->fails_run; e++) {
            const pc_row *example = e == 0 ? group->example : group->further.items[e - 1];
            added[example - table->rows] = true;
            add_result(self, example, self->spent[EXAMPLES] < allowances[EXAMPLES] ? EXAMPLES : FAILURES,
                       rest);
        }
    }
    for (purpose spending = FAILURES; spending <= OTHERS; spending++) {
        for (size_t i = 0; i < table->count; i++) {
            if (!added[i] && table->rows[i].fails_run == (spending == FAILURES)) {
                add_result(self, &table->rows[i], spending, rest);
            }
        }
    }
    free(added);
}

void pc_put_junit(FILE *file, pc_findings *findings, const pc_rerun *rerun) {
    report self = {.table = &findings->table, .rerun = rerun};
    self.spent[OTHERS] = self.table->count > MOST_QUIET_RESULTS ? allowances[OTHERS] : 0;
    suite *rest = open_suite(pc_format("further subjects and devices"));
    /* An incomplete run must not look green. */
    suite *harness = open_suite(pc_format("primcheck"));
    for (size_t i = 0; i < json_array_size(findings->problems) && i < MOST_PROBLEMS; i++) {
        const char *problem = json_string_value(json_array_get(findings->problems, i));
        self.spent[FAILURES] += add_test(harness, problem, FAILED, "incomplete", problem);
    }
    add_results(&self, &findings->groups, rest);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"primcheck\">\n", file);
    for (uint32_t i = 0; i < self.keys.count; i++) {
        if (self.suites[i] != NULL) {
            close_suite(self.suites[i], file);
        }
    }
    close_suite(rest, file);
    close_suite(harness, file);
    fputs("</testsuites>\n", file);
    free(self.suites);
    pc_dictionary_free(&self.keys);
}
