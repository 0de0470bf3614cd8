/* An implementation under test. docs/subjects.md walks through writing one. */
#ifndef PRIMCHECK_SUBJECT_H
#define PRIMCHECK_SUBJECT_H

#include "primcheck/call.h"

typedef enum pc_float_order {
    PC_RADIX_ORDER,  /* -NaN < -inf ... -0 = +0 ... +inf < +NaN */
    PC_TOTAL_ORDER,  /* the same, but -0 < +0 */
    PC_LESS_ORDER,   /* by `<`, so a NaN key is outside the contract */
    PC_NANS_HIGHEST, /* by `<`, with all NaNs equal and above +inf, so a descending sort has them first */
    PC_NANS_LAST,    /* the same, but they come last in both directions */
} pc_float_order;

typedef enum pc_partition_order {
    PC_BOTH_IN_ORDER,
    PC_REJECTED_REVERSED, /* two ways only */
    PC_ANY_ORDER,
} pc_partition_order;

/* What a subject promises for one call. It starts as all zeros, which is the strictest reading of the output
 * and the plainest way to be called. The harness owns it, and later releases only append to it. */
typedef struct pc_contract {
    /* The answer */
    bool unstable;
    pc_float_order float_order;
    bool window_excludes_zeros; /* under a bit window, a float key of +0 or -0 is outside the contract */
    bool indices_only;          /* a sort writes values_out and leaves keys_out alone */
    pc_type accumulator;        /* where integer scans wrap and float sums round; PC_NONE for the output */
    pc_partition_order partition_order;
    bool starts_from_infinity; /* float minima and maxima start there, not from the largest finite value */
    int64_t empty_index;       /* what argmin and argmax give for an empty segment */

    /* What it may overwrite */
    bool clobbers_input; /* keys_in, values_in and items_in */
    bool clobbers_tail;  /* outputs past the count, up to their full length */
    bool clobbers_gaps;  /* outputs between segments */

    /* How it may be called. The harness skips what is not allowed here. */
    bool allows_inplace;
    bool allows_graph;
    uint32_t scratch_alignment; /* in bytes, up to 256; 0 for any */
    bool synchronous;           /* it works outside the call's stream, such as on the null stream */

    /* The keys that it takes: from lowest_key up to, but not including, key_limit. Floats lie between these
     * whole numbers. A limit of 0 means any key. */
    int64_t lowest_key;
    uint64_t key_limit;

    /* More about the answer */
    uint64_t error_tile;  /* a float sum's error also follows the other items in tiles of this many */
    bool unordered;       /* select, partition and unique may write their items in any order */
    bool propagates_nans; /* a minimum or maximum of floats is NaN if any of them is */
    bool deterministic;   /* where several answers are right, it gives the same one every time */

    /* More about how it may be called */
    bool allows_index64;  /* an argsort with 64-bit indices, if it also takes 32-bit ones */
    bool allows_checked;  /* a scan with=checked, whose operator reports junk in junk_out */
    bool allows_structs;  /* keys, values and items whose type is a struct */
    bool allows_iterator; /* a call with through_iterator */

    /* More about the answer */
    bool keeps_last_ties; /* of keys that tie for the last places, topk keeps the last and not the first */
    bool includes_upper_edge; /* a histogram's last bin holds its upper edge too, as NumPy's does */
    bool needs_items_in_bins; /* a histogram must never be given an item that lies in no bin */
} pc_contract;

/* Each function returns NULL, or text that stays valid until the thread's next call to the subject. They are
 * called from several threads at once, unless the contract says `synchronous`. */
typedef struct pc_subject {
    const char *name;    /* family/name, in letters, digits, '.', '_' and '-' */
    uint32_t ops;        /* pc_op_code bits */
    const char *library; /* optional, like `version` */
    const char *version;

    /* Fills in the contract, or returns the reason for declining. It must not touch the device. NULL accepts
     * every call under the all-zero contract. */
    const char *(*accept)(const pc_call *call, pc_contract *contract);

    /* Sets the scratch that `run` needs, or returns an error. The arrays are not placed yet. NULL for none.
     */
    const char *(*size_scratch)(const pc_call *call, size_t *bytes);

    /* Enqueues the work on call->stream, or returns an error. */
    const char *(*run)(const pc_call *call);
} pc_subject;

#define PC_JOIN_EXPANDED(a, b) a##b
#define PC_JOIN(a, b) PC_JOIN_EXPANDED(a, b)

/* Adds a subject to the module that this file is linked into. The arguments initialise a pc_subject. */
#define PC_SUBJECT(...)                                                                                      \
    static pc_subject PC_JOIN(pc_subject_, __LINE__) = {__VA_ARGS__};                                        \
    static pc_subject *PC_JOIN(pc_subject_entry_, __LINE__)                                                  \
        __attribute__((used, unused, section("pc_subjects"))) = &PC_JOIN(pc_subject_, __LINE__)

#endif
