#include "result/checks.h"

#include "base/text.h"

#include <strings.h>

static const char *const names[] = {
    "reference", "golden", "bounds", "input", "error", "race", "barrier", "uninit", "progress", NULL,
};

bool pc_read_check(const pc_yaml *yaml, const yaml_node_t *node, const char **check) {
    pc_suggestion suggestion = {.word = ""};
    if (!pc_yaml_text(yaml, node, &suggestion.word)) {
        return false;
    }
    for (const char *const *name = names; *name != NULL; name++) {
        if (strcasecmp(suggestion.word, *name) == 0) {
            *check = *name;
            return true;
        }
        pc_suggest(&suggestion, *name);
    }
    pc_set_unknown(yaml->error, "check", &suggestion);
    return PC_YAML_FAIL_AT(yaml, node);
}
