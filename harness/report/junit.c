/* A test suite for each subject and device, and a test case for each result as far as the file stays small.
 */
#include "report/junit.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "result/folder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Past these, the results of one kind are folded into one test case. */
enum {
    MOST_QUIET_RESULTS = 15000,
    MOST_FAILURE_BYTES = 1 << 20
};

typedef enum kind {
    PASSED,
    SKIPPED,
    FAILED,
    KIND_COUNT
} kind;

typedef struct suite {
    char *name;
    char *text;
    size_t length;
    FILE *stream;
    uint64_t written[KIND_COUNT];
    uint64_t folded[KIND_COUNT];
} suite;

typedef struct report {
    suite **suites;
    size_t count;
    bool strict;
    bool fold_quiet;
    size_t failure_bytes;
} report;

static void put_text(FILE *stream, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (strchr("<>&\"", text[i]) != NULL) {
            fprintf(stream, "&#%d;", text[i]);
        } else {
            fputc(text[i], stream);
        }
    }
}

static void put_attribute(FILE *stream, const char *name, const char *value) {
    fprintf(stream, " %s=\"", name);
    put_text(stream, value, strcspn(value, "\n"));
    fputc('"', stream);
}

static void add_test(suite *self, const char *name, kind outcome, const char *type, const char *detail) {
    FILE *stream = self->stream;
    self->written[outcome]++;
    fputs("<testcase", stream);
    put_attribute(stream, "classname", self->name);
    put_attribute(stream, "name", name);
    if (outcome == PASSED) {
        fputs("/>\n", stream);
        return;
    }
    fputs(outcome == SKIPPED ? "><skipped" : "><failure", stream);
    put_attribute(stream, "message", detail);
    if (outcome == SKIPPED) {
        fputs("/></testcase>\n", stream);
        return;
    }
    put_attribute(stream, "type", type);
    fputc('>', stream);
    put_text(stream, detail, strlen(detail));
    fputs("</failure></testcase>\n", stream);
}

/* Takes over the name. */
static suite *suite_named(report *self, char *name) {
    for (size_t i = 0; i < self->count; i++) {
        if (strcmp(self->suites[i]->name, name) == 0) {
            free(name);
            return self->suites[i];
        }
    }
    suite *fresh = pc_allocate(1, sizeof *fresh);
    fresh->name = name;
    fresh->stream = open_memstream(&fresh->text, &fresh->length);
    self->suites = pc_grow(self->suites, self->count, sizeof(suite *));
    self->suites[self->count++] = fresh;
    return fresh;
}

static void add_result(const pc_result *result, void *context) {
    report *self = context;
    suite *owner =
        suite_named(self, pc_format("%s on %s:%" PRIu32, result->subject, result->backend, result->device));
    const kind outcome = pc_fails_run(result, self->strict) ? FAILED
                         : result->status == PC_PASS        ? PASSED
                                                            : SKIPPED;
    self->failure_bytes +=
        outcome == FAILED ? 2 * strlen(result->detail) + strlen(result->case_name) + 128 : 0;
    if (outcome == FAILED ? self->failure_bytes > MOST_FAILURE_BYTES : self->fold_quiet) {
        owner->folded[outcome]++;
        return;
    }
    char *type = pc_format("%s%s%s", pc_status_names[result->status], result->check[0] != '\0' ? ": " : "",
                           result->check);
    add_test(owner, result->case_name, outcome, type, result->detail);
    free(type);
}

static void write_suite(suite *self, FILE *file) {
    static const char *const names[KIND_COUNT] = {"passed cases", "skipped cases", "further failures"};
    for (uint32_t outcome = 0; outcome < KIND_COUNT; outcome++) {
        if (self->folded[outcome] > 0) {
            char *detail = pc_format("%" PRIu64 " results; results.jsonl lists them", self->folded[outcome]);
            add_test(self, names[outcome], outcome, "fail", detail);
            free(detail);
        }
    }
    fclose(self->stream);
    fputs("<testsuite", file);
    put_attribute(file, "name", self->name);
    fprintf(file,
            " tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"0\" skipped=\"%" PRIu64
            "\">\n%s</testsuite>\n",
            self->written[PASSED] + self->written[SKIPPED] + self->written[FAILED], self->written[FAILED],
            self->written[SKIPPED], self->text);
    free(self->text);
    free(self->name);
    free(self);
}

static bool write_report(const json_t *run, const char *folder, FILE *file, pc_error *error) {
    uint64_t results = 0;
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        results += pc_json_count(json_object_get(run, "totals"), pc_status_names[status]);
    }
    report self = {.strict = json_is_true(json_object_get(run, "strict")),
                   .fold_quiet = results > MOST_QUIET_RESULTS};
    const bool ok = pc_read_results(folder, add_result, &self, error);
    /* An incomplete run must not look green. */
    const json_t *problems = json_object_get(run, "problems");
    for (size_t i = 0; i < json_array_size(problems); i++) {
        const char *problem = json_string_value(json_array_get(problems, i));
        add_test(suite_named(&self, pc_format("primcheck")), problem, FAILED, "incomplete", problem);
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"primcheck\">\n", file);
    for (size_t i = 0; i < self.count; i++) {
        write_suite(self.suites[i], file);
    }
    fputs("</testsuites>\n", file);
    free(self.suites);
    return ok;
}

bool pc_write_junit(const char *folder, pc_error *error) {
    json_t *run = pc_read_run(folder, error);
    pc_draft draft;
    bool ok = run != NULL && pc_draft_open(&draft, folder, "junit.xml", error);
    if (ok && write_report(run, folder, draft.stream, error)) {
        ok = pc_draft_commit(&draft, error);
    } else if (ok) {
        pc_draft_discard(&draft);
        ok = false;
    }
    json_decref(run);
    return ok;
}
