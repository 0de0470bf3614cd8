#include "result/checks.h"

#include "base/text.h"

#include <string.h>

const pc_check_info pc_checks[PC_CHECK_COUNT] = {
    [PC_CHECK_NONE] = {.name = ""},
    [PC_CHECK_REFERENCE] = {.name = "reference"},
    [PC_CHECK_GOLDEN] = {.name = "golden"},
    [PC_CHECK_BOUNDS] = {.name = "bounds", .suppressible = true},
    [PC_CHECK_INPUT] = {.name = "input"},
    [PC_CHECK_ERROR] = {.name = "error"},
    [PC_CHECK_RACE] = {.name = "race", .suppressible = true},
    [PC_CHECK_BARRIER] = {.name = "barrier", .suppressible = true},
    [PC_CHECK_UNINIT] = {.name = "uninit", .suppressible = true},
    [PC_CHECK_PROGRESS] = {.name = "progress"},
    [PC_CHECK_DETERMINISTIC] = {.name = "deterministic"},
    [PC_CHECK_OPERAND] = {.name = "operand"},
};

pc_check pc_check_named(const char *name) {
    for (pc_check check = PC_CHECK_NONE; check < PC_CHECK_COUNT; check++) {
        if (strcmp(name, pc_checks[check].name) == 0) {
            return check;
        }
    }
    return PC_CHECK_NONE;
}

uint32_t pc_check_bit(pc_check check) {
    return check == PC_CHECK_NONE ? 0 : UINT32_C(1) << check;
}

pc_check pc_first_check(uint32_t checks) {
    return (pc_check)__builtin_ctz(checks);
}

bool pc_read_check(const pc_yaml *yaml, const yaml_node_t *node, pc_check *check) {
    pc_suggestion suggestion = {.word = ""};
    if (!pc_yaml_text(yaml, node, &suggestion.word)) {
        return false;
    }
    for (pc_check candidate = PC_CHECK_NONE + 1; candidate < PC_CHECK_COUNT; candidate++) {
        if (strcasecmp(suggestion.word, pc_checks[candidate].name) == 0) {
            *check = candidate;
            return true;
        }
        pc_suggest(&suggestion, pc_checks[candidate].name);
    }
    pc_set_unknown(yaml->error, "check", &suggestion);
    return PC_YAML_FAIL_AT(yaml, node);
}
