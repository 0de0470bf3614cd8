/* Numbers the arrays of pc_call that certificates can reach. A step names an array by its slot, which is a
 * constant, so that a kernel never has to index its task at run time. */
#ifndef PC_VERIFY_SLOT_H
#define PC_VERIFY_SLOT_H

#include "primcheck/call.h"

/* An array that is appended to pc_call gets a slot by being listed here. Until then, a case that has that
 * array is checked on the host. */
/* clang-format off */
#define PC_INPUT_ARRAYS(ROW) \
    ROW(keys_in) \
    ROW(values_in) \
    ROW(items_in) \
    ROW(flags_in) \
    ROW(begins_in) \
    ROW(ends_in) \
    ROW(indices_in) \
    ROW(second_keys_in) \
    ROW(second_values_in) \
    ROW(edges_in) \
    ROW(queries_in)
#define PC_OUTPUT_ARRAYS(ROW) \
    ROW(keys_out) \
    ROW(values_out) \
    ROW(items_out) \
    ROW(second_out) \
    ROW(rest_out) \
    ROW(flags_out) \
    ROW(offsets_out) \
    ROW(lengths_out) \
    ROW(indices_out) \
    ROW(labels_out) \
    ROW(count_out)
/* clang-format on */

#define PC_SLOT(field) ((uint32_t)PC_SLOT_OF_##field)
#define PC_SLOT_ENUMERATOR(field) PC_SLOT_OF_##field,
#define PC_SLOT_OFFSET(field) offsetof(pc_call, field),

/* The inputs come first. */
enum {
    PC_INPUT_ARRAYS(PC_SLOT_ENUMERATOR) PC_OUTPUT_ARRAYS(PC_SLOT_ENUMERATOR) PC_SLOTS
};

enum {
    PC_INPUT_SLOTS = PC_SLOT_OF_keys_out
};

/* The slot of the array at this offset in pc_call, or PC_SLOTS if it has none. */
static inline uint32_t pc_slot_at(size_t offset) {
    static const size_t offsets[PC_SLOTS] = {PC_INPUT_ARRAYS(PC_SLOT_OFFSET)
                                                 PC_OUTPUT_ARRAYS(PC_SLOT_OFFSET)};
    uint32_t slot = 0;
    while (slot < PC_SLOTS && offsets[slot] != offset) {
        slot++;
    }
    return slot;
}

#endif
