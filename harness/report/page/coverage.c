/* The sections that say what each subject was checked on, and what was not covered. */
#include "report/common/coverage.h"

#include "base/json.h"
#include "report/page/parts.h"
#include "triage/analysis/environment.h"
#include "triage/analysis/figure.h"

#include <stdlib.h>

enum {
    GAP_BYTES = 40000,
    EXTENT_BYTES = 150000
};

void pc_put_not_covered(FILE *stream, const json_t *record, json_t *unchecked) {
    json_t *gaps = pc_say_not_covered(record);
    json_array_extend(gaps, unchecked);
    if (json_array_size(gaps) > 0) {
        const long limit = ftell(stream) + GAP_BYTES;
        fputs("<section id=\"gaps\"><h2>Not covered</h2><ul>\n", stream);
        size_t i = 0;
        for (; i < json_array_size(gaps) && ftell(stream) < limit; i++) {
            const char *gap = json_string_value(json_array_get(gaps, i));
            pc_put_between(stream, "<li>", gap != NULL ? gap : "", PC_LONG_TEXT, "</li>\n");
        }
        fputs("</ul>", stream);
        pc_put_omitted(stream, json_array_size(gaps) - i, "gaps", "run.json");
        fputs("</section>\n", stream);
    }
    json_decref(gaps);
}

static void put_words(FILE *stream, const json_t *extent, const char *list) {
    char *words = pc_member_text(extent, list);
    pc_put_between(stream, "<td>", words, PC_LONG_TEXT, "</td>");
    free(words);
}

void pc_put_checked_on(FILE *stream, const json_t *subjects, const char *file) {
    if (json_array_size(subjects) == 0) {
        return;
    }
    const long limit = ftell(stream) + EXTENT_BYTES;
    fputs(
        "<section id=\"checked-on\"><h2>What each subject was checked on</h2>\n<div class=\"scroll\"><table>"
        "<thead><tr><th>Subject</th><th class=\"number\">Largest n</th><th>Types</th><th>Patterns</th></tr>"
        "</thead><tbody>\n",
        stream);
    size_t s = 0;
    for (; s < json_array_size(subjects) && ftell(stream) < limit; s++) {
        const json_t *subject = json_array_get(subjects, s);
        const json_t *extent = json_object_get(subject, "checked_on");
        pc_put_between(stream, "<tr><td>", pc_json_text(subject, "name"), PC_SHORT_TEXT, "</td>");
        fprintf(stream, "<td class=\"number\">%s</td>",
                json_object_size(extent) > 0 ? pc_figure_of(pc_json_count(extent, "largest_n")).text
                                             : "nothing checked");
        put_words(stream, extent, "types");
        put_words(stream, extent, "patterns");
        fputs("</tr>\n", stream);
    }
    fputs("</tbody></table></div>\n", stream);
    pc_put_omitted(stream, json_array_size(subjects) - s, "subjects", file);
    fputs("</section>\n", stream);
}
