/* Builds the document from libyaml's events. Its own loader has no limits, and takes time that grows with the
 * square of the depth, and of the number of anchors. */
#include "base/yaml_load.h"

#include "base/dictionary.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_MIB = 128,
    MOST_ITEMS = 5000000,
    LONGEST_VALUE = 65536,
    DEEPEST = 64,
    MOST_DIRECTIVES = 100
};

/* What a node would take with its aliases written out. */
typedef struct extent {
    uint64_t items;
    uint64_t bytes;
} extent;

typedef struct anchor {
    int node; /* 0 until the node has ended */
    extent size;
} anchor;

typedef struct loader {
    pc_yaml *yaml;
    pc_contents contents;
    size_t offset;
    yaml_parser_t parser;
    yaml_event_t event; /* the current one */
    pc_dictionary names;
    anchor *anchors; /* by their names' numbers */
    extent total;
} loader;

static bool fail_at(const loader *self, yaml_mark_t mark) {
    return PC_FAIL_IN(self->yaml->error, "%s:%zu:%zu", self->yaml->path, mark.line + 1, mark.column + 1);
}

/* Sets an error at the current event, and is false. */
#define REFUSE(self, ...)                                                                                    \
    (pc_set_error((self)->yaml->error, __VA_ARGS__), fail_at(self, (self)->event.start_mark))

/* libyaml's messages say what it expected. These say what the author most likely typed. */
static const struct {
    const char *words; /* in libyaml's message */
    const char *hint;
} hints[] = {
    {"an alias", "a pattern that starts with * needs quotes"},
    {"a tag", "a pattern that starts with ! needs quotes"},
    {"the next token", "a tab cannot indent, and a value that starts with @, % or ` needs quotes"},
    {"escape", "a backslash stands for itself only outside double quotes"},
    {"mapping values", "check the indentation; text with ': ' in it needs quotes"},
    {"expected ':'", "a key's colon needs a plain space after it"},
};

/* The parser gives only an offset for bytes that it cannot decode. */
static bool fail_with_encoding(const loader *self) {
    size_t line = 1;
    for (size_t i = 0; i < self->parser.problem_offset && i < self->contents.bytes; i++) {
        line += self->contents.text[i] == '\n';
    }
    return PC_FAIL(self->yaml->error,
                   "%s:%zu: %s; expected a text file in UTF-8, or in UTF-16 with a byte-order mark",
                   self->yaml->path, line, self->parser.problem);
}

static bool fail_with_syntax(const loader *self) {
    const yaml_parser_t *parser = &self->parser;
    pc_error *error = self->yaml->error;
    pc_set_error(error, "%s", parser->problem != NULL ? parser->problem : "out of memory");
    if (parser->context != NULL) {
        pc_append(error->text, sizeof error->text, " %s from line %zu", parser->context,
                  parser->context_mark.line + 1);
    }
    for (size_t i = 0; i < PC_COUNT(hints); i++) {
        if (strstr(error->text, hints[i].words) != NULL) {
            pc_append(error->text, sizeof error->text, " (%s)", hints[i].hint);
            break;
        }
    }
    return fail_at(self, parser->problem_mark);
}

/* No event comes between directives, so only this can stop a flood of them. */
static bool has_too_many_directives(const loader *self) {
    return self->parser.tag_directives.top - self->parser.tag_directives.start > MOST_DIRECTIVES;
}

static int feed(void *context, unsigned char *buffer, size_t size, size_t *given) {
    loader *self = context;
    const size_t left = self->contents.bytes - self->offset;
    *given = size < left ? size : left;
    memcpy(buffer, self->contents.text + self->offset, *given);
    self->offset += *given;
    return !has_too_many_directives(self);
}

static bool advance(loader *self) {
    yaml_event_delete(&self->event);
    const bool ok = yaml_parser_parse(&self->parser, &self->event);
    if (has_too_many_directives(self)) {
        return REFUSE(self, "the file may have at most %d %%TAG lines", MOST_DIRECTIVES);
    }
    if (!ok) {
        return self->parser.error == YAML_READER_ERROR ? fail_with_encoding(self) : fail_with_syntax(self);
    }
    return true;
}

static bool count(loader *self, extent size) {
    self->total.items += size.items;
    self->total.bytes += size.bytes;
    if (self->total.items > MOST_ITEMS || self->total.bytes > (uint64_t)MOST_MIB << 20) {
        return REFUSE(self, "the file may hold at most %d items and %d MiB, with its aliases written out",
                      MOST_ITEMS, MOST_MIB);
    }
    return true;
}

static bool follow_alias(loader *self, int *node) {
    const char *name = (const char *)self->event.data.alias.anchor;
    const uint32_t number = pc_look_up(&self->names, name, strlen(name));
    if (number == self->names.count) {
        return REFUSE(self,
                      "no anchor &%.200s comes before this alias; a pattern that starts with * needs quotes",
                      name);
    }
    *node = self->anchors[number].node;
    if (*node == 0) {
        return REFUSE(self, "the alias *%.200s is inside what it stands for", name);
    }
    return count(self, self->anchors[number].size);
}

static bool add_anchor(loader *self, const char *name) {
    size_t known = self->names.count;
    if (pc_number_of_text(&self->names, name) < known) {
        return REFUSE(self, "the anchor &%.200s is given twice", name);
    }
    PC_PUSH(self->anchors, known)->node = 0;
    return true;
}

/* A tag is no part of the text, so `! acme/sort` would be read as its opposite. */
static bool check_tag(loader *self, const char *tag) {
    static const char standard[] = "tag:yaml.org,2002:";
    if (tag != NULL && strncmp(tag, standard, strlen(standard)) != 0) {
        return REFUSE(
            self,
            "YAML takes '%.200s' for a tag, which has no meaning here; a pattern that starts with ! "
            "needs quotes",
            tag);
    }
    return true;
}

static bool place(loader *self, int node) {
    if (node == 0) {
        return REFUSE(self, "out of memory");
    }
    yaml_document_get_node(&self->yaml->document, node)->start_mark = self->event.start_mark;
    return true;
}

static bool read_scalar(loader *self, int *node) {
    yaml_char_t *text = self->event.data.scalar.value;
    const size_t length = self->event.data.scalar.length;
    if (length > LONGEST_VALUE) {
        return REFUSE(self, "a value may take at most %d bytes", LONGEST_VALUE);
    }
    if (strlen((const char *)text) < length) {
        return REFUSE(self,
                      "the value has a zero byte; a backslash stands for itself only outside double quotes");
    }
    *node = yaml_document_add_scalar(&self->yaml->document, NULL, text, (int)length,
                                     self->event.data.scalar.style);
    return place(self, *node) && count(self, (extent){1, length});
}

static bool read_node(loader *self, uint32_t depth, int *node);

static bool read_collection(loader *self, uint32_t depth, int *node) {
    if (depth == DEEPEST) {
        return REFUSE(self, "lists and mappings may nest %d deep", DEEPEST);
    }
    yaml_document_t *document = &self->yaml->document;
    const bool list = self->event.type == YAML_SEQUENCE_START_EVENT;
    *node = list ? yaml_document_add_sequence(document, NULL, YAML_ANY_SEQUENCE_STYLE)
                 : yaml_document_add_mapping(document, NULL, YAML_ANY_MAPPING_STYLE);
    if (!place(self, *node) || !count(self, (extent){1, 0}) || !advance(self)) {
        return false;
    }
    while (self->event.type != (list ? YAML_SEQUENCE_END_EVENT : YAML_MAPPING_END_EVENT)) {
        int key = 0;
        if (!list && !read_node(self, depth + 1, &key)) {
            return false;
        }
        int item = 0;
        if (!read_node(self, depth + 1, &item)) {
            return false;
        }
        const bool added = list ? yaml_document_append_sequence_item(document, *node, item)
                                : yaml_document_append_mapping_pair(document, *node, key, item);
        if (!added) {
            return REFUSE(self, "out of memory");
        }
    }
    return true;
}

/* Reads the node that starts with the current event, and moves past it. */
static bool read_node(loader *self, uint32_t depth, int *node) {
    if (self->event.type == YAML_ALIAS_EVENT) {
        return follow_alias(self, node) && advance(self);
    }
    /* The three other kinds of event that start a node begin alike. */
    const char *name = (const char *)self->event.data.scalar.anchor;
    const bool anchored = name != NULL;
    const uint32_t number = self->names.count;
    const extent before = self->total;
    if (!check_tag(self, (const char *)self->event.data.scalar.tag)) {
        return false;
    }
    if (anchored && !add_anchor(self, name)) {
        return false;
    }
    const bool read =
        self->event.type == YAML_SCALAR_EVENT ? read_scalar(self, node) : read_collection(self, depth, node);
    if (!read) {
        return false;
    }
    if (anchored) {
        self->anchors[number] =
            (anchor){*node, {self->total.items - before.items, self->total.bytes - before.bytes}};
    }
    return advance(self);
}

/* Stray `---` lines make empty documents, which do no harm. */
static bool read_documents(loader *self) {
    int top = 0;
    while (self->event.type != YAML_STREAM_END_EVENT) {
        const bool starts = self->event.type == YAML_DOCUMENT_START_EVENT;
        if (!advance(self)) {
            return false;
        }
        if (!starts || (self->event.type == YAML_SCALAR_EVENT && self->event.data.scalar.length == 0)) {
            continue;
        }
        if (top != 0) {
            return REFUSE(self, "the file may hold only one YAML document");
        }
        if (!read_node(self, 0, &top)) {
            return false;
        }
    }
    return true;
}

static bool load(loader *self) {
    pc_yaml *yaml = self->yaml;
    if (!yaml_document_initialize(&yaml->document, NULL, NULL, NULL, 1, 1) ||
        !yaml_parser_initialize(&self->parser)) {
        return REFUSE(self, "out of memory");
    }
    yaml_parser_set_input(&self->parser, feed, self);
    if (!pc_read_contents(&self->contents, yaml->path, MOST_MIB, yaml->error)) {
        return false;
    }
    return read_documents(self);
}

bool pc_yaml_load(pc_yaml *yaml) {
    loader self = {.yaml = yaml};
    const bool ok = load(&self);
    yaml->digest = self.contents.hash;
    yaml_event_delete(&self.event);
    yaml_parser_delete(&self.parser);
    pc_dictionary_free(&self.names);
    free(self.anchors);
    free(self.contents.text);
    return ok;
}
