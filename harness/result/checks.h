/* The checks that a subject can fail, such as `reference` for a wrong answer and `bounds` for a stray write.
 * To add one, add a constant here and its row in checks.c.
 *
 * Stored results and the public interface give a check by its name, since a file from a later release may
 * have a check that this one lacks. */
#ifndef PC_RESULT_CHECKS_H
#define PC_RESULT_CHECKS_H

#include "base/yaml.h"

/* A result lists its other failed checks in this order. */
typedef enum pc_check {
    PC_CHECK_NONE,
    PC_CHECK_REFERENCE,
    PC_CHECK_GOLDEN,
    PC_CHECK_BOUNDS,
    PC_CHECK_INPUT,
    PC_CHECK_ERROR,
    PC_CHECK_RACE,
    PC_CHECK_BARRIER,
    PC_CHECK_UNINIT,
    PC_CHECK_PROGRESS,
    PC_CHECK_DETERMINISTIC,
    PC_CHECK_OPERAND,
    PC_CHECK_COUNT,
} pc_check;

typedef struct pc_check_info {
    const char *name;  /* empty for PC_CHECK_NONE */
    bool suppressible; /* a suppressions file may silence it at one line of source */
} pc_check_info;

extern const pc_check_info pc_checks[PC_CHECK_COUNT];

/* Gives PC_CHECK_NONE for a name that is empty or unknown. */
pc_check pc_check_named(const char *name);

/* A set of checks has a bit for each. PC_CHECK_NONE has no bit, and gives 0. */
uint32_t pc_check_bit(pc_check check);

/* The lowest check in a set that is not empty. */
pc_check pc_first_check(uint32_t checks);

/* Reads a check's name from a YAML file, in upper or lower case. */
bool pc_read_check(const pc_yaml *yaml, const yaml_node_t *node, pc_check *check);

#endif
