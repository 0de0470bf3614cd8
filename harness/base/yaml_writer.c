#include "base/yaml_writer.h"

#include "base/dictionary.h"
#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum {
    LINE_WIDTH = 110,
    ENTRY_DEPTH = 2 /* the file is a mapping, which holds a list of entries */
};

typedef struct writer {
    yaml_document_t document;
    pc_dictionary values; /* by their addresses */
    int *nodes;           /* by the values' numbers */
    size_t node_count;
} writer;

static int add_text(writer *self, const char *text) {
    bool word = isalnum((unsigned char)text[0]) && strcasecmp(text, "null") != 0;
    for (const char *at = text; *at != '\0'; at++) {
        word &= isalnum((unsigned char)*at) || strchr("_-./+", *at) != NULL;
    }
    const yaml_scalar_style_t style = word                         ? YAML_PLAIN_SCALAR_STYLE
                                      : strchr(text, '\n') != NULL ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                                                   : YAML_SINGLE_QUOTED_SCALAR_STYLE;
    return yaml_document_add_scalar(&self->document, NULL, (const yaml_char_t *)text, -1, style);
}

/* A list of words goes on one line. */
static bool holds_only_words(const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        if (text == NULL || strpbrk(text, " :") != NULL) {
            return false;
        }
    }
    return true;
}

static int add_value(writer *self, json_t *value, uint32_t depth) { /* NOLINT(misc-no-recursion) */
    const uintptr_t address = (uintptr_t)value;
    const uint32_t number = pc_number_of(&self->values, &address, sizeof address);
    if (number < self->node_count) {
        return self->nodes[number];
    }
    yaml_document_t *document = &self->document;
    const int node =
        json_is_string(value) ? add_text(self, json_string_value(value))
        : json_is_array(value)
            ? yaml_document_add_sequence(document, NULL,
                                         holds_only_words(value) ? YAML_FLOW_SEQUENCE_STYLE
                                                                 : YAML_BLOCK_SEQUENCE_STYLE)
            : yaml_document_add_mapping(
                  document, NULL, depth > ENTRY_DEPTH ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
    *PC_PUSH(self->nodes, self->node_count) = node;
    bool ok = node != 0;
    for (size_t i = 0; ok && i < json_array_size(value); i++) {
        ok = yaml_document_append_sequence_item(document, node,
                                                add_value(self, json_array_get(value, i), depth + 1));
    }
    for (void *at = json_object_iter(value); ok && at != NULL; at = json_object_iter_next(value, at)) {
        const int key = add_text(self, json_object_iter_key(at));
        ok = key != 0 && yaml_document_append_mapping_pair(
                             document, node, key, add_value(self, json_object_iter_value(at), depth + 1));
    }
    if (!ok) {
        pc_run_short("host memory");
    }
    return node;
}

bool pc_write_yaml(FILE *stream, json_t *value) {
    writer self = {0};
    yaml_emitter_t emitter;
    if (!yaml_document_initialize(&self.document, NULL, NULL, NULL, 1, 1) ||
        !yaml_emitter_initialize(&emitter)) {
        pc_run_short("host memory");
    }
    add_value(&self, value, 0);
    yaml_emitter_set_output_file(&emitter, stream);
    yaml_emitter_set_width(&emitter, LINE_WIDTH);
    /* This frees the document. */
    const bool ok = yaml_emitter_dump(&emitter, &self.document) && yaml_emitter_close(&emitter);
    yaml_emitter_delete(&emitter);
    pc_dictionary_free(&self.values);
    free(self.nodes);
    return ok;
}
