/* From a file's bytes to its one YAML document. Only base/ includes this. */
#ifndef PC_BASE_YAML_LOAD_H
#define PC_BASE_YAML_LOAD_H

#include "base/file.h"
#include "base/yaml.h"

/* Sets the document and the digest from yaml->path. Close the file whether or not that worked. */
bool pc_yaml_load(pc_yaml *yaml);

/* Sets the error from a parser that has failed on these contents. */
void pc_yaml_explain(const pc_yaml *yaml, const yaml_parser_t *parser, const pc_contents *contents);

#endif
