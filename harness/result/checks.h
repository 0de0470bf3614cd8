#ifndef PC_RESULT_CHECKS_H
#define PC_RESULT_CHECKS_H

#include "base/yaml.h"

/* A set of checks has a bit for each. This is 0 for a name that is no check's. */
uint32_t pc_check_bit(const char *name);

/* The name of the lowest check in a set that is not empty. */
const char *pc_first_check(uint32_t checks);

/* Reads a check's name from a file, and gives it as results spell it. */
bool pc_read_check(const pc_yaml *yaml, const yaml_node_t *node, const char **check);

#endif
