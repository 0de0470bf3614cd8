#include "base/yaml.h"

#include "base/text.h"

#include <stdint.h>
#include <string.h>

/* Aliases let a short file nest without end, or multiply at each level. */
enum {
    DEEPEST = 8,
    MOST_ITEMS = 1 << 22,
    MOST_PAIRS = 100
};

void pc_yaml_locate(const pc_yaml *yaml, const yaml_node_t *node) {
    pc_prefix_error(yaml->error, "%s:%zu:%zu", yaml->path, node->start_mark.line + 1,
                    node->start_mark.column + 1);
}

bool pc_yaml_text(const pc_yaml *yaml, const yaml_node_t *node, const char **text) {
    if (node == NULL) {
        return true;
    }
    if (node->type != YAML_SCALAR_NODE) {
        return PC_YAML_FAIL(yaml, node, "expected a single value, not a list or a mapping");
    }
    *text = pc_trim((char *)node->data.scalar.value);
    return **text != '\0' || PC_YAML_FAIL(yaml, node, "a value is missing here");
}

bool pc_yaml_flag(const pc_yaml *yaml, const yaml_node_t *node, bool *flag) {
    const char *text = *flag ? "true" : "false";
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    *flag = strcasecmp(text, "true") == 0 || strcasecmp(text, "yes") == 0;
    return *flag || strcasecmp(text, "false") == 0 || strcasecmp(text, "no") == 0 ||
           PC_YAML_FAIL(yaml, node, "expected true or false, not '%s'", text);
}

typedef struct walk {
    pc_yaml_visitor visit;
    void *context;
    uint32_t depth;
    uint32_t items;
} walk;

static bool walk_items(pc_yaml *yaml, const yaml_node_t *node, walk *state) {
    if (++state->items > MOST_ITEMS || state->depth > DEEPEST) {
        return PC_YAML_FAIL(yaml, node, "lists may nest %d deep and hold %d items", DEEPEST, MOST_ITEMS);
    }
    if (node->type != YAML_SEQUENCE_NODE) {
        return state->visit(yaml, node, state->context);
    }
    state->depth++;
    for (const int *item = node->data.sequence.items.start; item < node->data.sequence.items.top; item++) {
        if (!walk_items(yaml, yaml_document_get_node(&yaml->document, *item), state)) {
            return false;
        }
    }
    state->depth--;
    return true;
}

bool pc_yaml_each(pc_yaml *yaml, const yaml_node_t *node, pc_yaml_visitor visit, void *context) {
    return node == NULL || walk_items(yaml, node, &(walk){.visit = visit, .context = context});
}

typedef struct pair {
    const char *name;
    const yaml_node_t *key;
    const yaml_node_t *value;
    uint32_t depth; /* how many merges brought it */
} pair;

typedef struct pairs {
    pair items[MOST_PAIRS];
    size_t count;
    uint32_t depth;
    uint32_t mappings;
} pairs;

static bool gather_pairs(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    pairs *all = context;
    if (node->type != YAML_MAPPING_NODE) {
        return PC_YAML_FAIL(yaml, node, "expected a mapping, such as 'name: value'");
    }
    if (all->mappings++ > DEEPEST) {
        return PC_YAML_FAIL(yaml, node, "a mapping may merge at most %d others", DEEPEST);
    }
    bool ok = true;
    for (const yaml_node_pair_t *at = node->data.mapping.pairs.start; ok && at < node->data.mapping.pairs.top;
         at++) {
        pair next = {"", yaml_document_get_node(&yaml->document, at->key),
                     yaml_document_get_node(&yaml->document, at->value), all->depth};
        ok = pc_yaml_text(yaml, next.key, &next.name) &&
             (all->count < MOST_PAIRS ||
              PC_YAML_FAIL(yaml, next.key, "a mapping may have at most %d keys", MOST_PAIRS));
        if (ok && strcmp(next.name, "<<") == 0) {
            all->depth++;
            ok = pc_yaml_each(yaml, next.value, gather_pairs, all);
            all->depth--;
        } else if (ok) {
            all->items[all->count++] = next;
        }
    }
    return ok;
}

/* A mapping's own key overrides a merged one, and an earlier merge a later one. */
static bool is_overridden(const pairs *all, const pair *self) {
    bool found = false;
    for (const pair *other = all->items; self->depth > 0 && other < all->items + all->count; other++) {
        found |= strcasecmp(other->name, self->name) == 0 &&
                 (other->depth < self->depth || (other->depth == self->depth && other < self));
    }
    return found;
}

bool pc_yaml_each_pair(pc_yaml *yaml, const yaml_node_t *node, pc_yaml_pair_visitor visit, void *context) {
    pairs all = {0};
    bool ok = node == NULL || gather_pairs(yaml, node, &all);
    for (const pair *next = all.items; ok && next < all.items + all.count; next++) {
        ok = is_overridden(&all, next) || visit(yaml, next->key, next->value, context);
    }
    return ok;
}

static bool take_field(pc_yaml *yaml, const yaml_node_t *key, const yaml_node_t *value, void *context) {
    pc_suggestion suggestion = {.word = ""};
    pc_yaml_text(yaml, key, &suggestion.word);
    for (const pc_yaml_field *field = context; field->name != NULL; field++) {
        if (strcasecmp(suggestion.word, field->name) == 0) {
            const bool repeated = *field->value != NULL;
            *field->value = value;
            return !repeated || PC_YAML_FAIL(yaml, key, "'%s' is given twice", field->name);
        }
        pc_suggest(&suggestion, field->name);
    }
    pc_set_unknown(yaml->error, "key", &suggestion);
    return PC_YAML_FAIL_AT(yaml, key);
}

bool pc_yaml_fields(pc_yaml *yaml, const yaml_node_t *node, const pc_yaml_field *fields) {
    for (const pc_yaml_field *field = fields; field->name != NULL; field++) {
        *field->value = NULL;
    }
    if (!pc_yaml_each_pair(yaml, node, take_field, (void *)fields)) {
        return false;
    }
    for (const pc_yaml_field *field = fields; field->name != NULL; field++) {
        if (field->required && *field->value == NULL) {
            return PC_YAML_FAIL(yaml, node, "'%s' is missing", field->name);
        }
    }
    return true;
}

/* Looked at before any other key, since another version may have other keys. */
static bool check_version(pc_yaml *yaml, const yaml_node_t *key, const yaml_node_t *value, void *context) {
    (void)context;
    const char *text = "";
    if (pc_yaml_text(yaml, key, &text) && strcasecmp(text, "version") != 0) {
        return true;
    }
    return pc_yaml_text(yaml, value, &text) &&
           (strcmp(text, "1") == 0 ||
            PC_YAML_FAIL(yaml, value, "the format version is %s, and this primcheck reads version 1", text));
}

static bool read_top(pc_yaml *yaml, const pc_yaml_field *fields) {
    const yaml_node_t *top = yaml_document_get_root_node(&yaml->document);
    if (top == NULL) {
        return PC_FAIL(yaml->error, "%s: the file is empty; it should start with 'version: 1'", yaml->path);
    }
    const yaml_node_t *version = NULL;
    pc_yaml_field all[16] = {{"version", true, &version}};
    for (size_t i = 0; fields[i].name != NULL; i++) {
        all[i + 1] = fields[i];
    }
    return pc_yaml_each_pair(yaml, top, check_version, NULL) && pc_yaml_fields(yaml, top, all);
}

static bool load_document(pc_yaml *yaml, yaml_parser_t *parser, yaml_document_t *document) {
    if (yaml_parser_load(parser, document)) {
        return true;
    }
    if (parser->error == YAML_READER_ERROR) {
        return PC_FAIL(yaml->error, "%s: %s at byte %zu; expected a text file in UTF-8 or UTF-16", yaml->path,
                       parser->problem, parser->problem_offset);
    }
    const char *hint = *parser->buffer.pointer == '\t' ? " (a tab: YAML indents with spaces)" : "";
    return PC_FAIL(yaml->error, "%s:%zu:%zu: %s %s%s", yaml->path, parser->problem_mark.line + 1,
                   parser->problem_mark.column + 1, parser->problem,
                   parser->context != NULL ? parser->context : "", hint);
}

/* A second document would otherwise be dropped in silence. */
static bool check_end(pc_yaml *yaml, yaml_parser_t *parser) {
    yaml_document_t next;
    if (!load_document(yaml, parser, &next)) {
        return false;
    }
    const yaml_node_t *top = yaml_document_get_root_node(&next);
    const bool ok = top == NULL || (top->type == YAML_SCALAR_NODE && top->data.scalar.length == 0) ||
                    PC_YAML_FAIL(yaml, top, "the file may hold only one YAML document");
    yaml_document_delete(&next);
    return ok;
}

bool pc_yaml_open(pc_yaml *yaml, const char *path, const pc_yaml_field *fields, pc_error *error) {
    *yaml = (pc_yaml){.path = path, .error = error};
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return PC_FAIL(error, "cannot read %s: %m", path);
    }
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_file(&parser, file);
    const bool loaded = load_document(yaml, &parser, &yaml->document);
    const bool ok = loaded && check_end(yaml, &parser) && read_top(yaml, fields);
    if (loaded && !ok) {
        pc_yaml_close(yaml);
    }
    yaml_parser_delete(&parser);
    fclose(file);
    return ok;
}

void pc_yaml_close(pc_yaml *yaml) {
    yaml_document_delete(&yaml->document);
}
