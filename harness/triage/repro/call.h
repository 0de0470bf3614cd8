/* The library call of each vendor's subject, as a reproducer makes it. It must be the call that the subject's
 * adapter makes, with the same types; docs/development.md says how that is tested.
 *
 * The arrays have the names of pc_call's fields. `n` has the case's count type, `segments` counts the
 * segments, and `k` is that of top-k. A name that kernels/vendor/repro/ defines brings its definition with
 * it. */
#ifndef PC_TRIAGE_REPRO_CALL_H
#define PC_TRIAGE_REPRO_CALL_H

#include "triage/repro/code.h"
#include "triage/repro/spelling.h"

typedef struct pc_call_text {
    const pc_call *call;
    bool hip;
    uint32_t wave_size;
    const char *stream; /* a last argument, with its comma; "" for the default stream */

    pc_code declarations; /* outside any function */
    pc_code setup;        /* once, before the scratch is allocated. It may call `allocate` */
    pc_code work;         /* on the stream. It may be captured or repeated */
    pc_code after;        /* once the work has ended */
    bool has_scratch;
    bool writable;        /* the keys, values and items are passed as pointers to non-const */
    const char *pointers; /* the inputs that stay pointers in a call through an iterator */
    bool declined;        /* no short program makes this call as the adapter does */
} pc_call_text;

typedef struct pc_arguments {
    char text[256];
} pc_arguments;

typedef struct pc_vendor_call {
    const char *name;    /* the subject's, after its family */
    const char *headers; /* separated by spaces, each as the library's `header` takes it */
    void (*write)(pc_call_text *text);
} pc_vendor_call;

/* Each ends with a NULL name. hipCUB has the calls of CUB, and rocThrust those of Thrust. */
extern const pc_vendor_call pc_cub_calls[], pc_thrust_calls[], pc_rocprim_calls[];
extern const pc_vendor_call pc_cub_group_calls[], pc_rocprim_group_calls[]; /* block- and warp-level */

typedef struct pc_library {
    const char *family;
    const char *name;
    const char *version;   /* its macro */
    const char *header[2]; /* what stands before and after a header's name */
    bool hip;
    const pc_vendor_call *calls[2];
} pc_library;

typedef struct pc_vendor {
    const pc_library *library;
    const pc_vendor_call *call; /* NULL for a subject that is no vendor's */
} pc_vendor;

pc_vendor pc_find_vendor(const char *subject);

/* Adds a call in the manner of CUB and rocPRIM: once to size the scratch, and once to do the work. The text
 * is FUNCTION(ARGUMENTS), without the scratch, its size and the stream. */
PC_PRINTF(2) void pc_call_with_scratch(pc_call_text *text, const char *format, ...);

/* Copies n items from the array STEM_in to STEM_out, for an algorithm that works only in place. */
void pc_copy_to_output(pc_call_text *text, const char *stem);

/* The same for the keys and any values. */
void pc_copy_pairs_to_output(pc_call_text *text);

/* Sets up `key_buffer` and any `value_buffer`, of this template, and gives them as arguments. */
const char *pc_double_buffers(pc_call_text *text, const char *type);

/* Copies the buffers that this member function chooses to the outputs, unless they are there already. */
void pc_copy_current(pc_call_text *text, const char *current);

/* Calls a library's adjacent difference, under one of these names, so that it flags the first key of each
 * run.
 */
void pc_flag_heads(pc_call_text *text, const char *copying, const char *in_place);

/* Allocates `pairs`, with one of this type for each segment, and afterwards splits them into items_out and
 * indices_out. `position` gives the index from `pair.key` and the segment `s`. */
void pc_reduce_to_pairs(pc_call_text *text, const char *pair, const char *position);

/* Allocates room for all the keys and values in their new order, and afterwards copies the first k of each
 * segment to the outputs. Gives the arguments that pc_sort_arrays would for a sort into that room. */
const char *pc_keep_first_k(pc_call_text *text);

/* Declares `first_n` and `second_n`, the lengths of a merge's inputs. */
void pc_split_n(pc_call_text *text);

/* Of a segscan that is given to a library as lines of one length, which lie end to end. */
static inline uint64_t pc_line_length(const pc_call *call) {
    return call->n == 0 ? 1 : call->row_length / call->stride;
}

static inline bool pc_permutes_lines(const pc_call *call) {
    return call->stride != 1 || call->reverse;
}

/* Sets up `index`, which gives where each item of those lines is stored. */
void pc_index_lines(pc_call_text *text);

/* The input and the output as such lines: pointers where that will do, and otherwise iterators. */
const char *pc_line_arrays(pc_call_text *text);

/* Sets up `lines`, their number, and gives where each begins and ends. */
const char *pc_line_bounds(pc_call_text *text);

/* A histogram's arguments from its counts to its edges. */
pc_arguments pc_bin_arguments(const pc_call *call);

/* The last arguments of a radix sort: the bit window, and before it the decomposer that a struct needs. */
pc_arguments pc_radix_arguments(const pc_call_text *text);

/* "keys_in, keys_out", with the same of any values. */
const char *pc_sort_arrays(const pc_call *call);

/* The call's initial value, in the type of its output. */
pc_literal pc_init_literal(const pc_call *call);

/* The same after a comma, for a scan that takes one; otherwise "". */
pc_arguments pc_init_argument(const pc_call *call);

static inline bool pc_has_values(const pc_call *call) {
    return call->value != PC_NONE;
}

static inline bool pc_finds_position(const pc_call *call) {
    return call->with == PC_ARGMIN || call->with == PC_ARGMAX;
}

#endif
