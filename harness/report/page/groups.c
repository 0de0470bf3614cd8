/* A card for each of the largest groups, a line for each of the next, and the skips. */
#include "report/common/wording.h"
#include "report/page/parts.h"
#include "result/line.h"
#include "triage/analysis/figure.h"

#include <stdlib.h>

static const long card_bytes[PC_FOUND_SKIP] = {1200000, 500000, 50000, 150000};
static const long line_bytes[PC_FOUND_NOTHING] = {400000, 100000, 50000, 50000, 150000};

enum {
    SUBJECTS_NAMED = 4
};

static const char *subject_of(const pc_page *page, const pc_row *row) {
    return pc_text_of(&page->table->names->subjects, row->subject);
}

static pc_result put_result(const pc_page *page, const pc_row *row, const char *opening) {
    FILE *stream = page->stream;
    const pc_result result = pc_result_of(page->table, row);
    char *device = pc_device_name(page->rerun, result.backend, result.device);
    fprintf(stream, "<p class=\"example\">%s", opening);
    pc_put_between(stream, " <code>", result.case_name, PC_LONG_TEXT, "</code>");
    pc_put_between(stream, " on ", device, PC_SHORT_TEXT, ":</p>\n");
    free(device);
    char *detail = pc_shared_detail(page->rerun, &result);
    pc_put_between(stream, "<pre>", detail, 2 * (size_t)PC_MOST_TEXT_BYTES, "</pre>\n");
    free(detail);
    pc_put_command(page, "run", &result);
    return result;
}

static void put_example(const pc_page *page, const pc_group *group) {
    const pc_result example = put_result(page, group->example, "For example");
    if (group->kind <= PC_FOUND_KNOWN && !pc_needs_launcher(page->rerun, &example)) {
        pc_put_command(page, "shrink", &example);
        pc_put_command(page, "repro", &example);
    }
    for (size_t i = 0; i < group->further.count; i++) {
        put_result(page, group->further.items[i], "There are further findings in");
    }
}

static void put_card(const pc_page *page, const pc_group *group) {
    FILE *stream = page->stream;
    const pc_row *example = group->example;
    const char *description = group->description.text;
    fprintf(stream, "<details class=\"group %s\"%s", pc_status_names[example->status],
            example->fails_run ? " open" : "");
    if (!page->linked[example->subject]) {
        fprintf(stream, " id=\"subject-%u\"", example->subject);
        page->linked[example->subject] = true;
    }
    pc_put_between(stream, "><summary><b>", subject_of(page, example), PC_SHORT_TEXT, "</b>");
    pc_put_between(stream, " <span class=\"check\">", pc_text_of(&page->table->names->words, example->check),
                   PC_SHORT_TEXT, "</span>");
    fprintf(stream, " <span class=\"count\">%s</span>", pc_say_statuses(group->rows).text);
    pc_put_between(stream, "<span class=\"when\">", description != NULL ? description : "", PC_LONG_TEXT,
                   "</span></summary>\n");
    if (description != NULL) {
        pc_put_between(stream, "<p>", pc_say_counts(group).text, PC_LONG_TEXT, "</p>\n");
    }
    if (group->kind <= PC_FOUND_KNOWN) {
        pc_put_between(stream, "<p class=\"sentence\">", pc_say_peers(group, page->table).text, PC_LONG_TEXT,
                       ".</p>\n");
    }
    if (description != NULL) {
        fputs("<div class=\"figures\">", stream);
        pc_put_size_plot(page, group);
        pc_put_maps(page, group);
        fputs("</div>\n", stream);
    }
    put_example(page, group);
    fputs("</details>\n", stream);
}

static void put_line(const pc_page *page, const pc_group *group) {
    FILE *stream = page->stream;
    const pc_names *names = page->table->names;
    pc_put_between(stream, "<tr><td>", subject_of(page, group->example), PC_SHORT_TEXT, "</td>");
    pc_put_between(stream, "<td>", pc_text_of(&names->words, group->example->check), PC_SHORT_TEXT, "</td>");
    fprintf(stream, "<td class=\"number\">%s</td>", pc_say_statuses(group->rows).text);
    pc_put_between(stream, "<td>", group->description.text != NULL ? group->description.text : "",
                   PC_SHORT_TEXT, "</td>");
    pc_put_between(stream, "<td><code>", pc_text_of(&names->cases, group->example->case_number),
                   PC_SHORT_TEXT, "</code></td></tr>\n");
}

static void put_subjects(const pc_page *page, pc_rows rows) {
    pc_dictionary seen = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const uint32_t count = seen.count;
        if (pc_number_of(&seen, &rows.items[i]->subject, sizeof(uint32_t)) == count &&
            count < SUBJECTS_NAMED) {
            pc_put_between(page->stream, count > 0 ? ", " : "", subject_of(page, rows.items[i]),
                           PC_SHORT_TEXT, "");
        }
    }
    if (seen.count > SUBJECTS_NAMED) {
        fprintf(page->stream, " and %s more", pc_figure_of(seen.count - SUBJECTS_NAMED).text);
    }
    pc_dictionary_free(&seen);
}

static void put_skip(const pc_page *page, const pc_group *group) {
    FILE *stream = page->stream;
    const pc_result example = pc_result_of(page->table, group->example);
    fprintf(stream, "<tr%s><td class=\"number\">%s</td>",
            group->example->fails_run ? " class=\"failing\"" : "", pc_figure_of(group->rows.count).text);
    pc_put_between(stream, "<td>", example.detail, 2 * (size_t)PC_SHORT_TEXT, "</td><td>");
    put_subjects(page, group->rows);
    pc_put_between(stream, "</td><td><code>", example.case_name, PC_SHORT_TEXT, "</code></td></tr>\n");
}

/* A table of these groups, as far as there is room. */
static void put_lines(const pc_page *page, const pc_group *groups, size_t count, const char *heads,
                      void (*put)(const pc_page *page, const pc_group *group)) {
    const long limit = ftell(page->stream) + line_bytes[groups->kind];
    fprintf(page->stream, "<div class=\"scroll\"><table><thead><tr>%s</tr></thead><tbody>\n", heads);
    size_t shown = 0;
    for (; shown < count && ftell(page->stream) < limit; shown++) {
        put(page, &groups[shown]);
    }
    fputs("</tbody></table></div>\n", page->stream);
    pc_put_omitted(page->stream, count - shown, groups->kind == PC_FOUND_SKIP ? "reasons" : "groups",
                   "results.jsonl");
}

void pc_put_groups(const pc_page *page, pc_group_kind kind, const char *id, const char *title) {
    size_t count = 0;
    const pc_group *groups = pc_groups_of_kind(&page->findings->groups, kind, &count);
    if (count == 0) {
        return;
    }
    const long limit = ftell(page->stream) + card_bytes[kind];
    fprintf(page->stream, "<section id=\"%s\"><h2>%s <small>%s %s</small></h2>\n", id, title,
            pc_figure_of(count).text, count == 1 ? "group" : "groups");
    const pc_sentence distinct =
        kind == PC_FOUND_FAILURE ? pc_say_distinct(page->findings) : (pc_sentence){""};
    if (distinct.text[0] != '\0') {
        pc_put_between(page->stream, "<p class=\"sentence\">", distinct.text, PC_LONG_TEXT, "</p>\n");
    }
    size_t shown = 0;
    for (; shown < count && ftell(page->stream) < limit; shown++) {
        put_card(page, &groups[shown]);
    }
    if (shown < count) {
        fputs("<h3>Smaller groups</h3>\n", page->stream);
        put_lines(
            page, groups + shown, count - shown,
            "<th>Subject</th><th>Check</th><th class=\"number\">Results</th><th>When</th><th>Example</th>",
            put_line);
    }
    fputs("</section>\n", page->stream);
}

void pc_put_skips(const pc_page *page) {
    size_t count = 0;
    const pc_group *groups = pc_groups_of_kind(&page->findings->groups, PC_FOUND_SKIP, &count);
    if (count > 0) {
        fputs("<section id=\"skips\"><h2>Skips <small>not checked, by reason</small></h2>\n", page->stream);
        put_lines(page, groups, count,
                  "<th class=\"number\">Results</th><th>Reason</th><th>Subjects</th>"
                  "<th>Example</th>",
                  put_skip);
        fputs("</section>\n", page->stream);
    }
}
