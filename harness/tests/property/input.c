/* What holds for the inputs of every case. */
#include "tests/property/sample.h"

#include <math.h>

enum {
    SEEDS = 100,
    MOST_N = 2000
};

/* Whether these items of an input, made alone and from the last to the first, are those that the sample has.
 */
static bool has_slice(const sample *self, const pc_shape *shape, uint32_t input, pc_span slice) {
    const pc_array *array = &self->shape.arrays[input];
    for (uint64_t i = slice.end; i-- > slice.begin;) {
        if (pc_source_item(&shape->arrays[input].source, &shape->segments, i) !=
            pc_get(pc_array_in(&self->answer, array), array->type, i)) {
            return false;
        }
    }
    return true;
}

static void check_slices(sample *self) {
    pc_shape shape;
    pc_shape_of(&self->named, &shape);
    for (uint32_t input = 0; input < shape.input_count; input++) {
        const uint64_t end = below(self, shape.arrays[input].length + 1);
        const pc_span slice = {below(self, end + 1), end};
        HOLDS(self, has_slice(self, &shape, input, slice));
    }
}

Test(input, any_slice_is_that_part_of_the_whole) {
    for_each_solved(SEEDS, MOST_N, check_slices);
}

static void check_ways_to_run(sample *self) {
    static const char *const names[] = {"count", "shift", "scratch-shift", "inplace", "launch"};
    for (size_t i = 0; i < PC_COUNT(names); i++) {
        const pc_parameter *parameter = NULL;
        HOLDS(self, pc_find_parameter(self->named.grammar, names[i], &parameter, NULL));
        self->named = vary(self, parameter);
    }
    sample other = {.named = self->named, .contract = self->contract};
    solve_sample(&other);
    HOLDS(self, other.shape.array_count == self->shape.array_count);
    for (uint32_t a = 0; a < other.shape.array_count; a++) {
        const pc_array *array = &self->shape.arrays[a];
        HOLDS(self, pc_array_bytes(&other.shape.arrays[a]) == pc_array_bytes(array));
        HOLDS(self, memcmp(pc_array_in(&other.answer, array), pc_array_in(&self->answer, array),
                           pc_array_bytes(array)) == 0);
    }
    free_sample(&other);
}

Test(input, how_a_case_is_run_changes_neither_its_data_nor_its_answer) {
    for_each_solved(SEEDS, MOST_N, check_ways_to_run);
}

/* What docs/cases.md marks with a dagger. */
static bool needs_n(const pc_shape *shape, const pc_source *source) {
    const pc_pattern_kind pattern = source->pattern.kind;
    if (source->start != 0) {
        return true;
    }
    switch (source->kind) {
    case PC_FROM_POSITIONS:
    case PC_FROM_MIXED_POSITIONS:
    case PC_FROM_SEGMENT_POSITIONS:
        return false;
    case PC_FROM_BEGINS:
    case PC_FROM_ENDS:
        return shape->segments.shuffled;
    case PC_FROM_FLAGS:
        return source->flags.kind == PC_FLAGS_LAST;
    case PC_FROM_INDICES:
    case PC_FROM_SORTED:
    case PC_FROM_QUERIES:
        return true;
    default:
        return source->flags.kind == PC_FLAGS_LAST || pattern == PC_REVERSED || pattern == PC_ORGAN_PIPE ||
               pattern == PC_ONE_OUTLIER || pattern == PC_PIVOT_KILLER || pattern == PC_PIVOTS ||
               (pattern >= PC_LOWEST_TILES && pattern <= PC_DIGIT_TILES) ||
               (pc_is_for_floats(pattern) && pattern != PC_ROUNDING);
    }
}

static void check_prefix(sample *self) {
    pc_case longer = self->named;
    longer.n.number += 1 + (pc_number)below(self, UINT64_C(1) << below(self, 40));
    pc_shape shape;
    pc_shape_of(&longer, &shape);
    for (uint32_t input = 0; input < shape.input_count; input++) {
        const pc_array *array = &self->shape.arrays[input];
        /* The last segment is cut short. */
        const pc_span prefix = {0, array->length - (array->source.kind == PC_FROM_ENDS && array->length > 0)};
        HOLDS(self, shape.arrays[input].length >= array->length);
        HOLDS(self, needs_n(&shape, &shape.arrays[input].source) || has_slice(self, &shape, input, prefix));
    }
}

Test(input, a_case_is_a_prefix_of_a_longer_one) {
    for_each_solved(SEEDS, MOST_N, check_prefix);
}

static void check_segments(sample *self) {
    const pc_call *call = &self->answer;
    bool covered[MOST_N] = {0};
    uint64_t longest = 0;
    uint64_t total = 0;
    for (uint64_t s = 0; s < call->segment_count; s++) {
        const pc_span span = {(uint64_t)call->begins_in[s], (uint64_t)call->ends_in[s]};
        HOLDS(self, span.begin <= span.end && span.end <= call->n);
        HOLDS(self, !call->contiguous || span.begin == total);
        HOLDS(self, call->row_length == 0 ||
                        (span.begin == s * call->row_length && span.end == span.begin + call->row_length));
        for (uint64_t i = span.begin; i < span.end; i++) {
            HOLDS(self, !covered[i]);
            HOLDS(self, !call->argsort || pc_get(call->values_in, call->value, i) == i - span.begin);
            covered[i] = true;
        }
        longest = span.end - span.begin > longest ? span.end - span.begin : longest;
        total += span.end - span.begin;
    }
    HOLDS(self, call->longest_segment == longest && (!call->contiguous || total == call->n));
}

Test(input, segments_are_in_range_apart_and_as_the_call_says) {
    for_each_solved(SEEDS, MOST_N, check_segments);
}

static long double exact(const sample *self, long double sum) {
    int exponent = 0;
    const pc_type type = self->answer.item_out;
    const int digits = type == PC_BF16 ? 8 : type == PC_F16 ? 11 : type == PC_F32 ? 24 : 53;
    const long double significand = ldexpl(frexpl(sum, &exponent), digits);
    HOLDS(self, significand == floorl(significand) && fabsl(sum) <= ldexpl(1, digits));
    return sum;
}

/* In a random tree, each of whose sums the type must hold. */
static long double add_up(sample *self, const long double *terms, uint64_t count) {
    if (count < 2) {
        return count == 0 ? 0 : terms[0];
    }
    const uint64_t left = 1 + below(self, count - 1);
    const long double first = add_up(self, terms, left);
    return exact(self, first + add_up(self, terms + left, count - left));
}

/* Within each `reach` items, those above zero are added first, which makes the largest sums. */
static long double add_in_another_order(sample *self, pc_span span, uint64_t reach) {
    long double parts[MOST_N];
    uint64_t count = 0;
    for (uint64_t first = span.begin; first < span.end; first += reach) {
        long double by_sign[2] = {0};
        for (uint64_t i = first; i < first + reach && i < span.end; i++) {
            const long double term = number_at(self->answer.items_in, self->answer.item, i);
            by_sign[term < 0] = exact(self, by_sign[term < 0] + term);
        }
        parts[count++] = exact(self, by_sign[0] + by_sign[1]);
    }
    return add_up(self, parts, count);
}

static bool is_float_sum(const pc_case *named, const pc_parameter *with) {
    return pc_case_get(named, with).code == PC_SUM && pc_type_is_float(named->type.code);
}

static void check_float_sums(sample *self) {
    const pc_grammar *grammar = self->named.grammar;
    const pc_parameter *with = NULL;
    if (!pc_find_parameter(grammar, "with", &with, NULL)) {
        return;
    }
    while (!is_float_sum(&self->named, with)) {
        self->named = vary(self, grammar->parameters[below(self, parameter_count(grammar))]);
    }
    solve_sample(self);
    const pc_call *call = &self->answer;
    if (pc_is_validated(&self->shape, call, &self->contract)) {
        return;
    }
    for (uint64_t s = 0; call->op == PC_SEGREDUCE && s < call->segment_count; s++) {
        const pc_span span = {(uint64_t)call->begins_in[s], (uint64_t)call->ends_in[s]};
        HOLDS(self, add_in_another_order(self, span, MOST_N) == number_at(call->items_out, call->item, s));
    }
    if ((call->op & (PC_SCAN | PC_KEYSCAN)) != 0 && call->n > 0) {
        const uint64_t last = call->n - 1;
        pc_span run = {last, last + !call->exclusive};
        while (run.begin > 0 && !(call->op == PC_KEYSCAN && pc_starts_run(call, run.begin))) {
            run.begin--;
        }
        const long double sum = add_in_another_order(self, run, 1 + below(self, 128));
        HOLDS(self, exact(self, number_of(call->item_out, call->init) + sum) ==
                        number_at(call->items_out, call->item_out, last));
    }
}

Test(input, float_sums_that_are_compared_exactly_are_exact_in_another_order) {
    for_each_sample(6 * (uint64_t)SEEDS, MOST_N, check_float_sums);
}

static void check_range(sample *self) {
    const pc_call *call = &self->answer;
    const pc_contract range = {.lowest_key = (int64_t)self->named.lowest.number,
                               .key_limit = (uint64_t)self->named.below.number};
    for (const pc_array *array = self->shape.arrays; range.key_limit != 0 && pc_is_input(&self->shape, array);
         array++) {
        const void *keys = pc_array_in(call, array);
        for (uint64_t i = 0; pc_holds_keys(array->slot) && i < array->length; i++) {
            const long double key =
                call->key == PC_U128 ? (long double)pc_get(keys, PC_U128, i) : number_at(keys, call->key, i);
            HOLDS(self, key >= range.lowest_key && key < range.key_limit);
        }
    }
}

Test(input, keys_keep_to_their_range) {
    for_each_solved(4 * (uint64_t)SEEDS, MOST_N, check_range);
}

Test(input, keys_reach_both_ends_of_their_range) {
    static const struct {
        const char *name;
        long double lowest, highest, slack;
    } rows[] = {
        {"sort:key=i32,n=99,input=extremes,lowest=-5,below=1000", -5, 999, 0},
        {"sort:key=u8,n=999,below=7", 0, 6, 0},
        {"sort:key=u64,n=99,input=extremes,below=2^64-1", 0, UINT64_MAX - 1, 0},
        {"sort:key=i64,n=99,input=extremes,lowest=-2^63,below=2^63", INT64_MIN, INT64_MAX, 0},
        {"sort:key=f32,n=999,lowest=-2,below=3", -2, 3, 0.05},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        const pc_call *call = &solve(rows[i].name, (pc_contract){0})->answer;
        cr_expect(fabsl(number_at(call->keys_out, call->key, 0) - rows[i].lowest) <= rows[i].slack, "%s",
                  rows[i].name);
        cr_expect(fabsl(number_at(call->keys_out, call->key, call->n - 1) - rows[i].highest) <= rows[i].slack,
                  "%s", rows[i].name);
    }
}

Test(input, mixed_values_fill_their_width_and_lead_back_to_their_positions) {
    for (uint32_t width = 16; width <= 64; width *= 2) {
        uint64_t high_bits = 0;
        for (uint64_t i = 0; i < 1 << 16; i++) {
            const uint64_t position = (i << (width - 16) | i) & (uint64_t)pc_ones(width);
            cr_assert(pc_unmixed_position(width, pc_mixed_position(width, position)) == position);
            high_bits += i < 1000 && pc_mixed_position(width, i) >> (width - 1);
        }
        cr_expect(high_bits > 400 && high_bits < 600);
        cr_expect(pc_mixed_position(width, 0) == pc_ones(width));
    }
}
