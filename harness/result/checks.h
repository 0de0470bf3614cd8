#ifndef PC_RESULT_CHECKS_H
#define PC_RESULT_CHECKS_H

#include "base/yaml.h"

/* Reads a check's name from a file, and gives it as results spell it. */
bool pc_read_check(const pc_yaml *yaml, const yaml_node_t *node, const char **check);

#endif
