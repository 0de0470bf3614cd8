/* The types of keys and items, as one table. A new type is a row in type.c, besides its public code and width
 * in primcheck/call.h.
 *
 * Patterns, references, certificates and digests all pass an item as one pc_bits, which is the widest integer
 * that both C and the GPU compilers have. A struct is passed as its number, and has the encoding of a u64. */
#ifndef PC_INPUT_TYPE_H
#define PC_INPUT_TYPE_H

#include "case/choice.h"
#include "input/structs.h"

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

/* The values of a parameter that names a type. The first has all types, and the second those that the
 * references can compute with. The third has `same`, and then those of the second that are no structs. */
extern const pc_choice pc_key_choices[], pc_item_choices[], pc_out_choices[];

static inline const char *pc_type_name(pc_type type) {
    return pc_types[type].name;
}

static inline pc_encoding pc_encoding_of(pc_type type) {
    return pc_types[type].encoding;
}

static inline bool pc_is_struct(pc_type type) {
    return type == PC_STRUCT12 || type == PC_STRUCT24 || type == PC_STRUCT776;
}

/* Item `index` of an array in host memory. */
static inline pc_bits pc_get(const void *array, pc_type type, uint64_t index) {
    return pc_is_struct(type) ? pc_load_struct(array, pc_type_bytes(type), index)
                              : pc_load(array, pc_type_bytes(type), index);
}

static inline void pc_put(void *array, pc_type type, uint64_t index, pc_bits item) {
    if (pc_is_struct(type)) {
        pc_store_struct(array, pc_type_bytes(type), index, (uint64_t)item);
    } else {
        pc_store(array, pc_type_bytes(type), index, item);
    }
}

#endif
