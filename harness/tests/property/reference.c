/* The ops that move items, and the tests of all. */
#include "tests/property/reference.h"

#include "ops/common/compare.h"

enum {
    SEEDS = 300
};

bool are_equal_keys(const pc_call *call, uint64_t i, uint64_t j) {
    return pc_type_is_float(call->key)
               ? number_at(call->keys_in, call->key, i) == number_at(call->keys_in, call->key, j)
               : pc_get(call->keys_in, call->key, i) == pc_get(call->keys_in, call->key, j);
}

/* The input must come back from the parts, when each item is taken from the front of its own. */
static void check_parts(const sample *self) {
    const pc_call *call = &self->answer;
    const bool reversed = self->contract.partition_order == PC_REJECTED_REVERSED;
    const void *parts[] = {call->items_out, call->second_out, call->rest_out};
    uint64_t taken[3] = {0};
    for (uint64_t i = 0; i < call->n; i++) {
        const pc_bits item = pc_get(call->items_in, call->item, i);
        const bool kept = call->by_predicate ? item % 2 == 1 : call->flags_in[i] > 0;
        const uint32_t part = kept ? 0 : call->ways == 3 && item % 4 >= 2 ? 1 : 2;
        const uint64_t place = taken[part]++;
        if (kept || call->ways == 3) {
            HOLDS(self, pc_get(parts[part], call->item, place) == item);
        } else if (call->ways == 2) {
            const uint64_t behind = reversed ? call->n - 1 - place : (uint64_t)call->count_out[0] + place;
            HOLDS(self, behind < call->n && pc_get(call->items_out, call->item, behind) == item);
        }
    }
    HOLDS(self, call->count_out[0] == (int64_t)taken[0]);
    HOLDS(self, call->ways != 3 || call->count_out[1] == (int64_t)taken[1]);
}

/* For unique, rle and heads: whichever outputs the op has must tell of each run in turn. */
static void check_runs(const sample *self) {
    const pc_call *call = &self->answer;
    uint64_t told = 0;
    for (uint64_t start = 0, end = 0; start < call->n; start = end) {
        for (end = start + 1; end < call->n && are_equal_keys(call, start, end); end++) {
            HOLDS(self, call->flags_out == NULL || call->flags_out[end] == 0);
        }
        if (call->nontrivial && end - start == 1) {
            continue;
        }
        HOLDS(self, call->flags_out == NULL || call->flags_out[start] == 1);
        HOLDS(self, call->offsets_out == NULL || call->offsets_out[told] == (int64_t)start);
        HOLDS(self, call->lengths_out == NULL || call->lengths_out[told] == (int64_t)(end - start));
        HOLDS(self, call->keys_out == NULL ||
                        pc_get(call->keys_out, call->key, told) == pc_get(call->keys_in, call->key, start));
        HOLDS(self, call->values_out == NULL || pc_get(call->values_out, call->value, told) == start);
        told++;
    }
    HOLDS(self, call->count_out == NULL || call->count_out[0] == (int64_t)told);
}

static void check_gather(const sample *self) {
    const pc_call *call = &self->answer;
    const size_t bytes = pc_type_bytes(call->item);
    for (uint64_t i = 0; i < call->n; i++) {
        HOLDS(self, memcmp((const char *)call->items_out + i * bytes,
                           (const char *)call->items_in + (size_t)call->indices_in[i] * bytes, bytes) == 0);
    }
}

static void check_answer(sample *self) {
    static const struct {
        uint32_t ops;
        void (*check)(const sample *self);
    } definitions[] = {
        {PC_SORT | PC_SEGSORT | PC_BUCKETSORT, check_sort},
        {PC_RELABEL, check_relabel},
        {PC_SCAN | PC_KEYSCAN, check_scan},
        {PC_SEGREDUCE, check_segreduce},
        {PC_SELECT | PC_PARTITION, check_parts},
        {PC_UNIQUE | PC_RLE | PC_HEADS, check_runs},
        {PC_GATHER, check_gather},
    };
    bool op_has_a_definition = false;
    for (size_t i = 0; i < PC_COUNT(definitions); i++) {
        if ((definitions[i].ops & self->answer.op) != 0) {
            definitions[i].check(self);
            op_has_a_definition = true;
        }
    }
    HOLDS(self, op_has_a_definition);
}

Test(reference, each_answer_meets_the_definition_of_its_op) {
    for_each_solved(SEEDS, MOST_REFERENCE_N, check_answer);
}

static bool passes(const sample *self, const pc_contract *contract, const pc_call *outputs) {
    pc_differences difference;
    return pc_compare(&self->shape, contract, &self->answer, outputs, &difference);
}

static bool are_computed_zeros(const pc_array *array, pc_bits a, pc_bits b) {
    return array->content == PC_COMPUTED && number_of(array->type, a) == 0 && number_of(array->type, b) == 0;
}

/* No contract allows a flipped bit, and the strictest allows no change of places. */
static void corrupt(sample *self, const pc_call *outputs, const pc_array *array, pc_span span) {
    void *items = pc_array_in(outputs, array);
    const uint64_t i = span.begin + below(self, span.end - span.begin);
    const uint64_t j = span.begin + below(self, span.end - span.begin);
    const pc_bits item = pc_get(items, array->type, i);
    const pc_bits other = pc_get(items, array->type, j);
    const pc_bits flipped = item ^ (pc_bits)1 << below(self, pc_encoding_of(array->type).width);
    pc_put(items, array->type, i, flipped);
    HOLDS(self, passes(self, &self->contract, outputs) == are_computed_zeros(array, item, flipped));
    pc_put(items, array->type, i, other);
    pc_put(items, array->type, j, item);
    HOLDS(self, passes(self, &(pc_contract){0}, outputs) ==
                    (item == other || are_computed_zeros(array, item, other)));
    pc_put(items, array->type, j, other);
    pc_put(items, array->type, i, item);
}

static void check_comparison(sample *self) {
    const pc_shape *shape = &self->shape;
    pc_call outputs;
    pc_make_answer(shape, &self->answer, &self->contract, &outputs);
    for (const pc_array *array = shape->arrays + shape->input_count;
         array < shape->arrays + shape->array_count; array++) {
        const uint64_t spans = pc_span_count(shape, array);
        const pc_span span =
            spans > 0 ? pc_defined_span(shape, array, &self->answer, below(self, spans)) : (pc_span){0};
        if (span.begin < span.end) {
            corrupt(self, &outputs, array, span);
        }
    }
    HOLDS(self, passes(self, &self->contract, &outputs));
    pc_free_outputs(shape, &outputs);
}

Test(reference, the_comparison_rejects_any_one_corruption) {
    for_each_solved(SEEDS, MOST_REFERENCE_N, check_comparison);
}
