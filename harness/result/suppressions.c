#include "result/suppressions.h"

#include "base/json.h"
#include "case/number.h"
#include "result/checks.h"

#include <stdint.h>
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

static bool read_suppression(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    reading *state = context;
    struct {
        const yaml_node_t *check, *file, *line, *text, *lockstep, *reason;
    } at;
    const pc_yaml_field fields[] = {
        {"check", true, &at.check},
        {"file", true, &at.file},
        {"line", false, &at.line},
        {"text", false, &at.text},
        {"lockstep", false, &at.lockstep},
        {"reason", true, &at.reason},
        {0},
    };
    pc_check check = PC_CHECK_NONE;
    const char *file = "";
    const char *line_text = "";
    const char *text = "";
    bool lockstep = false;
    const char *reason = "";
    if (!pc_yaml_fields(yaml, node, fields) || !pc_read_check(yaml, at.check, &check) ||
        !pc_yaml_free_text(yaml, at.file, &file) ||
        (at.line != NULL && !pc_yaml_text(yaml, at.line, &line_text)) ||
        (at.text != NULL && !pc_yaml_free_text(yaml, at.text, &text)) ||
        (at.lockstep != NULL && !pc_yaml_flag(yaml, at.lockstep, &lockstep)) ||
        !pc_yaml_text(yaml, at.reason, &reason)) {
        return false;
    }
    if (at.line == NULL && *text == '\0') {
        return PC_YAML_FAIL(yaml, node, "a suppression needs 'line' or 'text'");
    }
    if (strpbrk(text, "\r\n") != NULL) {
        return PC_YAML_FAIL(yaml, at.text, "'text' is one line of the source; give each line its own entry");
    }
    if (lockstep && check != PC_CHECK_RACE) {
        return PC_YAML_FAIL(yaml, at.lockstep, "'lockstep' is only for the check race");
    }
    if (!pc_checks[check].suppressible) {
        return PC_YAML_FAIL(yaml, at.check, "only race, barrier, uninit and bounds can be suppressed, not %s",
                            pc_checks[check].name);
    }
    if (strpbrk(file, "*\\") != NULL) {
        return PC_YAML_FAIL(yaml, at.file,
                            "expected the end of a path, such as src/scan.cu, with no pattern or backslash");
    }
    state->path_bytes += strlen(file) + strlen(text);
    if (json_array_size(state->suppressions) == MOST_SUPPRESSIONS || state->path_bytes > (size_t)MOST_PATH_KIB
                                                                                             << 10) {
        return PC_YAML_FAIL(yaml, node,
                            "a run may have at most %d suppressions, with %d KiB of paths and texts in all",
                            MOST_SUPPRESSIONS, MOST_PATH_KIB);
    }
    pc_number line = 0;
    if (at.line != NULL && (line_text[strspn(line_text, "0123456789")] != '\0' ||
                            !pc_parse_number(line_text, &line) || line < 1 || line > INT32_MAX)) {
        return PC_YAML_FAIL(yaml, at.line, "expected one line number, not '%s'", line_text);
    }
    json_array_append_new(state->suppressions,
                          json_pack("{s:s, s:s, s:i, s:s*}", "check",
                                    lockstep ? "lockstep" : pc_checks[check].name, "file", file, "line",
                                    (int)line, "text", *text == '\0' ? NULL : text));
    return true;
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
        const json_t *entry = json_array_get(suppressions, i);
        state.path_bytes +=
            strlen(pc_json_text(entry, "file")) + json_string_length(json_object_get(entry, "text"));
    }
    const bool ok = pc_yaml_each(&yaml, pc_yaml_unless_blank(entries), read_suppression, &state);
    pc_yaml_close(&yaml);
    return ok;
}
