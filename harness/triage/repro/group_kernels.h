/* The kernels around a block- or warp-level primitive, which follow those of kernels/vendor/group_*.h. Each
 * function adds a kernel and its launch. `library` is the primitive's class, and `storage` the name of that
 * class's type of shared memory, or NULL. The kernel calls them `Library` and `storage`. */
#ifndef PC_TRIAGE_REPRO_GROUP_KERNELS_H
#define PC_TRIAGE_REPRO_GROUP_KERNELS_H

#include "triage/repro/rows.h"

typedef struct pc_primitive {
    const pc_row *row;
    const char *library;
    const char *storage;
    pc_code body;
} pc_primitive;

typedef enum pc_padding {
    PC_RADIX_PADDING,   /* the last key in a radix sort's order */
    PC_LAST_PADDING,    /* the last by `<` */
    PC_IGNORED_PADDING, /* the first by `<`, for a primitive that is told how many keys are valid */
} pc_padding;

/* The body sorts `keys` and any `values`, of which `valid` count, out of `tile`. It may use `in_order`, and
 * the key `last`. This frees the body, which the other two kernels do not have. */
void pc_add_sort_kernel(pc_call_text *text, pc_primitive *primitive, pc_padding padding);

/* How a library spells its scans of `mine` with `with`. All but the last two pass `aggregate...` on. */
typedef struct pc_scan_calls {
    const char *with; /* the operator's type */
    const char *inclusive;
    const char *exclusive_from; /* from prefix.total */
    const char *inclusive_from;
    const char *inclusive_from_since; /* a condition for the preprocessor */
    const char *with_callback;        /* with `prefix` */
    const char *partial;              /* of the `valid` items; NULL if it has none */
    const char *partial_since;
} pc_scan_calls;

void pc_add_scan_kernel(pc_call_text *text, pc_primitive *primitive, const pc_scan_calls *calls);

/* `flag` adds a call that sets `heads`, `tails` or both from `keys` and `differ`. It gets the keys before and
 * after the tile, each with a comma before it, or "" where there is none. */
void pc_add_heads_kernel(pc_call_text *text, pc_primitive *primitive,
                         void (*flag)(pc_code *code, const pc_row *row, const char *before,
                                      const char *after));

/* The library's type of the call's values, where it has `empty` for keys alone. */
static inline const char *pc_value_or(const pc_call *call, const char *empty) {
    return pc_has_values(call) ? pc_source_type(call->value) : empty;
}

#endif
