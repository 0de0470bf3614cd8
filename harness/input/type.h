/* The types of keys and items, as one table. A new type is a row in type.c, besides its public code and width
 * in primcheck/call.h.
 *
 * No type can be wider than 128 bits: patterns, references, certificates and digests all pass an item as one
 * pc_bits, which is the widest integer that both C and the GPU compilers have. */
#ifndef PC_INPUT_TYPE_H
#define PC_INPUT_TYPE_H

#include "case/choice.h"
#include "input/bits.h"

typedef struct pc_type_row {
    const char *name;        /* in case names */
    const char *source_name; /* in CUDA source */
    pc_encoding encoding;

    /* The rest is for floats, and 0 for integers. */
    int digits; /* significant decimal digits that tell any two values apart */

    /* Float sums are made exact by adding only small whole numbers. A scan adds the differences between
     * integers of the first width. Any stretch of those sums exactly, with any init, and so does any choice
     * among 128 neighbours: libraries add those in strides, as vectors. A reduction adds signed integers of
     * the second width. */
    uint32_t scan_term_width;
    uint32_t reduction_term_width;
} pc_type_row;

/* By pc_type. */
extern const pc_type_row pc_types[];

/* The values of a parameter that names a type. The first has all types. The second has `same`, and then the
 * types that the references can compute with. */
extern const pc_choice pc_key_choices[], pc_out_choices[];

static inline const char *pc_type_name(pc_type type) {
    return pc_types[type].name;
}

static inline pc_encoding pc_encoding_of(pc_type type) {
    return pc_types[type].encoding;
}

#endif
