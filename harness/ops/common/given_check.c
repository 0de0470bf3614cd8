/* Checks that the lengths of a user's arrays agree, and that their segments and indices are in range. */
#include "base/memory.h"
#include "ops/common/given_file.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct listed_span {
    int64_t begin;
    int64_t end;
    uint64_t index;
} listed_span;

static int compare_begins(const void *left, const void *right) {
    const listed_span *a = left;
    const listed_span *b = right;
    return a->begin != b->begin ? (a->begin > b->begin) - (a->begin < b->begin)
                                : (a->index > b->index) - (a->index < b->index);
}

/* Sorts the spans. */
static bool check_overlaps(listed_span *spans, uint64_t count, pc_error *error) {
    qsort(spans, count, sizeof *spans, compare_begins);
    for (uint64_t s = 1; s < count; s++) {
        if (spans[s - 1].end > spans[s].begin) {
            return PC_FAIL(error, "segments %" PRIu64 " and %" PRIu64 " overlap, at item %" PRId64,
                           spans[s - 1].index, spans[s].index, spans[s].begin);
        }
    }
    return true;
}

static bool check_segments(const pc_column *begins, const pc_column *ends, uint64_t length, pc_error *error) {
    if ((begins->items == NULL) != (ends->items == NULL) || begins->length != ends->length) {
        return PC_FAIL(error, "in_begins and in_ends go together, with an item for each segment");
    }
    listed_span *spans = pc_allocate(begins->length, sizeof *spans);
    uint64_t count = 0;
    for (uint64_t s = 0; begins->items != NULL && s < begins->length; s++) {
        const listed_span span = {((const int64_t *)begins->items)[s], ((const int64_t *)ends->items)[s], s};
        if (span.begin < 0 || span.begin > span.end || (uint64_t)span.end > length) {
            free(spans);
            return PC_FAIL(error,
                           "segment %" PRIu64 ", from %" PRId64 " to %" PRId64
                           ", is no stretch of the %" PRIu64 " items",
                           s, span.begin, span.end, length);
        }
        if (span.begin < span.end) {
            spans[count++] = span;
        }
    }
    const bool ok = check_overlaps(spans, count, error);
    free(spans);
    return ok;
}

bool pc_check_columns(const pc_column *columns, uint64_t length, pc_error *error) {
    for (pc_role role = 0; role < PC_ROLE_COUNT; role++) {
        const pc_role model = pc_roles[role].as_long_as;
        const uint64_t needed = model == PC_ROLE_ITEMS ? length : columns[model].length;
        if (columns[role].items != NULL && columns[role].length != needed) {
            return PC_FAIL(error, "%s has %" PRIu64 " items where %" PRIu64 " are needed",
                           pc_roles[role].label, columns[role].length, needed);
        }
    }
    const int64_t *indices = columns[PC_ROLE_INDICES].items;
    for (uint64_t i = 0; indices != NULL && i < length; i++) {
        if (indices[i] < 0 || (uint64_t)indices[i] >= length) {
            return PC_FAIL(error, "item %" PRIu64 " of in_indices, %" PRId64 ", is outside 0 to %" PRIu64, i,
                           indices[i], length - 1);
        }
    }
    return check_segments(&columns[PC_ROLE_BEGINS], &columns[PC_ROLE_ENDS], length, error);
}
