#include "result/suppressions.h"

#include "base/json.h"
#include "case/number.h"
#include "result/checks.h"
#include "result/versions.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* They all go to each worker in one message. */
enum {
    MOST_SUPPRESSIONS = 2000,
    MOST_PATH_KIB = 64
};

typedef struct reading {
    json_t *suppressions;
    size_t path_bytes;
} reading;

/* A name with anything else, such as template arguments, could match nothing. */
static bool is_function_name(const char *name) {
    for (;; name += 2) {
        if (strcmp(name, "operator()") == 0 || strcmp(name, "operator[]") == 0) {
            return true;
        }
        const char *part = name;
        while (isalnum((unsigned char)*name) || *name == '_') {
            name++;
        }
        if (name == part || strncmp(name, "::", 2) != 0) {
            return name > part && *name == '\0';
        }
    }
}

static size_t bytes_of(const json_t *entry) {
    size_t bytes = strlen(pc_json_text(entry, "file")) + strlen(pc_json_text(entry, "text")) +
                   strlen(pc_json_text(entry, "function"));
    const json_t *versions = json_object_get(entry, "versions");
    for (size_t i = 0; i < json_array_size(versions); i++) {
        bytes += json_string_length(json_array_get(versions, i)) + strlen("\"\",");
    }
    return bytes;
}

static bool add_versions(pc_yaml *yaml, const yaml_node_t *node, json_t *entry) {
    pc_texts versions = {0};
    const bool ok = pc_read_versions(yaml, node, &versions);
    json_t *list = json_array();
    for (size_t i = 0; i < versions.count; i++) {
        json_array_append_new(list, json_string(versions.items[i]));
        free(versions.items[i]);
    }
    free(versions.items);
    json_object_set_new(entry, "versions", list);
    return ok;
}

static const char *unless_empty(const char *text) {
    return *text == '\0' ? NULL : text;
}

static bool read_suppression(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    reading *state = context;
    struct {
        const yaml_node_t *check, *file, *function, *line, *text, *versions, *lockstep, *in_place, *reason;
    } at;
    const pc_yaml_field fields[] = {
        {"check", true, &at.check},        {"file", false, &at.file},
        {"function", false, &at.function}, {"line", false, &at.line},
        {"text", false, &at.text},         {"versions", false, &at.versions},
        {"lockstep", false, &at.lockstep}, {"in-place", false, &at.in_place},
        {"reason", true, &at.reason},      {0},
    };
    pc_check check = PC_CHECK_NONE;
    const char *file = "";
    const char *function = "";
    const char *line_text = "";
    const char *text = "";
    bool lockstep = false;
    bool in_place = false;
    const char *reason = "";
    if (!pc_yaml_fields(yaml, node, fields) || !pc_read_check(yaml, at.check, &check) ||
        (at.file != NULL && !pc_yaml_free_text(yaml, at.file, &file)) ||
        (at.function != NULL && !pc_yaml_plain_text(yaml, at.function, &function)) ||
        (at.line != NULL && !pc_yaml_text(yaml, at.line, &line_text)) ||
        (at.text != NULL && !pc_yaml_free_text(yaml, at.text, &text)) ||
        (at.lockstep != NULL && !pc_yaml_flag(yaml, at.lockstep, &lockstep)) ||
        (at.in_place != NULL && !pc_yaml_flag(yaml, at.in_place, &in_place)) ||
        !pc_yaml_text(yaml, at.reason, &reason)) {
        return false;
    }
    if (at.line == NULL && *text == '\0' && at.function == NULL) {
        return PC_YAML_FAIL(yaml, node, "a suppression needs 'line', 'text' or 'function'");
    }
    if (*file == '\0' && (at.function == NULL || at.line != NULL)) {
        return PC_YAML_FAIL(yaml, node, "a suppression needs 'file', unless it has 'function' and no 'line'");
    }
    if (at.function != NULL && !is_function_name(function)) {
        return PC_YAML_FAIL(
            yaml, at.function,
            "expected the end of a function's name, such as BlockScan::load, with no pattern, "
            "template arguments or parameters");
    }
    if (strpbrk(text, "\r\n") != NULL) {
        return PC_YAML_FAIL(yaml, at.text, "'text' is one line of the source; give each line its own entry");
    }
    if (lockstep && check != PC_CHECK_RACE) {
        return PC_YAML_FAIL(yaml, at.lockstep, "'lockstep' is only for the check race");
    }
    if (in_place && (check != PC_CHECK_RACE || lockstep)) {
        return PC_YAML_FAIL(yaml, at.in_place, "'in-place' is only for the check race, without 'lockstep'");
    }
    if (!pc_checks[check].suppressible) {
        return PC_YAML_FAIL(yaml, at.check, "only race, barrier, uninit and bounds can be suppressed, not %s",
                            pc_checks[check].name);
    }
    if (strpbrk(file, "*\\") != NULL) {
        return PC_YAML_FAIL(yaml, at.file,
                            "expected the end of a path, such as src/scan.cu, with no pattern or backslash");
    }
    pc_number line = 0;
    if (at.line != NULL && (line_text[strspn(line_text, "0123456789")] != '\0' ||
                            !pc_parse_number(line_text, &line) || line < 1 || line > INT32_MAX)) {
        return PC_YAML_FAIL(yaml, at.line, "expected one line number, not '%s'", line_text);
    }
    const char *name = lockstep ? "lockstep" : in_place ? "in-place" : pc_checks[check].name;
    json_t *entry =
        json_pack("{s:s, s:s*, s:i, s:s*, s:s*}", "check", name, "file", unless_empty(file), "line",
                  (int)line, "text", unless_empty(text), "function", unless_empty(function));
    json_array_append_new(state->suppressions, entry);
    if (at.versions != NULL && !add_versions(yaml, at.versions, entry)) {
        return false;
    }
    state->path_bytes += bytes_of(entry);
    if (json_array_size(state->suppressions) > MOST_SUPPRESSIONS || state->path_bytes > (size_t)MOST_PATH_KIB
                                                                                            << 10) {
        return PC_YAML_FAIL(yaml, node,
                            "a run may have at most %d suppressions, with %d KiB of paths and texts in all",
                            MOST_SUPPRESSIONS, MOST_PATH_KIB);
    }
    return true;
}

bool pc_suppression_holds(const json_t *entry, const char *version) {
    const json_t *versions = json_object_get(entry, "versions");
    bool holds = versions == NULL;
    for (size_t i = 0; i < json_array_size(versions); i++) {
        holds |= pc_is_within(json_string_value(json_array_get(versions, i)), version);
    }
    return holds;
}

bool pc_suppressions_load(json_t *suppressions, const char *path, pc_error *error) {
    const yaml_node_t *entries = NULL;
    const pc_yaml_field fields[] = {{"suppressions", true, &entries}, {0}};
    pc_yaml yaml;
    if (!pc_yaml_open(&yaml, path, fields, error)) {
        return false;
    }
    reading state = {.suppressions = suppressions};
    for (size_t i = 0; i < json_array_size(suppressions); i++) {
        state.path_bytes += bytes_of(json_array_get(suppressions, i));
    }
    const bool ok = pc_yaml_each(&yaml, pc_yaml_unless_blank(entries), read_suppression, &state);
    pc_yaml_close(&yaml);
    return ok;
}
