/* Reads primcheck's YAML files: suites, known issues and suppressions. Each has a version, unknown keys are
 * refused, and every error gives the file and the line. */
#ifndef PC_BASE_YAML_H
#define PC_BASE_YAML_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <yaml.h>

typedef struct pc_yaml {
    const char *path;
    yaml_document_t document;
    uint64_t digest; /* of the file's bytes */
    pc_error *error;
} pc_yaml;

/* A key that a mapping may have. Lists of them end with a NULL name. */
typedef struct pc_yaml_field {
    const char *name;
    bool required;
    const yaml_node_t **value; /* set to NULL if the key is absent */
} pc_yaml_field;

/* Loads a file whose top is a mapping of `version: 1` and these fields. Close it only if that worked. */
bool pc_yaml_open(pc_yaml *yaml, const char *path, const pc_yaml_field *fields, pc_error *error);
void pc_yaml_close(pc_yaml *yaml);

/* Puts the node's place in front of the error. */
void pc_yaml_locate(const pc_yaml *yaml, const yaml_node_t *node);
#define PC_YAML_FAIL_AT(yaml, node) (pc_yaml_locate(yaml, node), false)
#define PC_YAML_FAIL(yaml, node, ...) (pc_set_error((yaml)->error, __VA_ARGS__), PC_YAML_FAIL_AT(yaml, node))

bool pc_yaml_fields(pc_yaml *yaml, const yaml_node_t *node, const pc_yaml_field *fields);

/* These three leave the result alone if the node is NULL. The text lasts until the file is closed. */
bool pc_yaml_text(const pc_yaml *yaml, const yaml_node_t *node, const char **text);
bool pc_yaml_flag(const pc_yaml *yaml, const yaml_node_t *node, bool *flag);

/* For text that is only compared with other text, where YAML's null or a curly quote would go unnoticed. */
bool pc_yaml_plain_text(const pc_yaml *yaml, const yaml_node_t *node, const char **text);

/* The same for a path or a message, which may hold any character but does not start with a curly quote. */
bool pc_yaml_free_text(const pc_yaml *yaml, const yaml_node_t *node, const char **text);

/* NULL for a key with nothing after it, as when all its entries are commented out; otherwise the node. */
const yaml_node_t *pc_yaml_unless_blank(const yaml_node_t *node);

typedef bool (*pc_yaml_visitor)(pc_yaml *yaml, const yaml_node_t *node, void *context);

/* Visits the items of a list, and of lists in it, or the node itself if it is no list. NULL has no items. */
bool pc_yaml_each(pc_yaml *yaml, const yaml_node_t *node, pc_yaml_visitor visit, void *context);

typedef bool (*pc_yaml_pair_visitor)(pc_yaml *yaml, const yaml_node_t *key, const yaml_node_t *value,
                                     void *context);

/* Visits the pairs of a mapping, with those that `<<` merges into it. No key comes twice. NULL has no pairs.
 */
bool pc_yaml_each_pair(pc_yaml *yaml, const yaml_node_t *node, pc_yaml_pair_visitor visit, void *context);

#endif
