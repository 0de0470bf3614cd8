/* Writes types, items and comments as a reproducer's C++ source needs them. */
#ifndef PC_TRIAGE_REPRO_SPELLING_H
#define PC_TRIAGE_REPRO_SPELLING_H

#include "ops/common/data.h"

#include <stdio.h>

/* CUDA's name for the type; "" for PC_NONE. */
const char *pc_source_type(pc_type type);

static inline bool pc_is_half(pc_type type) {
    return type == PC_F16 || type == PC_BF16;
}

typedef struct pc_literal {
    char text[96];
} pc_literal;

/* An expression that gives the item to the bit. The second has the item's type too, for a template to take.
 */
pc_literal pc_source_literal(pc_type type, pc_bits item);
pc_literal pc_typed_literal(pc_type type, pc_bits item);

/* Any text, as lines that begin with the marker, for C++ or for a shell. None of it can become code. */
void pc_write_comment(FILE *stream, const char *marker, const char *text);

#endif
