/* What patterns ensure by their making, a user's data must be checked for. */
#include "base/memory.h"
#include "ops/common/arithmetic.h"
#include "ops/common/data.h"
#include "ops/common/given.h"
#include "ops/common/given_file.h"
#include "ops/common/parts.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* A scan may add any choice among so many neighbours, as the patterns allow for. */
enum {
    NEIGHBOURS = 128
};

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

static bool check_segments(const pc_column *begins, const pc_column *ends, uint64_t length, pc_error *error) {
    if ((begins->items == NULL) != (ends->items == NULL) || begins->length != ends->length) {
        return PC_FAIL(error, "in_begins and in_ends go together, with an item for each segment");
    }
    listed_span *spans = pc_allocate(begins->length, sizeof *spans);
    uint64_t count = 0;
    bool ok = true;
    for (uint64_t s = 0; ok && begins->items != NULL && s < begins->length; s++) {
        const listed_span span = {((const int64_t *)begins->items)[s], ((const int64_t *)ends->items)[s], s};
        ok = (span.begin >= 0 && span.begin <= span.end && (uint64_t)span.end <= length) ||
             PC_FAIL(error,
                     "segment %" PRIu64 ", from %" PRId64 " to %" PRId64 ", is no stretch of the %" PRIu64
                     " items",
                     s, span.begin, span.end, length);
        spans[count] = span;
        count += span.begin < span.end;
    }
    qsort(spans, count, sizeof *spans, compare_begins);
    for (uint64_t s = 1; ok && s < count; s++) {
        ok = spans[s - 1].end <= spans[s].begin ||
             PC_FAIL(error, "segments %" PRIu64 " and %" PRIu64 " overlap, at item %" PRId64,
                     spans[s - 1].index, spans[s].index, spans[s].begin);
    }
    free(spans);
    return ok;
}

bool pc_check_columns(const pc_column *columns, uint64_t length, pc_error *error) {
    for (pc_role role = 0; role < PC_ROLE_BEGINS; role++) {
        if (columns[role].items != NULL && columns[role].length != length) {
            return PC_FAIL(error, "%s has %" PRIu64 " items where %" PRIu64 " are needed",
                           pc_role_label(role), columns[role].length, length);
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

/* Bounds on the sums that a subject may form. Where they are within a float's exact range, a long double
 * holds them exactly. */
typedef struct sums {
    long double unit;     /* the largest power of two that divides every term */
    long double total[2]; /* of the positive terms, and of the negative ones */
    long double near[2];  /* the same among the last neighbours */
    long double largest_near;
    long double prefix, lowest_prefix, highest_prefix;
} sums;

static long double unit_of(double term) {
    int exponent = 0;
    const uint64_t significand = (uint64_t)ldexp(fabs(frexp(term, &exponent)), 53);
    return term == 0 ? INFINITY : ldexpl(1, exponent - 53 + __builtin_ctzll(significand));
}

static double term_at(const pc_call *call, uint64_t i) {
    return pc_to_double(call->item, pc_get(call->items_in, call->item, i));
}

/* Takes in a term, and gives the largest sum so far. */
static long double add_term(sums *self, const pc_call *call, uint64_t i) {
    const double term = term_at(call, i);
    self->unit = fminl(self->unit, unit_of(term));
    self->total[term < 0] += fabs(term);
    const long double any_choice = fmaxl(self->total[0], self->total[1]);
    if (call->op == PC_SEGREDUCE) {
        return any_choice;
    }
    const double leaving = i >= NEIGHBOURS ? term_at(call, i - NEIGHBOURS) : 0;
    self->near[leaving < 0] -= fabs(leaving);
    self->near[term < 0] += fabs(term);
    self->largest_near = fmaxl(self->largest_near, self->near[term < 0]);
    self->prefix += term;
    self->lowest_prefix = fminl(self->lowest_prefix, self->prefix);
    self->highest_prefix = fmaxl(self->highest_prefix, self->prefix);
    return fminl(any_choice, self->highest_prefix - self->lowest_prefix + self->largest_near);
}

static bool check_sum(const pc_call *call, pc_span span, pc_error *error) {
    const pc_encoding encoding = pc_encoding_of(call->item);
    const int32_t fraction_width = (int32_t)pc_fraction_width(encoding);
    /* Some devices flush subnormals to zero. */
    const double smallest = pc_to_double(call->item, (pc_bits)1 << fraction_width);
    const double largest = pc_to_double(call->item, pc_infinity(encoding) - 1);
    const double init = pc_to_double(call->item_out, call->init);
    sums so_far = {.unit = unit_of(init)};
    for (uint64_t i = span.begin; i < span.end; i++) {
        const long double bound =
            isfinite(term_at(call, i)) ? add_term(&so_far, call, i) + fabs(init) : INFINITY;
        if (bound > largest || bound > ldexpl(so_far.unit, fraction_width + 1) || so_far.unit < smallest) {
            return PC_FAIL(error,
                           "from item %" PRIu64
                           " (%s) on, a sum in %s can round, so no one answer is right; round the "
                           "items to small whole numbers, or give with=max",
                           i, pc_print_item(call->item, pc_get(call->items_in, call->item, i)).text,
                           pc_type_name(call->item));
        }
    }
    return true;
}

static bool check_floats(const pc_call *call, pc_span span, pc_error *error) {
    for (uint64_t i = span.begin; i < span.end; i++) {
        if (isnan(term_at(call, i))) {
            return PC_FAIL(error,
                           "item %" PRIu64 " is a NaN, for which no one sum, minimum or maximum is right", i);
        }
    }
    return call->with != PC_SUM || check_sum(call, span, error);
}

bool pc_check_inputs(const pc_call *inputs, pc_error *error) {
    if (inputs->argsort && inputs->longest_segment > pc_ones(8 * pc_type_bytes(inputs->value)) + 1) {
        return PC_FAIL(error, "a segment has %" PRIu64 " keys, too many for positions in %s",
                       inputs->longest_segment, pc_type_name(inputs->value));
    }
    if (!(inputs->op & (PC_SCAN | PC_KEYSCAN | PC_SEGREDUCE)) || !pc_type_is_float(inputs->item)) {
        return true;
    }
    bool ok = inputs->op == PC_SEGREDUCE || check_floats(inputs, (pc_span){0, inputs->n}, error);
    for (uint64_t s = 0; ok && s < inputs->segment_count; s++) {
        ok = check_floats(inputs, (pc_span){(uint64_t)inputs->begins_in[s], (uint64_t)inputs->ends_in[s]},
                          error);
    }
    return ok;
}
