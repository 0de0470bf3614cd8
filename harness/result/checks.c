#include "result/checks.h"

#include "base/text.h"

#include <string.h>

static const char *const names[] = {
    "reference", "golden", "bounds", "input", "error", "race", "barrier", "uninit", "progress", NULL,
};

uint32_t pc_check_bit(const char *name) {
    for (uint32_t i = 0; names[i] != NULL; i++) {
        if (strcmp(name, names[i]) == 0) {
            return UINT32_C(1) << i;
        }
    }
    return 0;
}

const char *pc_first_check(uint32_t checks) {
    return names[__builtin_ctz(checks)];
}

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
