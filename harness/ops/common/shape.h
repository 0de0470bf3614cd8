/* The shape of a case: the call that a subject gets, and a description of each array in it. It holds no
 * items. Device code includes this too. */
#ifndef PC_OPS_COMMON_SHAPE_H
#define PC_OPS_COMMON_SHAPE_H

#include "input/source.h"
#include "input/type.h"
#include "primcheck/subject.h"

enum {
    PC_MOST_ARRAYS = 8
};

/* Which items of an output the op defines. The others must stay untouched. */
typedef enum pc_extent {
    PC_WHOLE,
    PC_IN_SEGMENTS,
    PC_IN_FIRST_K, /* each segment has k places, and fills as many as it has items */
    PC_TO_COUNT,
    PC_TO_SECOND_COUNT,
    PC_TO_REMAINDER, /* n less both counts */
} pc_extent;

typedef enum pc_content {
    PC_COMPUTED, /* floats compare by class */
    PC_MOVED,    /* items of an input, bit for bit */
    PC_CARRIED,  /* moved along with those of the array before it */
} pc_content;

typedef struct pc_array {
    const char *name; /* its field in pc_call */
    size_t slot;      /* that field's offset */
    pc_type type;
    uint64_t length;
    bool per_segment; /* it has an item for each segment */

    /* The offsets in pc_call of the fields that fall by one with each item that it loses, or 0. Arrays that
     * have the same first one are equally long. */
    size_t counted_in[2];

    pc_source source;  /* inputs */
    const void *given; /* a user's items, which stand in for the source's; see ops/common/given.h */
    uint64_t unread;   /* so many of its items a subject need not read */

    pc_extent extent; /* outputs */
    pc_content content;
    const struct pc_array *replaces; /* the input whose memory it has, in place */
} pc_array;

typedef struct pc_shape {
    const struct pc_op *op;
    pc_call call;                    /* without arrays */
    pc_array arrays[PC_MOST_ARRAYS]; /* the inputs come first */
    uint32_t input_count;
    uint32_t array_count;
    bool from_file;       /* some input is a user's, so only the host can make it */
    uint64_t file_digest; /* of what was read */
    bool file_unread;     /* the file could not be read, so the inputs cannot be made */
    pc_segments segments;
} pc_shape;

/* The array that a call holds for this one. */
static inline void *pc_array_in(const pc_call *call, const pc_array *array) {
    return *(void *const *)((const char *)call + array->slot);
}

static inline void pc_place_array(pc_call *call, const pc_array *array, void *memory) {
    *(void **)((char *)call + array->slot) = memory;
}

static inline uint64_t pc_array_bytes(const pc_array *array) {
    return array->length * pc_type_bytes(array->type);
}

static inline bool pc_is_input(const pc_shape *shape, const pc_array *array) {
    return array < shape->arrays + shape->input_count;
}

/* Whether an output has a span of defined items for each segment, perhaps with gaps between them. */
static inline bool pc_has_spans(const pc_array *array) {
    return array->extent == PC_IN_SEGMENTS || array->extent == PC_IN_FIRST_K;
}

/* In an output that is PC_IN_FIRST_K, the span of a segment with this index in begins_in. */
PC_ANYWHERE pc_span pc_first_k(uint64_t k, uint64_t index, pc_span segment) {
    const uint64_t length = segment.end - segment.begin;
    const pc_span span = {index * k, index * k + (length < k ? length : k)};
    return span;
}

/* What a check costs goes by this: n, unless an array is longer, as the queries of a search may be. */
static inline uint64_t pc_longest_array(const pc_shape *shape) {
    uint64_t longest = shape->call.n;
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        longest = array->length > longest ? array->length : longest;
    }
    return longest;
}

/* Whether the input at this offset in pc_call holds keys, which have an order and may have a range. */
static inline bool pc_holds_keys(size_t slot) {
    return slot == offsetof(pc_call, keys_in) || slot == offsetof(pc_call, second_keys_in) ||
           slot == offsetof(pc_call, queries_in);
}

/* Whether the contract lets a subject overwrite all of this array, besides the items that it must write. */
static inline bool pc_may_overwrite(const pc_shape *shape, const pc_contract *contract,
                                    const pc_array *array) {
    if (pc_is_input(shape, array)) {
        return contract->clobbers_input &&
               (array->slot == offsetof(pc_call, keys_in) || array->slot == offsetof(pc_call, values_in) ||
                array->slot == offsetof(pc_call, items_in) ||
                array->slot == offsetof(pc_call, second_keys_in) ||
                array->slot == offsetof(pc_call, second_values_in));
    }
    return pc_has_spans(array) ? contract->clobbers_gaps
                               : array->extent != PC_WHOLE && contract->clobbers_tail;
}

/* Whether the contract has a subject leave this output alone. */
static inline bool pc_is_left_out(const pc_contract *contract, const pc_array *array) {
    return contract->indices_only && array->slot == offsetof(pc_call, keys_out);
}

static inline bool pc_ends_at_count(const pc_array *array) {
    return array->extent == PC_TO_COUNT || array->extent == PC_TO_SECOND_COUNT ||
           array->extent == PC_TO_REMAINDER;
}

/* How many items of an output that is not in segments are defined, given the right counts. */
static inline uint64_t pc_defined_length(const pc_array *array, const int64_t *counts) {
    switch (array->extent) {
    case PC_TO_COUNT:
        return (uint64_t)counts[0];
    case PC_TO_SECOND_COUNT:
        return (uint64_t)counts[1];
    case PC_TO_REMAINDER:
        return array->length - (uint64_t)(counts[0] + counts[1]);
    default:
        return array->length;
    }
}

#endif
