#include "report/changes.h"

#include "base/memory.h"
#include "report/common/entry.h"
#include "report/summary.h"
#include "triage/analysis/environment.h"
#include "triage/analysis/figure.h"

#include <stdlib.h>
#include <string.h>

enum {
    GROUPS_SHOWN = 40, /* of each kind */
    SUBJECTS_NAMED = 4
};

static const char *const headings[PC_CHANGE_NOTED + 1] = {
    [PC_CHANGE_BROKE] = "new failures, which passed before",
    [PC_CHANGE_FIRST_TRY] = "new failures, on input that was not checked before",
    [PC_CHANGE_OTHER_KIND] = "new failures, which failed in another way before",
    [PC_CHANGE_NO_LONGER_KNOWN] = "new failures, which were known issues before",
    [PC_CHANGE_LOST] = "lost, with what they were before",
    [PC_CHANGE_SKIPPED] = "newly skipped",
    [PC_CHANGE_FIXED] = "fixed, with what they were before",
    [PC_CHANGE_INPUT] = "input file changed, so not compared",
    [PC_CHANGE_OUTPUT] = "output changed within the contract",
    [PC_CHANGE_NOTED] = "passing with a new note",
};

static void print_environment(FILE *stream, const pc_comparison *self) {
    json_t *changes = pc_environment_changes(self->old.run, self->new.run);
    fputs(json_object_size(changes) > 0 ? "environment:\n" : "environment: no change\n", stream);
    for (void *at = json_object_iter(changes); at != NULL; at = json_object_iter_next(changes, at)) {
        const json_t *subjects = json_object_iter_value(at);
        const size_t count = json_array_size(subjects);
        fprintf(stream, "  %s", json_object_iter_key(at));
        for (size_t i = 0; i < count && i < SUBJECTS_NAMED; i++) {
            fprintf(stream, "%s%s", i == 0 ? ", for " : ", ", json_string_value(json_array_get(subjects, i)));
        }
        if (count > SUBJECTS_NAMED) {
            fprintf(stream, " and %zu more", count - SUBJECTS_NAMED);
        }
        fputc('\n', stream);
    }
    if (self->pooled) {
        fputs("  models of device that only one run has are matched with each other\n", stream);
    }
    json_decref(changes);
}

static void print_group(FILE *stream, pc_table *table, const pc_group *group, const pc_rerun *rerun) {
    const pc_description *description = &group->description;
    pc_print_heading(stream, table, group);
    if (group->kind <= PC_CHANGE_NO_LONGER_KNOWN) {
        pc_write_evidence(stream, "      ", table, group, "");
    } else if (description->text != NULL && description->passing_within > 0) {
        fprintf(stream, "      these are %s of %s%s cases\n", pc_figure_of(description->cases).text,
                pc_figure_of(description->cases + description->passing_within).text,
                description->has_conditions ? " such" : "");
    }
    const pc_result example = pc_result_of(table, group->example);
    char *device = pc_device_name(rerun, example.backend, example.device);
    const char *text = pc_symptom_at(&example, group->symptom).text;
    fprintf(stream, "      such as %s on %s%s%.*s\n", example.case_name, device, text[0] != '\0' ? ": " : "",
            (int)strcspn(text, "\n"), text);
    free(device);
    if (group->kind <= PC_CHANGE_NO_LONGER_KNOWN) {
        pc_print_command(stream, rerun, "run", &example);
    }
}

static void print_kind(FILE *stream, pc_comparison *self, pc_change kind, const char *program,
                       uint64_t *work) {
    size_t count = 0;
    pc_group *groups = pc_groups_of_kind(&self->groups, kind, &count);
    pc_table *table = pc_table_for(self, kind);
    const pc_rerun rerun = pc_rerun_from(program, table->run, &table->recorded_devices);
    if (count > 0) {
        fprintf(stream, "\n%s: %s\n", headings[kind], pc_figure_of(self->counts[kind]).text);
    }
    for (size_t i = 0; i < count && i < GROUPS_SHOWN; i++) {
        pc_describe_group(&groups[i], table, work);
        print_group(stream, table, &groups[i], &rerun);
    }
    if (count > GROUPS_SHOWN) {
        fprintf(stream, "  and %s more groups\n", pc_figure_of(count - GROUPS_SHOWN).text);
    }
}

void pc_print_change_totals(FILE *stream, const pc_comparison *self, pc_exit verdict, bool slower) {
    static const struct {
        pc_change first;
        pc_change last;
        const char *words;
    } parts[] = {
        {PC_CHANGE_BROKE, PC_CHANGE_NO_LONGER_KNOWN, "newly failing"},
        {PC_CHANGE_LOST, PC_CHANGE_LOST, "lost"},
        {PC_CHANGE_SKIPPED, PC_CHANGE_SKIPPED, "newly skipped"},
        {PC_CHANGE_FIXED, PC_CHANGE_FIXED, "fixed"},
        {PC_CHANGE_INPUT, PC_CHANGE_INPUT, "with another input"},
        {PC_CHANGE_OUTPUT, PC_CHANGE_OUTPUT, "with another output"},
        {PC_CHANGE_NOTED, PC_CHANGE_NOTED, "with a new note"},
        {PC_CHANGE_ADDED, PC_CHANGE_ADDED, "added"},
        {PC_CHANGE_UNSAMPLED, PC_CHANGE_UNSAMPLED, "outside the new sample"},
        {PC_CHANGE_STILL_FAILS, PC_CHANGE_STILL_FAILS, "failing as before"},
    };
    fputc('\n', stream);
    pc_print_verdict(stream, verdict);
    fputs(slower ? "some slower or untimed, " : "", stream);
    const bool only_as_a_whole = self->counts[PC_CHANGE_LOST] == 0 && json_array_size(self->losses) > 0;
    fputs(only_as_a_whole ? "lost coverage, " : "", stream);
    for (size_t i = 0; i < PC_COUNT(parts); i++) {
        const size_t count = pc_count_changes(self, parts[i].first, parts[i].last);
        if (count > 0) {
            fprintf(stream, "%zu %s, ", count, parts[i].words);
        }
    }
    fprintf(stream, "%zu passing as before\n", self->counts[PC_CHANGE_STILL_PASSES]);
}

void pc_print_changes(FILE *stream, pc_comparison *comparison, const char *program) {
    print_environment(stream, comparison);
    const pc_table *const tables[] = {&comparison->old, &comparison->new};
    for (size_t i = 0; i < PC_COUNT(tables); i++) {
        const pc_sentence extent = pc_say_extent(tables[i]->run);
        if (extent.text[0] != '\0') {
            fprintf(stream, "%s: %s\n", tables[i]->folder, extent.text);
        }
    }
    pc_print_lines(stream, "lost coverage", comparison->losses);
    uint64_t work = 0;
    for (pc_change kind = 0; kind <= PC_CHANGE_NOTED; kind++) {
        print_kind(stream, comparison, kind, program, &work);
    }
}
