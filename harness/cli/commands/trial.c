#include "cli/commands/trial.h"

#include "base/text.h"
#include "cli/setup/selection.h"
#include "report/common/wording.h"
#include "report/terminal.h"
#include "triage/known/trial.h"

#include <inttypes.h>

typedef struct tally {
    pc_rerun rerun;
    bool strict;
    pc_set shown; /* each subject, status and check of which a failure has been printed */
    uint64_t changes[PC_STATUS_COUNT][PC_STATUS_COUNT];
    uint64_t totals[PC_STATUS_COUNT];
    uint64_t unjudged;
    bool failed;
} tally;

static void take_result(const pc_result *stored, const pc_result *judged, const char *doubt, void *context) {
    tally *self = context;
    if (judged == NULL) {
        printf("cannot judge %s on %s:%" PRIu32 "  %s: %s\n", stored->subject, stored->backend,
               stored->device, stored->case_name, doubt);
        self->unjudged++;
        return;
    }
    self->changes[stored->status][judged->status]++;
    self->totals[judged->status]++;
    if (pc_fails_run(judged, self->strict)) {
        self->failed = true;
        if (pc_set_add(&self->shown,
                       pc_hash_text(judged->subject, pc_hash_text(judged->check, judged->status)))) {
            pc_print_result(stdout, &self->rerun, judged);
        }
    }
}

static void print_changes(const tally *self) {
    for (pc_status before = 0; before < PC_STATUS_COUNT; before++) {
        for (pc_status after = 0; after < PC_STATUS_COUNT; after++) {
            if (before != after && self->changes[before][after] > 0) {
                printf("%" PRIu64 " would go from %s to %s\n", self->changes[before][after],
                       pc_status_names[before], pc_status_names[after]);
            }
        }
    }
}

static size_t print_sentences(const json_t *sentences) {
    for (size_t i = 0; i < json_array_size(sentences); i++) {
        puts(json_string_value(json_array_get(sentences, i)));
    }
    return json_array_size(sentences);
}

/* A run that failed may have stopped early, or left gaps that did not count while it failed. */
static pc_exit conclude(const tally *self, const pc_findings *findings) {
    const bool broken = print_sentences(findings->problems) > 0 || findings->verdict == PC_EXIT_BROKEN;
    if (broken || self->failed) {
        return broken ? PC_EXIT_BROKEN : PC_EXIT_FAILED;
    }
    pc_error cause;
    if (!pc_is_finished(&findings->table, &cause)) {
        puts(cause.text);
        return PC_EXIT_BROKEN;
    }
    return print_sentences(findings->unchecked) > 0 || self->unjudged > 0 ? PC_EXIT_BROKEN : PC_EXIT_PASSED;
}

static pc_exit try_known(const pc_findings *findings, const pc_known *known, const char *program,
                         pc_error *error) {
    const pc_table *table = &findings->table;
    tally self = {.rerun = pc_rerun_from(program, table->run, &table->recorded_devices),
                  .strict = json_is_true(json_object_get(table->run, "strict"))};
    const bool read = pc_try_known(table, known, take_result, &self, error);
    pc_set_free(&self.shown);
    if (!read) {
        return PC_EXIT_USAGE;
    }
    printf("\nWith these known issues in place of the run's own; nothing in %s was changed:\n",
           table->folder);
    print_changes(&self);
    const pc_exit verdict = conclude(&self, findings);
    pc_print_verdict(stdout, verdict);
    const char *joint = "";
    for (pc_status status = 0; status < PC_STATUS_COUNT; status++) {
        if (self.totals[status] > 0) {
            printf("%s%" PRIu64 " %s", joint, self.totals[status], pc_status_names[status]);
            joint = ", ";
        }
    }
    if (self.unjudged > 0) {
        printf("%s%" PRIu64 " that only a new run can judge", joint, self.unjudged);
    }
    putchar('\n');
    return verdict;
}

bool pc_read_one_run(pc_findings *findings, const char *folder, pc_error *error) {
    if (pc_has_record(folder, &pc_qualification_record)) {
        *findings = (pc_findings){0};
        return PC_FAIL(error, "%s is a qualification; give one of its runs, such as %s/smoke", folder,
                       folder);
    }
    return pc_findings_read(findings, folder, error);
}

pc_exit pc_try_known_files(const pc_options *options, const char *folder, pc_error *error) {
    pc_known known = {0};
    pc_findings findings = {0};
    pc_exit exit_code = PC_EXIT_USAGE;
    if (pc_select_known(options, &known, error) && pc_read_one_run(&findings, folder, error)) {
        exit_code = try_known(&findings, &known, options->argv[0], error);
    }
    pc_findings_free(&findings);
    pc_known_free(&known);
    return exit_code;
}
