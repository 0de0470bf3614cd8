/* The frame of a page, and the small pieces of markup that its sections share. A run's page and a
 * qualification's both use them. */
#include "base/json.h"
#include "report/common/wording.h"
#include "report/page/parts.h"
#include "result/backends.h"
#include "triage/analysis/figure.h"

#include <stdlib.h>
#include <string.h>

enum {
    COMMAND_BYTES = 8192
};

/* The build makes this from reports/templates/report.html. */
extern const unsigned char pc_page_template[];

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

/* Copies the template up to a mark, and returns what follows that. */
static const char *put_up_to(FILE *file, const char *template, const char *mark) {
    const char *found = strstr(template, mark);
    fwrite(template, 1, (size_t)(found - template), file);
    return found + strlen(mark);
}

const char *pc_begin_page(FILE *stream, pc_exit verdict) {
    const char *name = pc_verdict_name(verdict);
    const char *rest = put_up_to(stream, (const char *)pc_page_template, "@verdict@");
    fputs(name, stream);
    rest = put_up_to(stream, rest, "@body@");
    fprintf(stream, "<header class=\"%s\"><p class=\"product\">primcheck</p><h1>%s</h1>\n", name, name);
    return rest;
}

void pc_put_heading(FILE *stream, const json_t *run, const char *title, const uint64_t *totals) {
    const json_t *devices = json_object_get(run, "devices");
    const pc_sentence label = pc_say_label(run);
    if (label.text[0] != '\0') {
        pc_put_between(stream, "<p class=\"label\">", label.text, PC_LONG_TEXT, "</p>\n");
    }
    fputs("<p>", stream);
    if (json_array_size(devices) > 0) {
        const pc_device_record first = pc_device_from_json(json_array_get(devices, 0));
        pc_put_between(stream, "<b>", title, PC_SHORT_TEXT, "</b>");
        pc_put_between(stream, " on <b>", pc_json_text(run, "backend"), PC_SHORT_TEXT, "</b>: ");
        pc_put_text(stream, first.model, PC_SHORT_TEXT);
        if (strcmp(first.driver, "none") != 0) {
            pc_put_between(stream, ", driver ", first.driver, PC_SHORT_TEXT, "");
        }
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
    if (pc_capabilities_of(pc_json_text(run, "backend"))->simulated) {
        fprintf(stream, "<p class=\"aside\">%s.</p>\n", pc_simulation_caveat);
    }
    fputs("<ul class=\"totals\">", stream);
    for (pc_status status = 0; status < PC_STATUS_COUNT; status++) {
        if (totals[status] > 0 || status == PC_PASS) {
            fprintf(stream, "<li class=\"%s\"><b>%s</b> %s</li>", pc_status_names[status],
                    pc_figure_of(totals[status]).text, pc_status_names[status]);
        }
    }
    fputs("</ul></header>\n", stream);
}

void pc_put_problems(FILE *stream, const json_t *problems, const char *file) {
    if (json_array_size(problems) == 0) {
        return;
    }
    const long limit = ftell(stream) + PC_ALERT_BYTES;
    fputs("<section id=\"problems\" class=\"alert\"><h2>Why this run is incomplete</h2>\n", stream);
    size_t i = 0;
    for (; i < json_array_size(problems) && ftell(stream) < limit; i++) {
        pc_put_between(stream, "<p>", json_string_value(json_array_get(problems, i)), PC_LONG_TEXT, "</p>\n");
    }
    pc_put_omitted(stream, json_array_size(problems) - i, "problems", file);
    fputs("</section>\n", stream);
}
