/* Small helpers around Jansson, for reading members that may be missing and for storing text that others
 * wrote. */
#ifndef PC_BASE_JSON_H
#define PC_BASE_JSON_H

#include <jansson.h>
#include <stdint.h>

/* A member of an object; "" or 0 if it has none. */
const char *pc_json_text(const json_t *object, const char *key);
uint64_t pc_json_count(const json_t *object, const char *key);

/* Adds to a member that is a count. */
void pc_json_add(json_t *object, const char *key, uint64_t amount);

/* A new array with the same items. `compare` gets pointers to two of them, as from qsort. */
json_t *pc_json_sorted(const json_t *array, int (*compare)(const void *left, const void *right));

/* A string from text that others wrote, which may be NULL or not UTF-8. */
json_t *pc_json_printable(const char *text);

#endif
