#include "base/yaml.h"

#include "base/text.h"
#include "base/yaml_load.h"

#include <string.h>

enum {
    DEEPEST_LIST = 8,
    MOST_MERGES = 8,
    MOST_PAIRS = 100
};

static const char *lookalike_in(const yaml_node_t *node) {
    const char *text = node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
    return pc_lookalike_in(text, strlen(text));
}

void pc_yaml_locate(const pc_yaml *yaml, const yaml_node_t *node) {
    const char *lookalike = lookalike_in(node);
    pc_prefix_error(yaml->error, "%s:%zu:%zu", yaml->path, node->start_mark.line + 1,
                    node->start_mark.column + 1);
    if (lookalike != NULL && yaml->error != NULL) {
        pc_append(yaml->error->text, sizeof yaml->error->text, " (the text has %s)", lookalike);
    }
}

bool pc_yaml_text(const pc_yaml *yaml, const yaml_node_t *node, const char **text) {
    if (node == NULL) {
        return true;
    }
    if (node->type != YAML_SCALAR_NODE) {
        return PC_YAML_FAIL(
            yaml, node, "expected a single value, not %s",
            node->type == YAML_SEQUENCE_NODE ? "a list" : "a mapping; text with ': ' in it needs quotes");
    }
    *text = pc_trim((char *)node->data.scalar.value);
    if (**text == '\0') {
        return PC_YAML_FAIL(yaml, node, "a value is missing here");
    }
    return true;
}

static bool is_null(const yaml_node_t *node) {
    if (node->type != YAML_SCALAR_NODE || node->data.scalar.style != YAML_PLAIN_SCALAR_STYLE) {
        return false;
    }
    const char *text = (const char *)node->data.scalar.value;
    return text[0] == '\0' || strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0;
}

const yaml_node_t *pc_yaml_unless_blank(const yaml_node_t *node) {
    return is_null(node) ? NULL : node;
}

/* Lookalikes are looked for in the text's first `plain_bytes`. */
static bool read_compared(const pc_yaml *yaml, const yaml_node_t *node, size_t plain_bytes,
                          const char **text) {
    if (node == NULL) {
        return true;
    }
    if (!pc_yaml_text(yaml, node, text)) {
        return false;
    }
    if (is_null(node)) {
        return PC_YAML_FAIL(yaml, node, "a value is missing here");
    }
    if (pc_lookalike_in(*text, strnlen(*text, plain_bytes)) != NULL) {
        return PC_YAML_FAIL(yaml, node, "retype '%.200s' in plain characters", *text);
    }
    return true;
}

bool pc_yaml_plain_text(const pc_yaml *yaml, const yaml_node_t *node, const char **text) {
    return read_compared(yaml, node, INT32_MAX, text);
}

bool pc_yaml_free_text(const pc_yaml *yaml, const yaml_node_t *node, const char **text) {
    return read_compared(yaml, node, strlen("\u201c"), text);
}

bool pc_yaml_flag(const pc_yaml *yaml, const yaml_node_t *node, bool *flag) {
    const char *text = *flag ? "true" : "false";
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    *flag = strcasecmp(text, "true") == 0 || strcasecmp(text, "yes") == 0;
    if (!*flag && strcasecmp(text, "false") != 0 && strcasecmp(text, "no") != 0) {
        return PC_YAML_FAIL(yaml, node, "expected true or false, not '%s'", text);
    }
    return true;
}

static bool walk_items(pc_yaml *yaml, const yaml_node_t *node, uint32_t depth, pc_yaml_visitor visit,
                       void *context) {
    if (node->type != YAML_SEQUENCE_NODE) {
        return visit(yaml, node, context);
    }
    if (depth >= DEEPEST_LIST) {
        return PC_YAML_FAIL(yaml, node, "lists may nest %d deep", DEEPEST_LIST);
    }
    for (const int *item = node->data.sequence.items.start; item < node->data.sequence.items.top; item++) {
        if (!walk_items(yaml, yaml_document_get_node(&yaml->document, *item), depth + 1, visit, context)) {
            return false;
        }
    }
    return true;
}

bool pc_yaml_each(pc_yaml *yaml, const yaml_node_t *node, pc_yaml_visitor visit, void *context) {
    return node == NULL || walk_items(yaml, node, 0, visit, context);
}

typedef struct pair {
    const char *name;
    const yaml_node_t *key;
    const yaml_node_t *value;
    uint32_t mapping; /* the number of its own, among those that are merged */
    bool overridden;
} pair;

typedef struct pairs {
    pair items[MOST_PAIRS];
    size_t count;
    uint32_t mappings;
} pairs;

/* A mapping's own key overrides a merged one, and an earlier merge a later one: so the lower number wins. */
static bool add_pair(const pc_yaml *yaml, pairs *all, pair next) {
    if (all->count == MOST_PAIRS) {
        return PC_YAML_FAIL(yaml, next.key, "a mapping may have at most %d keys", MOST_PAIRS);
    }
    for (pair *other = all->items; other < all->items + all->count; other++) {
        if (strcasecmp(other->name, next.name) != 0) {
            continue;
        }
        if (other->mapping == next.mapping) {
            return PC_YAML_FAIL(yaml, next.key, "'%.200s' is given twice, first on line %zu", next.name,
                                other->key->start_mark.line + 1);
        }
        if (other->mapping < next.mapping) {
            next.overridden = true;
        } else {
            other->overridden = true;
        }
    }
    all->items[all->count++] = next;
    return true;
}

static bool gather_pairs(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    pairs *all = context;
    if (node->type != YAML_MAPPING_NODE) {
        return PC_YAML_FAIL(yaml, node, "expected a mapping, such as 'name: value'%s",
                            node->type == YAML_SEQUENCE_NODE ? ", not a list"
                                                             : ", with a space after the colon");
    }
    const uint32_t mapping = all->mappings++;
    if (mapping > MOST_MERGES) {
        return PC_YAML_FAIL(yaml, node, "a mapping may merge at most %d others", MOST_MERGES);
    }
    for (const yaml_node_pair_t *at = node->data.mapping.pairs.start; at < node->data.mapping.pairs.top;
         at++) {
        pair next = {"", yaml_document_get_node(&yaml->document, at->key),
                     yaml_document_get_node(&yaml->document, at->value), mapping, false};
        if (!pc_yaml_text(yaml, next.key, &next.name)) {
            return false;
        }
        const bool is_merge = strcmp(next.name, "<<") == 0;
        const bool added =
            is_merge ? pc_yaml_each(yaml, next.value, gather_pairs, all) : add_pair(yaml, all, next);
        if (!added) {
            return false;
        }
    }
    return true;
}

bool pc_yaml_each_pair(pc_yaml *yaml, const yaml_node_t *node, pc_yaml_pair_visitor visit, void *context) {
    if (node == NULL) {
        return true;
    }
    pairs all = {0};
    if (!gather_pairs(yaml, node, &all)) {
        return false;
    }
    for (const pair *next = all.items; next < all.items + all.count; next++) {
        if (!next->overridden && !visit(yaml, next->key, next->value, context)) {
            return false;
        }
    }
    return true;
}

static bool take_field(pc_yaml *yaml, const yaml_node_t *key, const yaml_node_t *value, void *context) {
    pc_suggestion suggestion = {.word = ""};
    pc_yaml_text(yaml, key, &suggestion.word);
    for (const pc_yaml_field *field = context; field->name != NULL; field++) {
        if (strcasecmp(suggestion.word, field->name) == 0) {
            *field->value = value;
            return true;
        }
    }
    for (const pc_yaml_field *field = context; field->name != NULL; field++) {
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
    if (!pc_yaml_text(yaml, value, &text)) {
        return false;
    }
    if (strcmp(text, "1") != 0) {
        return PC_YAML_FAIL(yaml, value, "the format version is %s, and this primcheck reads version 1",
                            text);
    }
    return true;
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

bool pc_yaml_open(pc_yaml *yaml, const char *path, const pc_yaml_field *fields, pc_error *error) {
    *yaml = (pc_yaml){.path = path, .error = error};
    const bool ok = pc_yaml_load(yaml) && read_top(yaml, fields);
    if (!ok) {
        pc_yaml_close(yaml);
    }
    return ok;
}

void pc_yaml_close(pc_yaml *yaml) {
    yaml_document_delete(&yaml->document);
}
