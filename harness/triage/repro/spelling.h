/* Writes types, items and comments as a reproducer's C++ source needs them. */
#ifndef PC_TRIAGE_REPRO_SPELLING_H
#define PC_TRIAGE_REPRO_SPELLING_H

#include "ops/common/data.h"

#include <stdio.h>

/* CUDA's name for the type, and the unsigned type as wide; "" for PC_NONE. */
const char *pc_source_type(pc_type type);
const char *pc_bits_type(pc_type type);

pc_item_text pc_hex_literal(pc_bits bits);

/* An integer, or the bits of a float. */
pc_item_text pc_source_literal(pc_type type, pc_bits item);

/* Any text, as lines that begin with the marker, for C++ or for a shell. None of it can become code. */
void pc_write_comment(FILE *stream, const char *marker, const char *text);

#endif
