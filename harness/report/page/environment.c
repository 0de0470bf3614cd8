/* run.json, as tables. */
#include "triage/analysis/environment.h"
#include "base/memory.h"
#include "base/redact.h"
#include "report/page/parts.h"

#include <stdlib.h>

enum {
    LIST_BYTES = 200000,
    MOST_COLUMNS = 10
};

typedef struct column {
    const char *key;
    const char *title;
} column;

typedef struct list {
    column whole;
    bool open;
    column columns[MOST_COLUMNS]; /* end with a NULL key */
} list;

static const column facts[] = {
    {"label", "Label"},
    {"commit", "Commit"},
    {"command", "Command"},
    {"primcheck", "primcheck"},
    {"suite", "Suite"},
    {"backend", "Backend"},
    {"started", "Started"},
    {"budget_seconds", "Budget in seconds"},
    {"shard", "Shard"},
    {"strict", "Strict"},
    {"every_device", "Every device"},
};

static const list lists[] = {
    {{"devices", "Devices"},
     true,
     {{"index", "Index"},
      {"model", "Model"},
      {"architecture", "Architecture"},
      {"driver", "Driver"},
      {"runtime", "Runtime"},
      {"host", "Host"},
      {"uuid", "UUID"},
      {"pci", "PCI"}}},
    {{"subjects", "Subjects"},
     false,
     {{"name", "Name"}, {"library", "Library"}, {"version", "Version"}, {"module", "Module"}}},
    {{"modules", "Modules"}, true, {{"path", "Path"}, {"compiler", "Compiler"}, {"flags", "Flags"}}},
};

static void put_list(FILE *stream, const json_t *run, const list *self) {
    const json_t *entries = json_object_get(run, self->whole.key);
    const size_t count = json_array_size(entries);
    if (count == 0) {
        return;
    }
    const long limit = ftell(stream) + LIST_BYTES;
    fprintf(stream,
            "<details%s><summary>%s <small>%zu</small></summary><div class=\"scroll\"><table><thead><tr>",
            self->open ? " open" : "", self->whole.title, count);
    for (const column *at = self->columns; at->key != NULL; at++) {
        fprintf(stream, "<th>%s</th>", at->title);
    }
    fputs("</tr></thead><tbody>\n", stream);
    size_t shown = 0;
    for (; shown < count && ftell(stream) < limit; shown++) {
        fputs("<tr>", stream);
        for (const column *at = self->columns; at->key != NULL; at++) {
            char *text = pc_member_text(json_array_get(entries, shown), at->key);
            pc_put_between(stream, "<td>", text, PC_LONG_TEXT / 2, "</td>");
            free(text);
        }
        fputs("</tr>\n", stream);
    }
    fputs("</tbody></table></div>\n", stream);
    pc_put_omitted(stream, count - shown, self->whole.key, "run.json");
    fputs("</details>\n", stream);
}

void pc_put_environment(FILE *stream, const json_t *record) {
    json_t *run = pc_redact_record(record);
    char *command = pc_quote_words(json_object_get(run, "command"));
    json_object_set_new(run, "command", json_string(command));
    free(command);
    fputs("<section id=\"environment\"><h2>Environment</h2>\n<dl>", stream);
    for (size_t i = 0; i < PC_COUNT(facts); i++) {
        char *text = pc_member_text(run, facts[i].key);
        if (text[0] != '\0') {
            fprintf(stream, "<dt>%s</dt>", facts[i].title);
            pc_put_between(stream, "<dd>", text, PC_LONG_TEXT, "</dd>\n");
        }
        free(text);
    }
    fputs("</dl>\n", stream);
    for (size_t i = 0; i < PC_COUNT(lists); i++) {
        put_list(stream, run, &lists[i]);
    }
    fputs("</section>\n", stream);
    json_decref(run);
}
