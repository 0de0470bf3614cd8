/* Converts between a result and its line in results.jsonl. result/scanner.h does the JSON syntax for reading.
 */
#ifndef PC_RESULT_LINE_H
#define PC_RESULT_LINE_H

#include "base/error.h"
#include "result/result.h"

#include <jansson.h>

enum {
    PC_MOST_TEXT_BYTES = 4096, /* of a name, and of as much of a detail as reports show */
    PC_MOST_DETAIL_BYTES = 64 << 10,
    PC_MOST_LINE_BYTES = 1 << 20
};

/* Text is made printable and cut to its limit, so the line can always be read again. */
json_t *pc_result_to_json(const pc_result *result);

/* The same as text, with no line end. The caller frees it. */
char *pc_print_result_line(const pc_result *result);

/* Decodes the line in place, so the result's texts point into it. They are made printable, and the detail is
 * cut to `most_detail_bytes`. */
bool pc_parse_result(char *line, size_t most_detail_bytes, pc_result *result, pc_error *error);

#endif
