/* Lists of a library's versions, as known issues write them: each item is a pattern, FIRST..LAST, FIRST.. or
 * ..LAST. Only result/ includes this. */
#ifndef PC_RESULT_VERSIONS_H
#define PC_RESULT_VERSIONS_H

#include "result/issue.h"

/* A NULL node has none. */
bool pc_read_versions(pc_yaml *yaml, const yaml_node_t *node, pc_texts *versions);

/* For one item, and for a list. */
bool pc_is_within(const char *range, const char *version);
bool pc_has_version(const pc_texts *versions, const char *version);

#endif
