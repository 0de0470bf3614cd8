/* The source lines around a result's findings. */
#include "base/json.h"
#include "report/page/parts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_LINES = 128,
    LINE_BYTES = 300
};

typedef struct source_line {
    const char *file;
    uint64_t number;
    const char *text;
    bool named;   /* by a finding */
    size_t order; /* of its file */
} source_line;

typedef struct listing {
    source_line lines[MOST_LINES];
    size_t count;
} listing;

/* The lines around two findings may overlap. */
static void add_line(listing *self, source_line line) {
    line.order = self->count;
    for (source_line *other = self->lines; other < self->lines + self->count; other++) {
        if (strcmp(other->file, line.file) != 0) {
            continue;
        }
        line.order = other->order;
        if (other->number == line.number) {
            other->named |= line.named;
            return;
        }
    }
    if (self->count < MOST_LINES) {
        self->lines[self->count++] = line;
    }
}

static void add_place(listing *self, const json_t *source, const pc_place *place) {
    const json_t *lines = json_object_get(source, "lines");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const uint64_t number = pc_json_count(source, "first_line") + i;
        const char *text = json_string_value(json_array_get(lines, i));
        add_line(self, (source_line){pc_json_text(source, "file"), number, text != NULL ? text : "",
                                     .named = number == place->line});
    }
}

static int by_file(const void *left, const void *right) {
    const source_line *a = left;
    const source_line *b = right;
    return a->order != b->order ? (a->order < b->order ? -1 : 1)
                                : (a->number > b->number) - (a->number < b->number);
}

void pc_put_source(FILE *stream, const pc_result *result, const pc_symptom *symptom) {
    json_t *sources = json_array();
    listing self = {0};
    for (uint32_t i = 0; i < symptom->place_count; i++) {
        json_t *source = pc_source_at(result, &symptom->places[i]);
        add_place(&self, source, &symptom->places[i]);
        json_array_append_new(sources, source);
    }
    qsort(self.lines, self.count, sizeof *self.lines, by_file);
    for (const source_line *line = self.lines; line < self.lines + self.count; line++) {
        if (line == self.lines || line[-1].order != line->order) {
            pc_put_between(stream, "<figure class=\"source\"><figcaption>", line->file, PC_SHORT_TEXT,
                           "</figcaption><pre>");
        } else if (line[-1].number + 1 != line->number) {
            fputs("<span><small>&#8942;</small></span>", stream);
        }
        const char *element = line->named ? "mark" : "span";
        fprintf(stream, "<%s><small>%" PRIu64 "</small>", element, line->number);
        pc_put_line(stream, line->text, LINE_BYTES);
        fprintf(stream, "</%s>", element);
        if (line + 1 == self.lines + self.count || line[1].order != line->order) {
            fputs("</pre></figure>\n", stream);
        }
    }
    json_decref(sources);
}
