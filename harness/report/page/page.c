#include "base/json.h"
#include "base/memory.h"
#include "report/page/parts.h"
#include "report/wording.h"
#include "triage/figure.h"

#include <stdlib.h>
#include <string.h>

/* The build makes this from reports/templates/report.html. */
extern const unsigned char pc_page_template[];

enum {
    ALERT_BYTES = 100000,
    COMMAND_BYTES = 8192
};

static const struct {
    const char *id;
    const char *title;
} sections[PC_FOUND_NOTHING] = {
    {"failures", "Failures"}, {"known", "Known issues"}, {"fixed", "Known issues that now pass"},
    {"notes", "Notes"},       {"skips", "Skips"},
};

void pc_put_between(FILE *stream, const char *opening, const char *text, size_t most, const char *closing) {
    fputs(opening, stream);
    pc_put_text(stream, text, most);
    fputs(closing, stream);
}

void pc_put_omitted(FILE *stream, size_t count, const char *things, const char *file) {
    if (count > 0) {
        fprintf(stream, "<p class=\"aside\">%s more %s are only in %s.</p>\n", pc_figure_of(count).text,
                things, file);
    }
}

void pc_put_command(const pc_page *page, const char *verb, const pc_result *result) {
    char *command = pc_rerun_command(page->rerun, verb, result);
    /* Part of a command is worse than none. */
    if (strlen(command) <= COMMAND_BYTES) {
        fprintf(page->stream, "<div class=\"command\"><button type=\"button\">Copy %s</button>", verb);
        pc_put_between(page->stream, "<code>", command, COMMAND_BYTES, "</code></div>\n");
    }
    free(command);
}

static void put_verdict(const pc_page *page) {
    FILE *stream = page->stream;
    const json_t *run = page->table->run;
    const json_t *devices = json_object_get(run, "devices");
    const char *verdict = pc_verdict_name(page->findings->verdict);
    fprintf(stream, "<header class=\"%s\"><p class=\"product\">primcheck</p><h1>%s</h1>\n<p>", verdict,
            verdict);
    if (json_array_size(devices) > 0) {
        pc_put_between(stream, "<b>", pc_json_text(run, "suite"), PC_SHORT_TEXT, "</b>");
        pc_put_between(stream, " on <b>", pc_json_text(run, "backend"), PC_SHORT_TEXT, "</b>: ");
        pc_put_text(stream, pc_json_text(json_array_get(devices, 0), "model"), PC_SHORT_TEXT);
        pc_put_between(stream, ", driver ", pc_json_text(json_array_get(devices, 0), "driver"), PC_SHORT_TEXT,
                       "");
        if (json_array_size(devices) > 1) {
            fprintf(stream, " (the first of %zu devices)", json_array_size(devices));
        }
        fputs(" &middot; ", stream);
    }
    pc_put_text(stream, pc_json_text(run, "started"), PC_SHORT_TEXT);
    fprintf(stream, " &middot; %.1f s</p>\n", json_number_value(json_object_get(run, "seconds")));
    const pc_sentence extent = pc_say_extent(run);
    if (extent.text[0] != '\0') {
        pc_put_between(stream, "<p class=\"sentence\">", extent.text, PC_LONG_TEXT, ".</p>\n");
    }
    if (strcmp(pc_json_text(run, "backend"), "sim") == 0) {
        fprintf(stream, "<p class=\"aside\">%s.</p>\n", pc_simulation_caveat);
    }
    fputs("<ul class=\"totals\">", stream);
    for (pc_status status = 0; status < PC_STATUS_COUNT; status++) {
        if (page->table->totals[status] > 0 || status == PC_PASS) {
            fprintf(stream, "<li class=\"%s\"><b>%s</b> %s</li>", pc_status_names[status],
                    pc_figure_of(page->table->totals[status]).text, pc_status_names[status]);
        }
    }
    fputs("</ul></header>\n", stream);
}

static void put_links(const pc_page *page) {
    fputs(page->table->count > 0 ? "<nav><a href=\"#grid\">Subjects and ops</a>" : "<nav>", page->stream);
    for (pc_finding kind = 0; kind < PC_COUNT(sections); kind++) {
        size_t count = 0;
        if (pc_groups_of_kind(&page->findings->groups, kind, &count) != NULL) {
            fprintf(page->stream, "<a href=\"#%s\">%s</a>", sections[kind].id, sections[kind].title);
        }
    }
    fputs("<a href=\"#environment\">Environment</a></nav>\n", page->stream);
}

static void put_problems(const pc_page *page) {
    const json_t *problems = page->findings->problems;
    if (json_array_size(problems) == 0) {
        return;
    }
    const long limit = ftell(page->stream) + ALERT_BYTES;
    fputs("<section id=\"problems\" class=\"alert\"><h2>Why this run is incomplete</h2>\n", page->stream);
    size_t i = 0;
    for (; i < json_array_size(problems) && ftell(page->stream) < limit; i++) {
        pc_put_between(page->stream, "<p>", json_string_value(json_array_get(problems, i)), PC_LONG_TEXT,
                       "</p>\n");
    }
    pc_put_omitted(page->stream, json_array_size(problems) - i, "problems", "run.json");
    fputs("</section>\n", page->stream);
}

static void put_dissent(const pc_page *page) {
    const pc_dissent *dissent = &page->findings->dissent;
    if (dissent->items == NULL) {
        return;
    }
    const long limit = ftell(page->stream) + ALERT_BYTES;
    fprintf(page->stream, "<section id=\"agreement\" class=\"%s\"><h2 class=\"sentence\">%s</h2>\n",
            dissent->count > 0 ? "alert" : "calm", pc_say_agreement(page->findings).text);
    size_t i = 0;
    for (; i < dissent->count && ftell(page->stream) < limit; i++) {
        pc_put_between(page->stream, "<p>", pc_say_dissenter(&dissent->items[i]).text, PC_LONG_TEXT,
                       ".</p>\n");
        const pc_result example = pc_result_of(page->table, dissent->items[i].example);
        pc_put_command(page, "run", &example);
    }
    pc_put_omitted(page->stream, dissent->count - i, "devices' failures", "results.jsonl");
    fputs("</section>\n", page->stream);
}

/* Copies the template up to a mark, and returns what follows that. */
static const char *put_up_to(FILE *file, const char *template, const char *mark) {
    const char *found = strstr(template, mark);
    fwrite(template, 1, (size_t)(found - template), file);
    return found + strlen(mark);
}

void pc_put_page(FILE *file, pc_findings *findings, const pc_rerun *rerun) {
    const pc_page page = {file, findings, &findings->table, rerun,
                          pc_allocate(findings->table.subject_count, sizeof(bool))};
    const char *rest = put_up_to(file, (const char *)pc_page_template, "@verdict@");
    fputs(pc_verdict_name(findings->verdict), file);
    rest = put_up_to(file, rest, "@body@");
    put_verdict(&page);
    put_links(&page);
    put_problems(&page);
    put_dissent(&page);
    pc_put_speeds(&page);
    pc_put_grid(&page);
    for (pc_finding kind = 0; kind < PC_FOUND_SKIP; kind++) {
        pc_put_groups(&page, kind, sections[kind].id, sections[kind].title);
    }
    pc_put_skips(&page);
    pc_put_environment(&page);
    fputs(rest, file);
    free(page.linked);
}
