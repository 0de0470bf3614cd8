/* Writes a JSON value as YAML that base/yaml.h reads back as the same texts. */
#ifndef PC_BASE_YAML_WRITER_H
#define PC_BASE_YAML_WRITER_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* The value holds only objects, arrays and strings. One that is in it twice becomes an anchor and an alias.
 * False if the stream cannot be written. */
bool pc_write_yaml(FILE *stream, json_t *value);

#endif
