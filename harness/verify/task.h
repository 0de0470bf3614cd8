/* The unit of work with which a device makes and checks a case's arrays. A step is a small function of one
 * index, such as "item i is not below item i - 1". A task applies one step to each index of a range, in any
 * order, and counts the flaws: the places where a step's condition does not hold. Steps compile for the host
 * too, which repeats some of them in case the device under test computes wrongly. */
#ifndef PC_VERIFY_TASK_H
#define PC_VERIFY_TASK_H

#include "input/digest.h"
#include "ops/common/order.h"
#include "ops/common/shape.h"
#include "verify/slot.h"

enum {
    PC_CHUNK = 128, /* the items under a leaf of the tree */
    PC_FAN = 16,    /* the nodes under any other node */
    PC_MOST_PASSED_OVER = 16,
};

/* What the checker and the kernels need to know of a step. A step has any number of these. */
enum {
    /* It is worth the compile time of extra kernels for 8-bit and 32-bit integers. */
    PC_STEP_NARROWED = 1 << 0,
    /* Each index covers many items, so the host repeats fewer of them. */
    PC_STEP_LONG = 1 << 1,
    /* Each index stands for PC_CHUNK items of the input. */
    PC_STEP_BY_CHUNKS = 1 << 2,
    /* Each flaw is exactly one wrong item. A step that compares neighbours cannot promise that. */
    PC_STEP_FINDS_SINGLE_ITEMS = 1 << 3,

    /* The rest are for the steps of memory_steps.h and tree.h. */
    PC_STEP_ON_ONE_ARRAY = 1 << 4, /* it reads the task's `view`, and not its `views` */
    PC_STEP_NOT_SAMPLED = 1 << 5,  /* the host does not repeat it where the device finds no flaw */
    PC_STEP_WRITES_FILL = 1 << 6,
    PC_STEP_WRITES_INPUT = 1 << 7,
    PC_STEP_WRITES_TREE = 1 << 8,
};

struct pc_task;
struct pc_tally;

typedef struct pc_step {
    const char *name; /* by which a backend finds its kernel */
    void (*take)(const struct pc_task *task, uint64_t index, struct pc_tally *tally);
    uint32_t traits;
} pc_step;

/* Defines the pc_step `step`. kernels/verify/verify.cu has its own version of this, which makes kernels. */
#ifndef __cplusplus
#define PC_STEP(step, function, traits) static const pc_step step = {#step, function, traits}
#endif

/* An array on the device. */
typedef struct pc_view {
    void *memory;
    pc_encoding encoding;
    uint32_t struct_bytes; /* 0 unless its items are structs */
} pc_view;

/* What a range of items comes to: two counts, or a reduction's value and position. */
typedef struct pc_node {
    uint64_t first;
    uint64_t second;
} pc_node;

typedef struct pc_task {
    pc_step step;
    uint64_t begin;
    uint64_t end;
    uint32_t slot;
    pc_view view; /* that slot's, and its source, so that a kernel need not index the task */
    pc_source source;
    uint32_t level;
    uint32_t pass;     /* for a certificate that takes the same steps several times */
    uint32_t original; /* the input that an untouched item of `slot` must equal; PC_SLOTS for fill values */
    bool by_class;     /* the array in `slot` is computed */
    pc_extent extent;  /* and may have gaps */
    pc_span range;     /* of addresses */
    uint64_t fill_seed;
    uint64_t fill_mask; /* flips bits of each word of fill values */

    /* Wrong items that have been counted, and are now no flaws: see pc_item_key and pc_slot_key. */
    uint32_t passed_over_count;
    uint64_t passed_over[PC_MOST_PASSED_OVER];

    pc_call call;
    pc_contract contract;
    pc_order order;
    pc_encoding accumulator;
    pc_view views[PC_SLOTS];
    pc_source sources[PC_INPUT_SLOTS];
    bool regenerate; /* the inputs in memory are not to be relied on */
    const pc_segments *segments;
    pc_node *tree;   /* level after level, from the leaves up */
    uint64_t leaves; /* the items under the whole tree: n, unless the certificate sets it */
    uint8_t *marks;  /* a certificate's working memory, other than a tree */
    pc_node counts;  /* the whole tree's, or else whatever the certificate puts here */

    /* On the host, where device memory must be fetched. Stores are then left out. NULL otherwise. */
    pc_bits (*fetch)(void *fetcher, const void *address, uint32_t bytes);
    void *fetcher;
} pc_task;

typedef struct pc_flaw {
    const char *property;
    uint32_t slot;
    uint64_t index;
    bool has_expected;
    pc_bits expected;
    pc_bits got;
} pc_flaw;

/* A task's result. What the sum means is up to the step. */
typedef struct pc_tally {
    uint64_t sum;
    uint64_t flaws;
    uint64_t first_step; /* the lowest index with a flaw, complemented so that a tally starts as zeros */
    pc_flaw flaw;        /* the first one; only the host keeps it */
} pc_tally;

/* A backend's module may export `pc_verifier primcheck_verifier(void)`. That is no public interface: one from
 * another release is passed over. */
typedef struct pc_verifier {
    const char *version;
    size_t task_bytes;

    /* Enqueues the task, which adds to a tally in device memory. */
    const char *(*launch)(const pc_task *task, pc_tally *tally, void *stream);
} pc_verifier;

/* To be called after each step, of indices that rise. */
PC_ANYWHERE void pc_note_first_flaw(pc_tally *tally, uint64_t index) {
    if (tally->flaws != 0 && tally->first_step == 0) {
        tally->first_step = ~index;
    }
}

#ifndef __cplusplus
/* Takes a task's steps on the host, one after another. */
static inline void pc_perform_here(const pc_task *task, pc_tally *tally) {
    for (uint64_t index = task->begin; index < task->end; index++) {
        task->step.take(task, index, tally);
        pc_note_first_flaw(tally, index);
    }
}
#endif

/* Item i of any device memory that holds numbers, whether this runs on the device or on the host. */
PC_ANYWHERE pc_bits pc_peek(const pc_task *task, const void *array, uint32_t bytes, uint64_t i) {
#ifndef __cplusplus
    if (task->fetch != NULL) {
        return task->fetch(task->fetcher, (const char *)array + i * bytes, bytes);
    }
#endif
    (void)task;
    return pc_load(array, bytes, i);
}

/* Item i of an array of any type. */
PC_ANYWHERE pc_bits pc_viewed(const pc_task *task, pc_view view, uint64_t i) {
    if (view.struct_bytes == 0) {
        return pc_peek(task, view.memory, view.encoding.width / 8, i);
    }
#ifndef __cplusplus
    /* A struct may lie across two of the stretches that the host fetches, but none of its pieces does. */
    if (task->fetch != NULL) {
        const uint32_t pieces = view.struct_bytes / 4;
        pc_struct_reader reader = {0};
        for (uint32_t p = 0; p < pieces; p++) {
            pc_read_piece(&reader, p, (uint32_t)pc_peek(task, view.memory, 4, i * pieces + p));
        }
        return pc_item_read(&reader);
    }
#endif
    return pc_load_struct(view.memory, view.struct_bytes, i);
}

PC_ANYWHERE pc_bits pc_stored(const pc_task *task, uint32_t slot, uint64_t i) {
    return pc_viewed(task, task->views[slot], i);
}

PC_OUT_OF_LINE pc_bits pc_make_any_item(const pc_source *source, const pc_segments *segments, uint64_t i) {
    return pc_source_item(source, segments, i);
}

/* Makes an input item afresh. The commonest sources have a short cut. */
PC_ANYWHERE pc_bits pc_make_item(const pc_task *task, const pc_source *source, uint64_t i) {
    if (source->kind == PC_FROM_PATTERN && source->pattern.kind == PC_RANDOM &&
        source->encoding.exponent_width == 0 && source->range.below == 0) {
        return pc_random_bits(source->pattern.random, source->start + i, 0) & pc_ones(source->encoding.width);
    }
    if (source->kind == PC_FROM_POSITIONS) {
        return (source->start + i) & pc_ones(source->encoding.width);
    }
    /* A pointer into the task would force a narrowed kernel to keep its whole copy of the task in memory. */
    const pc_source copy = *source;
    return pc_make_any_item(&copy, task->segments, i);
}

/* Item i of an input, as it was before the subject ran. */
PC_ANYWHERE pc_bits pc_input(const pc_task *task, uint32_t slot, uint64_t i) {
    return task->regenerate ? pc_make_item(task, &task->sources[slot], i) : pc_stored(task, slot, i);
}

PC_ANYWHERE void pc_add_flaw(pc_tally *tally, pc_flaw flaw) {
#ifndef __cplusplus
    tally->flaw = tally->flaws == 0 ? flaw : tally->flaw;
#endif
    (void)flaw;
    tally->flaws++;
}

/* Counts a flaw unless `holds`, which it returns. `property` says what is wrong, as in "not in order". */
PC_ANYWHERE bool pc_demand(pc_tally *tally, bool holds, const char *property, uint32_t slot, uint64_t index) {
    if (!holds) {
        const pc_flaw flaw = {property, slot, index, false, 0, 0};
        pc_add_flaw(tally, flaw);
    }
    return holds;
}

PC_ANYWHERE uint64_t pc_slot_key(uint32_t slot) {
    return pc_mix(slot + 1);
}

PC_ANYWHERE uint64_t pc_item_key(uint32_t slot, pc_bits expected, pc_bits got) {
    return pc_item_digest(got, pc_item_digest(expected, slot));
}

PC_OUT_OF_LINE bool pc_is_passed_over(const pc_task *task, uint32_t slot, pc_bits expected, pc_bits got) {
    const uint64_t key = pc_item_key(slot, expected, got);
    bool found = false;
    for (uint32_t i = 0; i < task->passed_over_count; i++) {
        found |= task->passed_over[i] == key || task->passed_over[i] == pc_slot_key(slot);
    }
    return found;
}

/* For a flaw that is just one wrong item. */
PC_ANYWHERE void pc_add_wrong(const pc_task *task, pc_tally *tally, pc_flaw flaw) {
    if (task->passed_over_count == 0 || !pc_is_passed_over(task, flaw.slot, flaw.expected, flaw.got)) {
        pc_add_flaw(tally, flaw);
    }
}

/* The output item must equal `expected` bit for bit. */
PC_ANYWHERE void pc_expect_moved(const pc_task *task, pc_tally *tally, uint32_t slot, uint64_t index,
                                 pc_bits expected) {
    const pc_bits got = pc_stored(task, slot, index);
    if (got != expected) {
        const pc_flaw flaw = {"wrong item", slot, index, true, expected, got};
        pc_add_wrong(task, tally, flaw);
    }
}

/* The same, but floats compare by class: see pc_class_of. */
PC_ANYWHERE void pc_expect_computed(const pc_task *task, pc_tally *tally, uint32_t slot, uint64_t index,
                                    pc_bits expected) {
    const pc_encoding encoding = task->views[slot].encoding;
    const pc_bits got = pc_class_of(encoding, pc_stored(task, slot, index));
    const pc_bits right = pc_class_of(encoding, expected);
    if (got != right) {
        const pc_flaw flaw = {"wrong result", slot, index, true, right, got};
        pc_add_wrong(task, tally, flaw);
    }
}

/* Where the value at i of the output says that its key came from, in this span of the input. */
PC_ANYWHERE uint64_t pc_origin(const pc_task *task, pc_span span, uint64_t i) {
    const uint64_t value = (uint64_t)pc_stored(task, PC_SLOT(values_out), i);
    if (task->sources[PC_SLOT(values_in)].kind == PC_FROM_MIXED_POSITIONS) {
        return pc_unmixed_position(task->views[PC_SLOT(values_out)].encoding.width, value);
    }
    return value + (task->call.argsort ? span.begin : 0);
}

/* The segment that item i lies in, or after the gap that it lies in. Without segments, all n items. */
PC_ANYWHERE pc_span pc_span_at(const pc_task *task, uint64_t i) {
    const pc_span whole = {0, task->call.n};
    return task->segments == NULL
               ? whole
               : pc_segment_in_order(task->segments, pc_segment_reaching(task->segments, i));
}

#endif
