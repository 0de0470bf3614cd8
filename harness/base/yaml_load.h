/* Parses a file's bytes into its one YAML document, within the limits on size. Only base/ includes this. */
#ifndef PC_BASE_YAML_LOAD_H
#define PC_BASE_YAML_LOAD_H

#include "base/contents.h"
#include "base/yaml.h"

/* Sets the document and the digest from yaml->path. Close the file whether or not that worked. */
bool pc_yaml_load(pc_yaml *yaml);

#endif
