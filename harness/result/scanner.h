/* Reads a line of results.jsonl without building a tree, which for a million lines takes too long. */
#ifndef PC_RESULT_SCANNER_H
#define PC_RESULT_SCANNER_H

#include "base/error.h"
#include "result/result.h"

/* A longer name is refused, and a longer detail is cut. */
enum {
    PC_MOST_TEXT_BYTES = 4096
};

/* The result's text, made printable, takes the place of the line's. */
bool pc_scan_result(char *line, pc_result *result, pc_error *error);

#endif
