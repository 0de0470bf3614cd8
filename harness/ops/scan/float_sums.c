#include "ops/scan/float_sums.h"

#include "ops/common/arithmetic.h"
#include "ops/common/rounding.h"
#include "ops/scan/lines.h"

#include <math.h>

/* Libraries add so many neighbours in strides, as vectors. */
enum {
    NEIGHBOURS = 128
};

static double term_at(const pc_call *call, uint64_t i) {
    return pc_to_double(call->item, pc_get(call->items_in, call->item, i));
}

/* Whether a user's items have what the patterns of whole numbers are made to have: the init, any stretch, and
 * any choice among neighbours sum exactly. It looks at one item in each stride, from `first` on. Where that
 * is so, these long doubles are exact too. */
static bool stretches_sum_exactly(const pc_call *call, uint64_t first) {
    const uint64_t stride = pc_stride_of(call);
    const double init = pc_to_double(call->item_out, call->init);
    pc_terms all = {0};
    long double near[2] = {0};
    long double largest_near = 0;
    long double prefix = 0;
    long double lowest_prefix = 0;
    long double highest_prefix = 0;
    pc_add_term(&all, init);
    long double total[2] = {0};
    for (uint64_t i = first; i < call->n; i += stride) {
        const double term = term_at(call, i);
        const double leaving = i >= NEIGHBOURS * stride ? term_at(call, i - NEIGHBOURS * stride) : 0;
        if (!isfinite(term)) {
            return false;
        }
        pc_add_term(&all, term);
        total[term < 0] += fabs(term);
        near[leaving < 0] -= fabs(leaving);
        near[term < 0] += fabs(term);
        largest_near = fmaxl(largest_near, near[term < 0]);
        prefix += term;
        lowest_prefix = fminl(lowest_prefix, prefix);
        highest_prefix = fmaxl(highest_prefix, prefix);
    }
    const long double largest =
        fminl(fmaxl(total[0], total[1]), highest_prefix - lowest_prefix + largest_near);
    return pc_holds_multiples(call->item, all.unit, largest + fabs(init));
}

bool pc_scan_may_round(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract) {
    const pc_call *call = &shape->call;
    if (!pc_is_float_sum(call)) {
        return false;
    }
    if (pc_adds_in_less_than(contract, call->item)) {
        return true;
    }
    if (shape->from_file) {
        uint64_t first = 0;
        while (first < pc_stride_of(call) && first < call->n && stretches_sum_exactly(inputs, first)) {
            first++;
        }
        return first < pc_stride_of(call) && first < call->n;
    }
    const double init = pc_to_double(call->item_out, call->init);
    return pc_scanned_items(shape)->source.kind != PC_FROM_DIFFERENCES || init != trunc(init) ||
           fabs(init) > PC_LARGEST_EXACT_INIT;
}

void pc_validate_scan(const pc_call *call, const pc_contract *contract, pc_validation *validation) {
    const pc_sum_judge judge = pc_open_sum_judge(call, contract, validation);
    for (pc_line line = {0}; pc_next_line(call, &line);) {
        const uint64_t start = pc_index_in_line(call, &line, 0);
        pc_terms terms = {0};
        pc_add_term(&terms, pc_to_double(call->item_out, call->init));
        for (uint64_t j = 0; j < line.length; j++) {
            const uint64_t i = pc_index_in_line(call, &line, j);
            const pc_span span = call->reverse ? (pc_span){i, start + 1} : (pc_span){start, i + 1};
            const pc_terms before = terms;
            pc_add_term(&terms, term_at(call, i));
            pc_judge_sum(&judge, call->exclusive ? &before : &terms, span, i);
        }
    }
    pc_close_sum_judge(&judge);
}
