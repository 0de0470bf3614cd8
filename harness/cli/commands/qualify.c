/* `qualify`, which runs every suite on every device, each as a run in a folder of its own, for one verdict.
 */
#include "base/json.h"
#include "base/memory.h"
#include "cli/commands/commands.h"
#include "cli/commands/parts.h"
#include "cli/setup/invocation.h"
#include "cli/setup/perform.h"
#include "cli/setup/plan.h"
#include "cli/setup/retract.h"
#include "report/qualification.h"
#include "report/report.h"
#include "result/backends.h"
#include "result/totals.h"
#include "run/record/coverage.h"
#include "run/record/identity.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_DEVICES = 4096
};

typedef struct qualifier {
    const pc_options *options;
    const char *out;
    pc_prepared prepared;
    pc_parts parts;
    pc_folder folder;
    json_t *record; /* qualification.json */
} qualifier;

static bool check_usage(const pc_options *options, uint64_t *expected_devices, pc_error *error) {
    if (!pc_is_given(options, PC_OPTION_BACKEND)) {
        return PC_FAIL(error, "qualify needs --backend cuda, hip or sim, so that it never passes another");
    }
    if (pc_is_given(options, PC_OPTION_STRICT) && pc_is_given(options, PC_OPTION_ALLOW_MEMORY_SKIPS)) {
        return PC_FAIL(error,
                       "--strict fails the skips that --allow-memory-skips allows; give only one of them");
    }
    if (pc_find_launch().count > 0) {
        return PC_FAIL(error, "qualify runs on one machine, without a launcher; start one on each machine");
    }
    const char *forced = getenv(PC_JIT_VARIABLE);
    if (forced != NULL && strcmp(forced, "0") != 0) {
        return PC_FAIL(error, PC_JIT_VARIABLE " is set, so the machine code would go unchecked");
    }
    return pc_option_number(options, PC_OPTION_EXPECT_DEVICES, 1, MOST_DEVICES, expected_devices, error);
}

static bool has_family(const pc_subjects *subjects, const char *family) {
    for (size_t s = 0; s < subjects->count; s++) {
        const char *name = subjects->items[s].name;
        if (strncmp(name, family, strlen(family)) == 0 && name[strlen(family)] == '/') {
            return true;
        }
    }
    return false;
}

static bool check_presence(const pc_plan *whole, uint64_t expected_devices, pc_error *error) {
    const char *backend = whole->inventory->backend;
    if (expected_devices > 0 && expected_devices != whole->devices.count) {
        return PC_FAIL(error, "--expect-devices is %" PRIu64 ", but %s has %zu", expected_devices, backend,
                       whole->devices.count);
    }
    if (whole->selection.glob_count > 0) {
        return true;
    }
    for (const char *const *family = pc_capabilities_of(backend)->families; *family != NULL; family++) {
        if (!has_family(&whole->selection.subjects, *family)) {
            return PC_FAIL(
                error,
                "the subjects %s/* are missing for %s; to qualify only others, name them with --subject",
                *family, backend);
        }
    }
    return true;
}

static json_t *describe_request(const pc_options *options, const char *backend, uint64_t expected_devices) {
    json_t *globs = json_array();
    for (size_t i = 0; i < options->given[PC_OPTION_SUBJECT].count; i++) {
        json_array_append_new(globs, pc_json_printable(options->given[PC_OPTION_SUBJECT].items[i]));
    }
    json_t *record = pc_describe_command(options);
    json_object_update_new(record,
                           json_pack("{s:s, s:b, s:b, s:o*, s:o, s:[]}", "backend", backend, "strict",
                                     pc_is_given(options, PC_OPTION_STRICT), "allow_memory_skips",
                                     pc_is_given(options, PC_OPTION_ALLOW_MEMORY_SKIPS), "expected_devices",
                                     expected_devices > 0 ? json_integer((json_int_t)expected_devices) : NULL,
                                     "only_subjects", globs, "obstacles"));
    return record;
}

/* Judges the folders as they stand. On a full disk, no page is better than an earlier one. */
static bool publish(qualifier *self, json_t *record, FILE *stream, pc_error *error) {
    const bool reported = pc_withdraw(self->out, "report.html", stderr, error) &&
                          pc_report_qualification(record, self->out, stream, error);
    return pc_folder_describe(&self->folder, record, error) && reported;
}

/* The record of one that has not begun. It has no parts to resume. */
static json_t *describe_blank(const pc_options *options) {
    const uint64_t none[PC_STATUS_COUNT] = {0};
    json_t *record = pc_describe_command(options);
    json_object_update_new(record,
                           json_pack("{s:o, s:i, s:[s], s:[s], s:o}", "backend",
                                     pc_json_printable(pc_option_text(options, PC_OPTION_BACKEND, "")),
                                     "exit_code", (int)PC_EXIT_BROKEN, "problems", PC_NOT_BEGUN, "obstacles",
                                     PC_NOT_BEGUN, "totals", pc_totals_to_json(none)));
    return record;
}

/* Another qualification's folder then cannot pass for one of these. */
static void mark_parts(const qualifier *self, const char *mark) {
    for (size_t i = 0; i < self->parts.count; i++) {
        json_object_set_new(self->parts.items[i].plan.output.identity, "qualification", json_string(mark));
    }
}

static bool mark_unrun(const pc_part *part, pc_error *error) {
    json_t *run = pc_describe_request(&part->options, part->suite_name, 0);
    json_object_update_new(run, json_pack("{s:b, s:[s], s:i}", "finished", false, "problems",
                                          "it has not run", "exit_code", (int)PC_EXIT_BROKEN));
    pc_folder folder;
    bool ok = pc_folder_claim(&folder, part->folder, error);
    folder.notices = stderr;
    if (ok) {
        ok = pc_folder_start(&folder, run, error);
    }
    pc_folder_close(&folder);
    json_decref(run);
    return ok;
}

static bool start_afresh(qualifier *self, pc_error *error) {
    char mark[17];
    snprintf(mark, sizeof mark, "%08" PRIx32 "%08" PRIx32, (uint32_t)time(NULL), (uint32_t)getpid());
    mark_parts(self, mark);
    json_t *blank = describe_blank(self->options);
    bool ok = pc_folder_start(&self->folder, blank, error);
    json_decref(blank);
    for (size_t i = 0; ok && i < self->parts.count; i++) {
        ok = mark_unrun(&self->parts.items[i], error);
    }
    return ok;
}

static bool take_over(qualifier *self, const json_t *earlier, pc_error *error) {
    const json_t *parts = json_object_get(earlier, "parts");
    mark_parts(self, pc_json_text(json_object_get(json_array_get(parts, 0), "identity"), "qualification"));
    const char *difference = NULL;
    for (size_t i = 0; difference == NULL && i < self->parts.count; i++) {
        difference = pc_identity_difference(json_object_get(json_array_get(parts, i), "identity"),
                                            self->parts.items[i].plan.output.identity, true);
        /* A finished part does not run again, and only its run.json is sure to name all that it loaded. */
        json_t *run = difference == NULL ? pc_read_run(self->parts.items[i].folder, NULL) : NULL;
        if (json_object_get(run, "identity") != NULL) {
            difference = pc_identity_take_over(self->parts.items[i].plan.output.identity,
                                               json_object_get(run, "identity"));
        }
        json_decref(run);
    }
    if (difference == NULL && json_array_size(parts) != self->parts.count) {
        difference = "other suites";
    }
    json_object_set_new(self->record, "started", json_string(pc_json_text(earlier, "started")));
    if (difference != NULL) {
        return PC_FAIL(
            error,
            "cannot resume the qualification in %s: this one has %s. To start afresh, leave out --resume",
            self->out, difference);
    }
    return true;
}

static bool begin(qualifier *self, pc_error *error) {
    json_t *earlier =
        self->prepared.plan.output.resume ? pc_read_record(self->out, &pc_qualification_record, NULL) : NULL;
    const bool ok = json_object_get(earlier, "parts") != NULL ? take_over(self, earlier, error)
                                                              : start_afresh(self, error);
    json_decref(earlier);
    return ok;
}

/* Its results are judged later, from its folder. */
static void run_part(qualifier *self, pc_part *part) {
    json_t *earlier = pc_read_run(part->folder, NULL);
    const bool done =
        json_is_true(json_object_get(earlier, "finished")) && !pc_has_unallowed_skips(earlier) &&
        pc_report_folder(part->folder,
                         (pc_report_options){.program = self->options->argv[0], .notices = stderr},
                         NULL) <= PC_EXIT_FAILED;
    json_decref(earlier);
    pc_error problem = {""};
    if (!done && pc_perform(&part->options, &part->plan, NULL, &problem) == PC_EXIT_USAGE) {
        json_array_append_new(json_object_get(self->record, "obstacles"), pc_json_printable(problem.text));
    }
}

static pc_exit qualify(qualifier *self, pc_error *error) {
    const pc_plan *whole = &self->prepared.plan;
    json_object_update_new(self->record, pc_describe_parts(&self->parts, whole));
    self->folder.notices = stderr;
    if (!begin(self, error) || !pc_make_way(self->out, pc_qualification_record.file, stderr, error)) {
        return PC_EXIT_USAGE;
    }
    if (!publish(self, self->record, NULL, error)) {
        return PC_EXIT_BROKEN;
    }
    pc_catch_interrupts();
    for (size_t i = 0; i < self->parts.count && !*whole->interrupted; i++) {
        run_part(self, &self->parts.items[i]);
    }
    putchar('\n');
    *error = (pc_error){""};
    return publish(self, self->record, stdout, error) ? (pc_exit)pc_json_count(self->record, "exit_code")
                                                      : PC_EXIT_BROKEN;
}

static pc_exit qualify_into(const pc_options *options, const char *out, pc_error *error) {
    uint64_t expected_devices = 0;
    if (!check_usage(options, &expected_devices, error)) {
        return PC_EXIT_USAGE;
    }
    qualifier self = {.options = options, .out = out, .folder.lock = -1};
    const pc_plan *whole = &self.prepared.plan;
    pc_exit exit_code = pc_prepare(&self.prepared, options, error);
    /* A device that was expected and is not there must not pass for a skip. */
    if ((exit_code == PC_EXIT_NO_DEVICE && expected_devices > 0) ||
        (exit_code == PC_EXIT_PASSED && !check_presence(whole, expected_devices, error))) {
        exit_code = PC_EXIT_BROKEN;
    }
    if (exit_code == PC_EXIT_PASSED) {
        self.record = describe_request(options, whole->inventory->backend, expected_devices);
        const bool ready = pc_plan_parts(&self.parts, options, whole, self.out, error) &&
                           pc_folder_claim_for(&self.folder, self.out, &pc_qualification_record, error);
        exit_code = ready ? qualify(&self, error) : PC_EXIT_USAGE;
    }
    pc_folder_close(&self.folder);
    json_decref(self.record);
    pc_parts_free(&self.parts);
    pc_prepared_free(&self.prepared);
    return exit_code;
}

pc_exit pc_qualify_command(const pc_options *options, pc_error *error) {
    const char *out = pc_option_text(options, PC_OPTION_OUT, "primcheck-qualification");
    pc_retract(out, &pc_qualification_record, pc_is_given(options, PC_OPTION_RESUME),
               describe_blank(options));
    const pc_exit exit_code = qualify_into(options, out, error);
    if (exit_code > PC_EXIT_FAILED) {
        pc_explain_no_start(out, &pc_qualification_record, options->argv[0], exit_code, error->text);
    }
    return exit_code;
}
