/* A card for each of the largest groups, a line for each of the next, and the skips. */
#include "base/memory.h"
#include "report/common/entry.h"
#include "report/page/parts.h"
#include "result/line.h"
#include "triage/analysis/figure.h"

#include <stdlib.h>

static const long card_bytes[PC_FOUND_SKIP] = {1200000, 500000, 50000, 150000};
static const long line_bytes[PC_FOUND_NOTHING] = {400000, 100000, 50000, 50000, 150000};

enum {
    SUBJECTS_NAMED = 4,
    MOST_INDEXED = 20,
    MOST_LISTED = 32 /* suspects, or other subjects of a fault */
};

static const char *subject_of(const pc_page *page, const pc_row *row) {
    return pc_text_of(&page->table->names->subjects, row->subject);
}

/* The grid's links lead to a subject's first card. */
static void put_anchor(const pc_page *page, uint32_t subject) {
    if (!page->linked[subject]) {
        fprintf(page->stream, "<span id=\"subject-%u\"></span>", subject);
        page->linked[subject] = true;
    }
}

static void put_anchors(const pc_page *page, const pc_group *group) {
    for (size_t i = 0; i < (group->incident ? group->rows.count : 1); i++) {
        put_anchor(page, group->rows.items[i]->subject);
    }
    for (size_t i = 0; i < group->joined_count; i++) {
        put_anchor(page, group->joined[i].example->subject);
    }
}

static void put_output(const pc_page *page, const pc_result *result) {
    char *output = pc_shared_output(page->rerun, result);
    if (output[0] != '\0') {
        pc_put_between(page->stream,
                       "<p class=\"example\">The worker's last output:</p>\n<pre class=\"output\">", output,
                       PC_MOST_TEXT_BYTES, "</pre>\n");
    }
    free(output);
}

/* One symptom of a result, or all of them, with the source lines of that one. */
static pc_result put_instance(const pc_page *page, pc_instance instance, bool whole, const char *opening) {
    FILE *stream = page->stream;
    const pc_result result = pc_result_of(page->table, instance.row);
    char *device = pc_device_name(page->rerun, result.backend, result.device);
    fprintf(stream, "<p class=\"example\">%s", opening);
    pc_put_between(stream, " <code>", result.case_name, PC_LONG_TEXT, "</code>");
    pc_put_between(stream, " on ", device, PC_SHORT_TEXT, ":</p>\n");
    free(device);
    pc_result shared = result;
    char *detail = pc_shared_detail(page->rerun, &result);
    shared.detail = detail;
    const pc_symptom symptom = pc_symptom_at(&shared, instance.symptom);
    char *text =
        whole ? pc_format("%s", detail) : pc_format("%s: %.*s", symptom.check, symptom.length, symptom.text);
    pc_put_between(stream, "<pre>", text, 2 * (size_t)PC_MOST_TEXT_BYTES, "</pre>\n");
    pc_put_source(stream, &result, &symptom);
    free(text);
    free(detail);
    put_output(page, &result);
    return result;
}

static void put_example(const pc_page *page, const pc_group *group) {
    const pc_result example =
        put_instance(page, (pc_instance){group->example, group->symptom}, group->symptom == 0, "For example");
    pc_put_command(page, "run", &example);
    if (group->kind <= PC_FOUND_KNOWN && !pc_needs_launcher(page->rerun, &example)) {
        pc_put_command(page, "shrink", &example);
        pc_put_command(page, "repro", &example);
    }
    if (group->further_count == 0) {
        return;
    }
    fprintf(page->stream, "<details class=\"further\"><summary>It may also explain %u further %s</summary>\n",
            group->further_count, pc_by_number(group->further_count, "symptom", "symptoms"));
    for (uint32_t i = 0; i < group->further_count; i++) {
        const pc_result further = put_instance(page, group->further[i], false, "In");
        pc_put_command(page, "run", &further);
    }
    fputs("</details>\n", page->stream);
}

static void put_incident(const pc_page *page, const pc_group *group) {
    FILE *stream = page->stream;
    const pc_result first = pc_result_of(page->table, group->example);
    char *device = pc_device_name(page->rerun, first.backend, first.device);
    pc_put_between(stream, "<b>An incident on ", device, PC_SHORT_TEXT, "</b>");
    fprintf(stream, " <span class=\"count\">%s</span></summary>\n", pc_say_statuses(group->rows).text);
    char *detail = pc_shared_detail(page->rerun, &first);
    pc_put_between(stream, "<pre>", detail, PC_MOST_TEXT_BYTES, "</pre>\n");
    free(detail);
    free(device);
    put_output(page, &first);
    fprintf(stream, "<p>%s</p>\n<ul class=\"suspects\">", pc_suspects_heading);
    for (size_t i = 0; i < group->rows.count && i < MOST_LISTED; i++) {
        const pc_row *row = group->rows.items[i];
        pc_put_between(stream, "<li><b>", subject_of(page, row), PC_SHORT_TEXT, "</b>");
        pc_put_between(stream, " <code>", pc_text_of(&page->table->names->cases, row->case_number),
                       PC_SHORT_TEXT, "</code></li>\n");
    }
    fputs("</ul>\n", stream);
    pc_put_omitted(stream, group->rows.count > MOST_LISTED ? group->rows.count - MOST_LISTED : 0, "suspects",
                   "results.jsonl");
}

static void put_fault(const pc_page *page, const pc_group *group) {
    FILE *stream = page->stream;
    const char *description = group->description.text;
    pc_put_between(stream, "<b>", subject_of(page, group->example), PC_SHORT_TEXT, "</b>");
    if (group->joined_count > 0) {
        fprintf(stream, " and %zu more", group->joined_count);
    }
    pc_put_between(stream, " <span class=\"check\">", pc_say_checks(group, page->table).text, PC_SHORT_TEXT,
                   "</span>");
    fprintf(stream, " <span class=\"count\">%s</span>", pc_say_statuses(group->rows).text);
    pc_put_between(stream, "<span class=\"when\">", description != NULL ? description : "", PC_LONG_TEXT,
                   "</span>");
    pc_put_between(stream, "<span class=\"where\">", pc_say_places(group, page->table).text, PC_LONG_TEXT,
                   "</span></summary>\n");
    if (description != NULL) {
        pc_put_between(stream, "<p>", pc_say_counts(group).text, PC_LONG_TEXT, "</p>\n");
    }
    if (group->kind <= PC_FOUND_KNOWN) {
        fprintf(stream, "<p>%s</p>\n", pc_say_peers(group).text);
    }
    for (size_t i = 0; i < group->joined_count && i < MOST_LISTED; i++) {
        pc_put_between(stream, "<p class=\"joined\">", pc_say_joined(&group->joined[i], page->table).text,
                       PC_LONG_TEXT, "</p>\n");
    }
    pc_put_omitted(stream, group->joined_count > MOST_LISTED ? group->joined_count - MOST_LISTED : 0,
                   "subjects", "results.jsonl");
    put_example(page, group);
    if (description != NULL) {
        fputs("<div class=\"figures\">", stream);
        pc_put_size_plot(page, group);
        pc_put_maps(page, group);
        fputs("</div>\n", stream);
    }
}

static void put_card(const pc_page *page, const pc_group *group) {
    fprintf(page->stream, "<details class=\"group %s\" id=\"group-%td\"%s><summary>",
            pc_status_names[group->example->status], group - page->findings->groups.items,
            group->example->fails_run ? " open" : "");
    put_anchors(page, group);
    if (group->incident) {
        put_incident(page, group);
    } else {
        put_fault(page, group);
    }
    fputs("</details>\n", page->stream);
}

static void put_line(const pc_page *page, const pc_group *group) {
    FILE *stream = page->stream;
    const pc_names *names = page->table->names;
    pc_put_between(stream, "<tr><td>", group->incident ? "An incident" : subject_of(page, group->example),
                   PC_SHORT_TEXT, "</td>");
    pc_put_between(stream, "<td>", pc_say_checks(group, page->table).text, PC_SHORT_TEXT, "</td>");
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

void pc_put_index(const pc_page *page) {
    FILE *stream = page->stream;
    size_t count = 0;
    const pc_group *groups = pc_groups_of_kind(&page->findings->groups, PC_FOUND_FAILURE, &count);
    if (count < 2) {
        return;
    }
    fputs(
        "<section id=\"index\"><h2>What failed</h2>\n<div class=\"scroll\"><table><thead><tr><th>Subject</th>"
        "<th>Check</th><th class=\"number\">Results</th><th>When</th></tr></thead><tbody>\n",
        stream);
    for (size_t i = 0; i < count && i < MOST_INDEXED; i++) {
        const pc_group *group = &groups[i];
        fprintf(stream, "<tr><td><a href=\"#group-%td\">", group - page->findings->groups.items);
        pc_put_between(stream, "", group->incident ? "An incident" : subject_of(page, group->example),
                       PC_SHORT_TEXT, "</a>");
        if (group->joined_count > 0) {
            fprintf(stream, " and %zu more", group->joined_count);
        }
        pc_put_between(stream, "</td><td>", pc_say_checks(group, page->table).text, PC_SHORT_TEXT, "</td>");
        fprintf(stream, "<td class=\"number\">%s</td>", pc_say_statuses(group->rows).text);
        pc_put_between(stream, "<td>", group->description.text != NULL ? group->description.text : "",
                       PC_SHORT_TEXT, "</td></tr>\n");
    }
    fputs("</tbody></table></div>\n", stream);
    if (count > MOST_INDEXED) {
        fprintf(stream, "<p class=\"aside\">%s smaller groups follow these.</p>\n",
                pc_figure_of(count - MOST_INDEXED).text);
    }
    fputs("</section>\n", stream);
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
