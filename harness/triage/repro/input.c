/* How a program comes by each input: as literals, from its recipe, or from a file. */
#include "triage/repro/facts.h"

#include "base/memory.h"
#include "base/text.h"
#include "ops/common/arithmetic.h"
#include "triage/repro/excerpt.h"
#include "triage/repro/spelling.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Up to here, literals are shorter than the definitions that would make them. */
enum {
    MOST_LITERALS = 512,
    LIST_WIDTH = 100
};

/* A list in braces, whose lines a template indents by eight. */
typedef struct list {
    FILE *stream;
    char *text;
    size_t size;
    size_t column;
} list;

static void open_list(list *self) {
    *self = (list){0};
    self->stream = open_memstream(&self->text, &self->size);
}

/* Takes the entry over. */
static void add_entry(list *self, char *entry) {
    const bool fits = self->column + strlen(entry) < LIST_WIDTH;
    fprintf(self->stream, "%s%s", self->column == 0 ? "" : fits ? " " : "\n        ", entry);
    self->column = (fits ? self->column : 0) + strlen(entry) + 1;
    free(entry);
}

static void close_list(list *self, json_t *facts, const char *name) {
    fclose(self->stream);
    pc_set_fact(facts, name, "%s", self->text);
    free(self->text);
}

/* `items` is NULL where the recipe makes them. */
static void add_literals(json_t *facts, const pc_shape *shape, const pc_array *array, const void *items) {
    list literals;
    open_list(&literals);
    for (uint64_t i = 0; i < array->length; i++) {
        const pc_bits item = items != NULL ? pc_get(items, array->type, i)
                                           : pc_source_item(&array->source, &shape->segments, i);
        const pc_item_text literal = pc_source_literal(array->type, item);
        add_entry(&literals, pc_type_is_float(array->type) ? pc_format("%s /* %s */,", literal.text,
                                                                       pc_print_item(array->type, item).text)
                                                           : pc_format("%s,", literal.text));
    }
    close_list(&literals, facts, "literal");
}

static void add_spans(json_t *facts, const pc_segments *segments, bool wanted) {
    list spans;
    open_list(&spans);
    for (const pc_span *span = segments->spans; wanted && span < segments->spans + segments->period; span++) {
        add_entry(&spans, pc_format("{%" PRIu64 ", %" PRIu64 "},", span->begin, span->end));
    }
    close_list(&spans, facts, "spans");
    json_object_set_new(facts, "shuffled", json_boolean(segments->shuffled));
}

static pc_item_text encoding_text(pc_encoding encoding) {
    pc_item_text printed;
    snprintf(printed.text, sizeof printed.text, "{%" PRIu32 ", %" PRIu32 ", %s}", encoding.width,
             encoding.exponent_width, encoding.is_signed ? "true" : "false");
    return printed;
}

static pc_item_text random_text(pc_random random) {
    pc_item_text printed;
    snprintf(printed.text, sizeof printed.text, "{%" PRIu64 "U, %.32s}", random.seed,
             pc_enumerator("pc_array_key", random.array).text);
    return printed;
}

static bool needs_segments(const pc_source *source) {
    return source->kind == PC_FROM_SEGMENT_POSITIONS || source->kind == PC_FROM_BEGINS ||
           source->kind == PC_FROM_ENDS;
}

static void add_recipe(json_t *facts, const pc_source *source) {
    const pc_pattern *pattern = &source->pattern;
    const pc_flags *flags = &source->flags;
    pc_set_fact(facts, "source", "%s", pc_enumerator("pc_source_kind", source->kind).text);
    pc_set_fact(facts, "encoding", "%s", encoding_text(source->encoding).text);
    pc_set_fact(facts, "pattern", "{%s, %s, %s, uint64_t(a.n), %" PRIu32 ", %" PRIu64 "}",
                pc_enumerator("pc_pattern_kind", pattern->kind).text, encoding_text(pattern->encoding).text,
                random_text(pattern->random).text, pattern->keybits, pattern->tile_items);
    pc_set_fact(facts, "flag_pattern", "{%s, %" PRIu64 ", %s, uint64_t(a.n)}",
                pc_enumerator("pc_flags_kind", flags->kind).text, flags->number,
                random_text(flags->random).text);
    pc_set_fact(facts, "indices", "%s", pc_enumerator("pc_indices_kind", source->indices).text);
    pc_set_fact(facts, "range", "{int64_t(%" PRIu64 "U), %" PRIu64 "U}", (uint64_t)source->range.lowest,
                source->range.below);
    json_object_set_new(facts, "has_range", json_boolean(source->range.below != 0));
    json_object_set_new(facts, "from_segments", json_boolean(needs_segments(source)));
}

/* `spliced` draws its patterns by number, so it needs those that no recipe names. */
static void add_excerpt(json_t *facts, const char *makers) {
    char *user = pc_format("%s", makers);
    const bool spliced = strstr(makers, pc_enumerator("pc_pattern_kind", PC_SPLICED).text) != NULL;
    for (uint32_t kind = 0; spliced && kind < PC_SPLICEABLE_COUNT; kind++) {
        char *longer = pc_format("%s %s", user, pc_enumerator("pc_pattern_kind", kind).text);
        free(user);
        user = longer;
    }
    char *excerpt = pc_excerpt(user);
    pc_set_fact(facts, "excerpt", "%s", excerpt);
    free(excerpt);
    free(user);
}

bool pc_add_input_facts(json_t *facts, const pc_shape *shape, pc_error *error) {
    const bool one_size = shape->from_file || !json_is_true(json_object_get(facts, "crowded"));
    bool from_npy = false;
    bool from_segments = false;
    pc_call inputs = {0};
    if (shape->from_file) {
        pc_make_inputs(shape, &inputs);
    }
    for (uint32_t a = 0; a < shape->input_count; a++) {
        const pc_array *array = &shape->arrays[a];
        json_t *own = json_array_get(json_object_get(facts, "arrays"), a);
        const bool obvious = array->source.kind == PC_FROM_POSITIONS && !shape->from_file;
        if (one_size && array->length <= MOST_LITERALS && !obvious) {
            pc_set_fact(own, "form", "literal");
            add_literals(own, shape, array, pc_array_in(&inputs, array));
        } else if (shape->from_file) {
            pc_set_fact(own, "form", "npy");
            from_npy = true;
        } else {
            pc_set_fact(own, "form", "recipe");
            add_recipe(own, &array->source);
            from_segments |= needs_segments(&array->source);
        }
    }
    pc_free_inputs(shape, &inputs);
    json_object_set_new(facts, "from_npy", json_boolean(from_npy));
    add_spans(facts, &shape->segments, from_segments);
    char *makers = pc_expand("@use input/makers", facts, error);
    if (makers == NULL) {
        return false;
    }
    pc_set_fact(facts, "makers", "%s", pc_trim(makers));
    add_excerpt(facts, makers);
    free(makers);
    return true;
}
