/* The table of subjects by ops. */
#include "report/page/parts.h"
#include "triage/analysis/figure.h"

#include <stdlib.h>

enum {
    MOST_OPS = 32, /* the last column takes any more */
    GRID_BYTES = 300000
};

/* In the order in which they give a cell its colour. */
typedef enum standing {
    FAILING,
    KNOWN,
    PASSING,
    SKIPPED,
    STANDING_COUNT
} standing;

static const char *const words[STANDING_COUNT] = {"fail", "known", "pass", "skip"};

static void put_cell(FILE *stream, const size_t *counts, uint32_t subject) {
    standing first = 0;
    while (first < STANDING_COUNT && counts[first] == 0) {
        first++;
    }
    if (first == STANDING_COUNT) {
        fputs("<td></td>", stream);
        return;
    }
    fprintf(stream, "<td class=\"%s\">", words[first]);
    if (first < PASSING) {
        fprintf(stream, "<a href=\"#subject-%u\">", subject);
    }
    fprintf(stream, "%s %s%s", pc_figure_of(counts[first]).text, words[first], first < PASSING ? "</a>" : "");
    for (standing next = first + 1; next < STANDING_COUNT; next++) {
        if (counts[next] > 0) {
            fprintf(stream, "<small>%s %s</small>", pc_figure_of(counts[next]).text, words[next]);
        }
    }
    fputs("</td>", stream);
}

static void put_row(const pc_page *page, uint32_t subject, uint32_t columns) {
    size_t counts[MOST_OPS][STANDING_COUNT] = {0};
    const pc_rows rows = page->table->by_subject[subject];
    for (size_t i = 0; i < rows.count; i++) {
        const pc_row *row = rows.items[i];
        const uint32_t op = (uint32_t)pc_traits_of(page->table, row)->codes[PC_TRAIT_OP] - PC_FIRST_CODE;
        counts[op < MOST_OPS ? op : MOST_OPS - 1][row->fails_run            ? FAILING
                                                  : row->status == PC_KNOWN ? KNOWN
                                                  : pc_row_passed(row)      ? PASSING
                                                                            : SKIPPED]++;
    }
    pc_put_between(page->stream, "<tr><th scope=\"row\">", pc_text_of(&page->table->names->subjects, subject),
                   PC_SHORT_TEXT, "</th>");
    for (uint32_t op = 0; op < columns; op++) {
        put_cell(page->stream, counts[op], subject);
    }
    fputs("</tr>\n", page->stream);
}

static bool has_failure(pc_rows rows) {
    size_t i = 0;
    while (i < rows.count && !rows.items[i]->fails_run) {
        i++;
    }
    return i < rows.count;
}

void pc_put_grid(const pc_page *page) {
    const pc_table *table = page->table;
    FILE *stream = page->stream;
    if (table->count == 0) {
        return;
    }
    const long limit = ftell(stream) + GRID_BYTES;
    const pc_dictionary *ops = &table->names->vocabulary.values[PC_TRAIT_OP];
    const uint32_t columns = ops->count < MOST_OPS ? ops->count : MOST_OPS;
    fputs("<section id=\"grid\"><h2>Subjects and ops</h2>\n<div class=\"scroll\"><table "
          "class=\"grid\"><thead><tr><td></td>",
          stream);
    for (uint32_t op = 0; op < columns; op++) {
        pc_put_between(stream, "<th scope=\"col\">",
                       op + 1 == MOST_OPS && ops->count > MOST_OPS ? "others" : pc_text_of(ops, op),
                       PC_SHORT_TEXT, "</th>");
    }
    fputs("</tr></thead><tbody>\n", stream);
    uint32_t *subjects = pc_subjects_by_name(table);
    size_t shown = 0;
    /* Those that fail come first. */
    for (uint32_t round = 0; round < 2; round++) {
        for (size_t i = 0; i < table->subject_count && ftell(stream) < limit; i++) {
            if (has_failure(table->by_subject[subjects[i]]) == (round == 0)) {
                put_row(page, subjects[i], columns);
                shown++;
            }
        }
    }
    free(subjects);
    fputs("</tbody></table></div>\n", stream);
    pc_put_omitted(stream, table->subject_count - shown, "subjects", "results.jsonl");
    fputs("</section>\n", stream);
}
