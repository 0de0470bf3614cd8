/* Gives a case the first n items of each array that a user's file holds. */
#include "ops/common/given.h"

#include "ops/common/arithmetic.h"
#include "ops/common/given_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool pc_take_n_from_file(pc_case *self, pc_error *error) {
    const pc_snapshot *snapshot = pc_snapshot_of(self, error);
    self->n.number = snapshot != NULL ? pc_snapshot_length(snapshot) : 0;
    return snapshot != NULL;
}

const pc_snapshot *pc_snapshot_for_n(const pc_case *from, pc_error *error) {
    const pc_snapshot *snapshot = pc_snapshot_of(from, error);
    if (snapshot != NULL && from->n.number > pc_snapshot_length(snapshot)) {
        pc_set_error(error, "%s holds only %" PRIu64 " items; leave n out to take them all", from->path,
                     pc_snapshot_length(snapshot));
        return NULL;
    }
    return snapshot;
}

void pc_attach_given(pc_shape *shape, const pc_case *from, pc_array *array) {
    const pc_snapshot *snapshot = pc_snapshot_for_n(from, NULL);
    shape->from_file = true;
    shape->file_unread |= snapshot == NULL;
    if (snapshot == NULL) {
        return;
    }
    shape->file_digest = snapshot->digest;
    if (pc_role_of(array->slot) != PC_ROLE_COUNT) {
        array->given = pc_snapshot_items(snapshot, pc_role_of(array->slot));
    }
}

uint64_t pc_given_length(const pc_case *from, size_t slot, uint64_t otherwise) {
    const pc_snapshot *snapshot = pc_has_file(from) ? pc_snapshot_for_n(from, NULL) : NULL;
    const pc_role role = pc_role_of(slot);
    const bool given = snapshot != NULL && role != PC_ROLE_COUNT && pc_snapshot_items(snapshot, role) != NULL;
    return given ? snapshot->lengths[role] : otherwise;
}

bool pc_given_segments(const pc_case *from, pc_segments *segments) {
    const pc_snapshot *snapshot = pc_snapshot_for_n(from, NULL);
    const int64_t *begins = snapshot != NULL ? pc_snapshot_items(snapshot, PC_ROLE_BEGINS) : NULL;
    if (begins != NULL) {
        pc_listed_segments(begins, pc_snapshot_items(snapshot, PC_ROLE_ENDS),
                           snapshot->lengths[PC_ROLE_BEGINS], (uint64_t)from->n.number, segments);
    }
    return begins != NULL;
}

bool pc_is_given_array(const pc_shape *shape, const pc_array *array) {
    return array->given != NULL ||
           (array->source.kind == PC_FROM_SEGMENT_POSITIONS && shape->segments.period == 0);
}

/* The ends are the array after the begins. */
static void fill_segments(const pc_shape *shape, const pc_array *begins, const pc_call *inputs) {
    const int64_t *listed_begins = begins[0].given;
    const int64_t *listed_ends = begins[1].given;
    for (uint64_t s = 0, kept = 0; s < shape->segments.listed; s++) {
        pc_span span;
        if (!pc_clip_segment(listed_begins[s], listed_ends[s], inputs->n, &span)) {
            continue;
        }
        pc_put(pc_array_in(inputs, &begins[0]), PC_I64, kept, span.begin);
        pc_put(pc_array_in(inputs, &begins[1]), PC_I64, kept++, span.end);
        for (uint64_t i = span.begin; inputs->argsort && i < span.end; i++) {
            pc_put((void *)inputs->values_in, inputs->value, i, i - span.begin);
        }
    }
}

void pc_fill_given(const pc_shape *shape, const pc_call *inputs) {
    /* Callers must rule this out. Going on would check a subject on inputs that are all zeros. */
    if (shape->file_unread) {
        abort();
    }
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->input_count; array++) {
        if (array->given == NULL || array->source.kind == PC_FROM_ENDS) {
            continue;
        }
        if (array->source.kind == PC_FROM_BEGINS) {
            fill_segments(shape, array, inputs);
            continue;
        }
        void *items = memcpy(pc_array_in(inputs, array), array->given, pc_array_bytes(array));
        /* A prefix may end before the item that an index points to. */
        for (uint64_t i = 0; array->source.kind == PC_FROM_INDICES && i < inputs->n; i++) {
            ((uint64_t *)items)[i] %= inputs->n;
        }
    }
}
