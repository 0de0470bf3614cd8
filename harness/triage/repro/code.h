/* C++ source that is put together line by line. Whoever adds a line neither indents nor wraps it. */
#ifndef PC_TRIAGE_REPRO_CODE_H
#define PC_TRIAGE_REPRO_CODE_H

#include "base/error.h"

#include <stdio.h>

enum {
    PC_CODE_WIDTH = 110
};

/* All zeros is none. */
typedef struct pc_code {
    char *text;
    size_t length;
} pc_code;

/* Adds one line or more, and a line break. */
PC_PRINTF(2) void pc_add(pc_code *code, const char *format, ...);
void pc_add_code(pc_code *code, const pc_code *more);

/* Adds an empty line, unless the code has none yet, or ends with one. */
void pc_add_gap(pc_code *code);

const char *pc_lines_of(const pc_code *code);
void pc_code_free(pc_code *code);

/* Whether the name stands in the text, outside comments and strings, and not as a part of a longer one. */
bool pc_mentions(const char *text, const char *name);

/* Puts `function(name)` wherever the name stands so. */
void pc_wrap_name(pc_code *code, const char *name, const char *function);

/* Indents the lines by their braces, and wraps those that are too long. */
void pc_lay_out(FILE *stream, const pc_code *code);

size_t pc_count_lines(const char *text);

#endif
