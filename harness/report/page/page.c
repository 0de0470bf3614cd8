/* Puts the sections of a run's page in order. */
#include "base/json.h"
#include "base/memory.h"
#include "report/common/wording.h"
#include "report/page/parts.h"
#include "triage/analysis/extent.h"

#include <stdlib.h>

static const struct {
    const char *id;
    const char *title;
} sections[PC_FOUND_NOTHING] = {
    {"failures", "Failures"}, {"known", "Known issues"}, {"fixed", "Known issues that now pass"},
    {"notes", "Notes"},       {"skips", "Skips"},
};

static void put_links(const pc_page *page) {
    fputs(page->table->count > 0 ? "<nav><a href=\"#grid\">Subjects and ops</a>" : "<nav>", page->stream);
    for (pc_group_kind kind = 0; kind < PC_COUNT(sections); kind++) {
        size_t count = 0;
        if (pc_groups_of_kind(&page->findings->groups, kind, &count) != NULL) {
            fprintf(page->stream, "<a href=\"#%s\">%s</a>", sections[kind].id, sections[kind].title);
        }
    }
    fputs(page->table->subject_count > 0 ? "<a href=\"#checked-on\">What was checked</a>" : "", page->stream);
    fputs("<a href=\"#environment\">Environment</a></nav>\n", page->stream);
}

static void put_outliers(const pc_page *page) {
    const pc_outliers *outliers = &page->findings->outliers;
    if (outliers->items == NULL) {
        return;
    }
    const long limit = ftell(page->stream) + PC_ALERT_BYTES;
    fprintf(page->stream, "<section id=\"agreement\" class=\"%s\"><h2 class=\"sentence\">%s</h2>\n",
            outliers->count > 0 ? "alert" : "calm", pc_say_agreement(page->findings).text);
    size_t i = 0;
    for (; i < outliers->count && ftell(page->stream) < limit; i++) {
        pc_put_between(page->stream, "<p>", pc_say_outlier(&outliers->items[i]).text, PC_LONG_TEXT,
                       ".</p>\n");
        const pc_result example = pc_result_of(page->table, outliers->items[i].example);
        pc_put_command(page, "run", &example);
    }
    pc_put_omitted(page->stream, outliers->count - i, "devices' failures", "results.jsonl");
    fputs("</section>\n", page->stream);
}

static void put_extents(const pc_page *page) {
    const pc_table *table = page->table;
    uint32_t *numbers = pc_subjects_by_name(table);
    json_t *subjects = json_array();
    for (size_t i = 0; i < table->subject_count; i++) {
        json_t *extent = json_object();
        pc_widen_extent(extent, table, table->by_subject[numbers[i]]);
        json_array_append_new(subjects,
                              json_pack("{s:o, s:o}", "name",
                                        pc_json_printable(pc_text_of(&table->names->subjects, numbers[i])),
                                        "checked_on", extent));
    }
    pc_put_checked_on(page->stream, subjects, "results.jsonl");
    json_decref(subjects);
    free(numbers);
}

void pc_put_page(FILE *file, pc_findings *findings, const pc_rerun *rerun) {
    const pc_page page = {file, findings, &findings->table, rerun,
                          pc_allocate(findings->table.subject_count, sizeof(bool))};
    const json_t *run = findings->table.run;
    const char *rest = pc_begin_page(file, findings->verdict);
    pc_put_heading(file, run, pc_json_text(run, "suite"), findings->table.totals);
    put_links(&page);
    pc_put_problems(file, findings->problems, "run.json");
    pc_put_not_covered(file, run, findings->unchecked);
    put_outliers(&page);
    pc_put_speeds(&page);
    pc_put_index(&page);
    pc_put_grid(&page);
    for (pc_group_kind kind = 0; kind < PC_FOUND_SKIP; kind++) {
        pc_put_groups(&page, kind, sections[kind].id, sections[kind].title);
    }
    pc_put_skips(&page);
    put_extents(&page);
    pc_put_environment(file, run);
    fputs(rest, file);
    free(page.linked);
}
