/* Reads the members of a one-line JSON object without building a tree, which takes too long for a million
 * lines. It knows nothing of results; result/line.h gives the members their meaning. */
#ifndef PC_RESULT_SCANNER_H
#define PC_RESULT_SCANNER_H

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

typedef struct pc_member {
    const char *name;
    json_type type; /* JSON_TRUE for either truth, and JSON_REAL for any number */
    bool required;
} pc_member;

typedef struct pc_scanned {
    bool given; /* and not null */
    json_type type;
    char *text; /* a string, made printable; or the source of an object, with no zero byte after it */
    size_t length;
    uint64_t number; /* an integer or a truth */
    double real;     /* any number */
    json_t *tree;    /* an array or an object */
} pc_scanned;

/* Fills in one value for each of `members`, and ignores other members. The values must start as zeros. Their
 * texts are decoded in place, and so point into the line. Release their trees whether or not this worked. */
bool pc_scan_members(char *line, const pc_member *members, size_t count, pc_scanned *values, pc_error *error);

#endif
