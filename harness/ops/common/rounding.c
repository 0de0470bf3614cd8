#include "ops/common/rounding.h"

#include "base/memory.h"
#include "input/real.h"
#include "ops/common/arithmetic.h"

#include <inttypes.h>
#include <stdlib.h>

/* The results that some order of addition could give. */
typedef struct outcomes {
    bool finite;
    long double error; /* of a finite one, at most */
    bool infinite[2];
    bool nan;
    bool vague; /* the error may be as large as the terms */
} outcomes;

static void join(pc_terms *terms, const pc_terms *more) {
    for (size_t sign = 0; sign < 2; sign++) {
        terms->size[sign] += more->size[sign];
        terms->infinite[sign] |= more->infinite[sign];
    }
    if (terms->unit == 0 || (more->unit != 0 && more->unit < terms->unit)) {
        terms->unit = more->unit;
    }
    terms->count += more->count;
    terms->nan |= more->nan;
}

void pc_add_term(pc_terms *terms, double term) {
    pc_terms one = {.nan = isnan(term)};
    one.infinite[term < 0] = isinf(term);
    if (isfinite(term) && term != 0) {
        int exponent = 0;
        const uint64_t significand = (uint64_t)ldexp(fabs(frexp(term, &exponent)), 53);
        one.size[term < 0] = fabs(term);
        one.unit = ldexp(1, exponent - 53 + __builtin_ctzll(significand));
        one.count = 1;
    }
    join(terms, &one);
}

static double smallest_normal(pc_type type) {
    return ldexp(1, 1 - pc_exponent_bias(pc_encoding_of(type)));
}

static double largest_finite(pc_type type) {
    return pc_to_double(type, pc_identity(PC_MIN, type, true));
}

/* The gap between 1 and the next float. */
static double last_place(pc_type type) {
    return ldexp(1, -(int)pc_fraction_width(pc_encoding_of(type)));
}

bool pc_adds_in_less_than(const pc_contract *contract, pc_type type) {
    const pc_type accumulator = contract->accumulator;
    return pc_type_is_float(accumulator) && accumulator != type &&
           pc_type_bytes(accumulator) <= pc_type_bytes(type);
}

bool pc_holds_multiples(pc_type type, long double unit, long double size) {
    return size == 0 || (unit >= smallest_normal(type) && size <= 2 * unit / last_place(type) &&
                         size <= largest_finite(type));
}

static outcomes outcomes_of(const pc_sum_judge *judge, const pc_terms *terms) {
    const pc_type out = judge->call->item_out;
    const pc_type inner = judge->accumulator;
    /* No choice of terms sums to more. */
    const long double size = fmaxl(terms->size[0], terms->size[1]);
    outcomes possible = {.finite = !terms->nan && !terms->infinite[0] && !terms->infinite[1]};
    if (!pc_holds_multiples(out, terms->unit, size) || !pc_holds_multiples(inner, terms->unit, size)) {
        /* In a narrower accumulator each term rounds too. */
        const double roundings = (double)(terms->count - 1 + (inner != out ? terms->count : 0));
        const double growth = expm1(roundings * log1p(fmax(last_place(out), last_place(inner))));
        /* A device may flush each subnormal term and sum to zero. */
        const double flushed = fmax(smallest_normal(out), smallest_normal(inner));
        const long double lost = terms->unit < flushed ? 2.0L * terms->count * flushed : 0;
        /* The last factor covers the rounding of these long doubles themselves. */
        possible.error = (growth * size + (lost > 0 ? (1 + growth) * lost : 0)) * (1 + 0x1p-8L);
        possible.vague = growth >= 1;
    }
    const double largest = fmin(largest_finite(out), largest_finite(inner));
    bool reached[2];
    for (size_t sign = 0; sign < 2; sign++) {
        reached[sign] =
            terms->infinite[sign] || (terms->size[sign] > 0 && terms->size[sign] + possible.error > largest);
        possible.infinite[sign] = reached[sign] && !terms->nan && !terms->infinite[!sign];
    }
    possible.nan = terms->nan || (reached[0] && reached[1]);
    return possible;
}

/* A subject that subtracts may add a term, take it away and add it again, and may do so with the terms of
 * the tiles at and next to each end of the span. An infinity among them then spoils any sum. */
static outcomes outcomes_with_tiles(const pc_sum_judge *judge, pc_terms terms, pc_span span) {
    const uint64_t first = span.begin / judge->tile_items;
    const uint64_t last = (span.end > span.begin ? span.end - 1 : span.begin) / judge->tile_items;
    /* `tiles` starts with an empty one. */
    for (uint64_t tile = first; tile <= last + 2;
         tile = tile == first + 1 && last > first + 1 ? last + 1 : tile + 1) {
        join(&terms, &judge->tiles[tile]);
    }
    if (terms.nan || terms.infinite[0] || terms.infinite[1]) {
        return (outcomes){
            .finite = true, .error = INFINITY, .infinite = {true, true}, .nan = true, .vague = true};
    }
    terms.size[0] = terms.size[1] = 2 * (terms.size[0] + terms.size[1]);
    terms.count *= 3;
    return outcomes_of(judge, &terms);
}

pc_sum_judge pc_open_sum_judge(const pc_call *call, const pc_contract *contract, pc_validation *validation) {
    const bool narrower = pc_adds_in_less_than(contract, call->item_out);
    /* A tile of a strided scan takes one item in each stride. */
    const pc_bits reach = (pc_bits)contract->error_tile * (call->stride > 1 ? call->stride : 1);
    pc_sum_judge judge = {call, validation, narrower ? contract->accumulator : call->item_out,
                          reach < UINT64_MAX ? (uint64_t)reach : UINT64_MAX, NULL};
    if (judge.tile_items != 0) {
        judge.tiles = pc_allocate(call->n / judge.tile_items + 3, sizeof *judge.tiles);
        for (uint64_t i = 0; i < call->n; i++) {
            pc_add_term(&judge.tiles[i / judge.tile_items + 1],
                        pc_to_double(call->item, pc_get(call->items_in, call->item, i)));
        }
    }
    return judge;
}

void pc_close_sum_judge(const pc_sum_judge *judge) {
    free(judge->tiles);
}

static long double true_sum(const pc_terms *terms) {
    if (terms->nan || (terms->infinite[0] && terms->infinite[1])) {
        return NAN;
    }
    return terms->infinite[0] ? INFINITY : terms->infinite[1] ? -INFINITY : terms->size[0] - terms->size[1];
}

void pc_judge_sum(const pc_sum_judge *judge, const pc_terms *terms, pc_span span, uint64_t index) {
    const pc_type out = judge->call->item_out;
    pc_validation *validation = judge->validation;
    const outcomes possible =
        judge->tiles != NULL ? outcomes_with_tiles(judge, *terms, span) : outcomes_of(judge, terms);
    const long double sum = true_sum(terms);
    const double got = pc_to_double(out, pc_get(judge->call->items_out, out, index));
    const bool near = possible.finite && (isinf(possible.error) || fabsl(got - sum) <= possible.error);
    validation->unjudged += possible.vague && possible.finite;
    if (isnan(got) ? possible.nan : isinf(got) ? possible.infinite[got < 0] : near) {
        return;
    }
    pc_put(validation->corrected.items_out, out, index, pc_from_double(pc_encoding_of(out), (double)sum));
    if (validation->why.text[0] != '\0') {
        return;
    }
    if (!possible.finite) {
        pc_set_error(&validation->why, "the terms of item %" PRIu64 " include an infinity or a NaN", index);
    } else if (possible.error == 0) {
        pc_set_error(&validation->why, "the terms of item %" PRIu64 " add exactly in %s, in any order", index,
                     pc_type_name(judge->accumulator));
    } else {
        pc_set_error(&validation->why,
                     "rounding in %s can move item %" PRIu64 " by at most %.3Lg, in any order of its terms",
                     pc_type_name(judge->accumulator), index, possible.error);
    }
}

void pc_judge_sum_of_span(const pc_sum_judge *judge, pc_span span, uint64_t index) {
    const pc_call *call = judge->call;
    pc_terms terms = {0};
    for (uint64_t i = span.begin; i < span.end; i++) {
        pc_add_term(&terms, pc_to_double(call->item, pc_get(call->items_in, call->item, i)));
    }
    pc_judge_sum(judge, &terms, span, index);
}
