/* One request to a subject: an op, its parameters and its arrays. docs/ops.md gives each op's contract. */
#ifndef PRIMCHECK_CALL_H
#define PRIMCHECK_CALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One bit each, so that a subject can name several. */
typedef enum pc_op_code {
    PC_SORT = 1 << 0,
    PC_SEGSORT = 1 << 1,
    PC_SCAN = 1 << 2,
    PC_KEYSCAN = 1 << 3,
    PC_SELECT = 1 << 4,
    PC_PARTITION = 1 << 5,
    PC_UNIQUE = 1 << 6,
    PC_RLE = 1 << 7,
    PC_HEADS = 1 << 8,
    PC_SEGREDUCE = 1 << 9,
    PC_GATHER = 1 << 10,
    PC_RELABEL = 1 << 11,
    PC_BUCKETSORT = 1 << 12,
    PC_TOPK = 1 << 13,
    PC_MERGE = 1 << 14,
    PC_SEGSCAN = 1 << 15,
    PC_KEYREDUCE = 1 << 16,
    PC_HISTOGRAM = 1 << 17,
    PC_SEARCH = 1 << 18,
} pc_op_code;

typedef enum pc_type {
    PC_NONE,
    PC_U8,
    PC_I8,
    PC_U16,
    PC_I16,
    PC_U32,
    PC_I32,
    PC_U64,
    PC_I64,
    PC_F16,
    PC_BF16,
    PC_F32,
    PC_F64,
    PC_U128,
    /* Structs of so many bytes, only for a contract that has allows_structs. */
    PC_STRUCT12,
    PC_STRUCT24,
    PC_STRUCT776,
} pc_type;

typedef enum pc_operator {
    PC_SUM,
    PC_MIN,
    PC_MAX,
    PC_AFFINE,
    PC_ARGMIN,
    PC_ARGMAX,
    PC_CHECKED, /* only for a contract that has allows_checked */
} pc_operator;

/* The harness owns this struct, and later releases only append to it. Fields that an op does not use are
 * zero. So are the arrays, the scratch and the stream while a subject is asked to accept the call. */
typedef struct pc_call {
    pc_op_code op;
    uint64_t n;
    pc_type count;    /* PC_I64, PC_I32 or PC_U32: the type in which to pass n on to a library. n fits it. */
    pc_type key;      /* of keys_in and keys_out */
    pc_type value;    /* of values_in and values_out; PC_NONE for keys alone */
    pc_type item;     /* of items_in */
    pc_type item_out; /* of items_out: `item`, a wider type in some scans, or a histogram's counter */
    bool inplace; /* each *_out array is the *_in array of the same name (for heads, flags_out is keys_in) */
    bool graph;   /* the stream is being captured */
    uint32_t shift; /* the data arrays start so many items past a 256-byte boundary */

    /* sort, segsort, topk, merge, search */
    bool descending;    /* for topk: the largest keys */
    uint32_t begin_bit; /* the half-open window of key bits to sort on; the whole key is 0 to its width */
    uint32_t end_bit;
    bool argsort; /* values_in holds each key's position inside its segment, so a subject need not read it */

    /* segsort, segreduce, segscan, topk */
    uint64_t segment_count;
    uint64_t longest_segment;
    uint64_t row_length; /* if not 0, segment s is exactly s * row_length up to (s + 1) * row_length */
    bool contiguous;     /* the segments lie in address order and cover all n items */

    /* scan, keyscan, segscan, segreduce, keyreduce */
    pc_operator with;
    bool exclusive;
    bool has_init;
    uint64_t init; /* the bits of an `item_out` value; the operator's identity unless has_init */

    /* select, partition */
    bool by_predicate; /* keep the items whose lowest bit is set; there is no flags_in */
    uint32_t ways;     /* partition: 2 or 3 */

    /* rle */
    bool nontrivial;

    /* Device memory. An array that the call uses is never NULL, even when it is empty. */
    const void *keys_in;
    const void *values_in;
    const void *items_in;
    const uint8_t *flags_in;
    const int64_t *begins_in;
    const int64_t *ends_in;
    const int64_t *indices_in;
    void *keys_out;
    void *values_out;
    void *items_out;
    void *second_out; /* three-way partition: the second part */
    void *rest_out;   /* three-way partition: the items of neither part */
    uint8_t *flags_out;
    int64_t *offsets_out;
    int64_t *lengths_out;
    int64_t *indices_out;
    int64_t *labels_out;
    int64_t *count_out; /* one count; two for a three-way partition */

    void *scratch; /* dirty, and never NULL */
    size_t scratch_bytes;
    void *stream; /* a cudaStream_t or a hipStream_t */

    /* Guarded, dirty device memory on a 256-byte boundary, for subjects that cannot size their scratch
     * beforehand. It lasts until the call is checked. NULL if refused, out of memory, or under `graph`. */
    void *(*allocate)(const struct pc_call *call, size_t bytes);
    void *allocator; /* the state behind `allocate` */

    /* bucketsort. `n` counts this rank's keys_in, and keys_out has room for the keys of all ranks. */
    uint32_t key_bits;            /* every key is below 2 to this power */
    uint64_t total_n;             /* over all ranks */
    const struct pc_ranks *ranks; /* in primcheck/ranks.h */

    /* with=checked: a word of device memory, in which the operator stores any operand that is junk. */
    uint64_t *junk_out;

    /* Only for a contract that has allows_iterator: hand the library its inputs through a computed iterator,
     * and not as pointers. */
    bool through_iterator;

    /* topk. Segment s has its outputs from s * k on: k of them, or all its keys if it has fewer. */
    uint64_t k;

    /* merge. keys_in and values_in hold first_n of the n items, and the second arrays hold the others. */
    uint64_t first_n;
    const void *second_keys_in;
    const void *second_values_in;

    /* segscan */
    uint64_t stride; /* inside a segment, each item goes on from the one so many before it; at least 1 */
    bool reverse;    /* from each segment's end to its start */

    /* histogram. items_out has a count for each bin, and each bin holds its lower edge but not its upper. */
    uint64_t bins;
    pc_type edge;         /* of the edges, which may be wider than the items */
    bool even;            /* the bins divide the range evenly, and there is no edges_in */
    uint64_t lower_edge;  /* with `even`: the bits of the first bin's lower edge */
    uint64_t upper_edge;  /* and of the last bin's upper edge */
    const void *edges_in; /* bins + 1 of them, none below the one before */

    /* search. keys_in is sorted, and indices_out has a position for each query. */
    uint64_t query_count;
    bool upper_bound;    /* the position after the keys that equal the query, and not the one before them */
    bool sorted_queries; /* the queries are in order too, as the keys are */
    const void *queries_in;
} pc_call;

static inline uint32_t pc_type_bytes(pc_type type) {
    switch (type) {
    case PC_U8:
    case PC_I8:
        return 1;
    case PC_U16:
    case PC_I16:
    case PC_F16:
    case PC_BF16:
        return 2;
    case PC_U32:
    case PC_I32:
    case PC_F32:
        return 4;
    case PC_U64:
    case PC_I64:
    case PC_F64:
        return 8;
    case PC_U128:
        return 16;
    case PC_STRUCT12:
        return 12;
    case PC_STRUCT24:
        return 24;
    case PC_STRUCT776:
        return 776;
    default:
        return 0;
    }
}

static inline bool pc_type_is_float(pc_type type) {
    return type == PC_F16 || type == PC_BF16 || type == PC_F32 || type == PC_F64;
}

static inline bool pc_type_is_signed(pc_type type) {
    return type == PC_I8 || type == PC_I16 || type == PC_I32 || type == PC_I64;
}

/* Whether a sort looks at only some of the key's bits. */
static inline bool pc_call_has_window(const pc_call *call) {
    return call->end_bit - call->begin_bit != 8 * pc_type_bytes(call->key);
}

#endif
