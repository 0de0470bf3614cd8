#include "ops/common/exact_sum.h"
#include "ops/common/arithmetic.h"
#include "ops/common/data.h"

#include <inttypes.h>
#include <math.h>

/* A scan may add any choice among so many neighbours, as the patterns allow for. */
enum {
    NEIGHBOURS = 128
};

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
static long double add_term(sums *self, const pc_call *call, pc_grouping grouping, uint64_t i) {
    const double term = term_at(call, i);
    self->unit = fminl(self->unit, unit_of(term));
    self->total[term < 0] += fabs(term);
    const long double any_choice = fmaxl(self->total[0], self->total[1]);
    if (grouping == PC_ANY_TERMS) {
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

static bool check_sum(const pc_call *call, pc_span span, pc_grouping grouping, pc_error *error) {
    const pc_encoding encoding = pc_encoding_of(call->item);
    const int32_t fraction_width = (int32_t)pc_fraction_width(encoding);
    /* Some devices flush subnormals to zero. */
    const double smallest = pc_to_double(call->item, (pc_bits)1 << fraction_width);
    const double largest = pc_to_double(call->item, pc_infinity(encoding) - 1);
    const double init = pc_to_double(call->item_out, call->init);
    sums so_far = {.unit = unit_of(init)};
    for (uint64_t i = span.begin; i < span.end; i++) {
        const long double bound =
            isfinite(term_at(call, i)) ? add_term(&so_far, call, grouping, i) + fabs(init) : INFINITY;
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

bool pc_check_float_terms(const pc_call *call, pc_span span, pc_grouping grouping, pc_error *error) {
    if (!pc_type_is_float(call->item)) {
        return true;
    }
    for (uint64_t i = span.begin; i < span.end; i++) {
        if (isnan(term_at(call, i))) {
            return PC_FAIL(error,
                           "item %" PRIu64 " is a NaN, for which no one sum, minimum or maximum is right", i);
        }
    }
    return call->with != PC_SUM || check_sum(call, span, grouping, error);
}
