#include "ops/common/data.h"

#include "base/memory.h"
#include "input/digest.h"
#include "ops/common/arithmetic.h"
#include "ops/common/given.h"

#include <stdlib.h>

void pc_make_inputs(const pc_shape *shape, pc_call *inputs) {
    *inputs = shape->call;
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->input_count; array++) {
        void *items = pc_allocate(array->length, pc_type_bytes(array->type));
        const bool made = !pc_is_given_array(shape, array);
        for (uint64_t i = 0; made && i < array->length; i++) {
            pc_put(items, array->type, i, pc_source_item(&array->source, &shape->segments, i));
        }
        pc_place_array(inputs, array, items);
    }
    if (shape->from_file) {
        pc_fill_given(shape, inputs);
    }
}

void pc_free_inputs(const pc_shape *shape, const pc_call *inputs) {
    for (uint32_t a = 0; a < shape->input_count; a++) {
        free(pc_array_in(inputs, &shape->arrays[a]));
    }
}

void pc_make_answer(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract,
                    pc_call *answer) {
    *answer = *inputs;
    for (uint32_t a = shape->input_count; a < shape->array_count; a++) {
        const pc_array *array = &shape->arrays[a];
        pc_place_array(answer, array, pc_allocate(array->length, pc_type_bytes(array->type)));
    }
    shape->op->reference(answer, contract);
}

void pc_free_outputs(const pc_shape *shape, const pc_call *answer) {
    for (uint32_t a = shape->input_count; a < shape->array_count; a++) {
        free(pc_array_in(answer, &shape->arrays[a]));
    }
}

static pc_type accumulator_of(const pc_call *call, const pc_contract *contract) {
    return contract->accumulator != PC_NONE ? contract->accumulator : call->item_out;
}

/* An order by `<` is the radix order, wherever it is defined. */
static pc_float_order float_order_of(const pc_contract *contract) {
    return contract->float_order == PC_LESS_ORDER ? PC_RADIX_ORDER : contract->float_order;
}

bool pc_same_answer(const pc_call *call, const pc_contract *a, const pc_contract *b) {
    return float_order_of(a) == float_order_of(b) &&
           (a->partition_order == PC_REJECTED_REVERSED) == (b->partition_order == PC_REJECTED_REVERSED) &&
           accumulator_of(call, a) == accumulator_of(call, b) &&
           a->starts_from_infinity == b->starts_from_infinity && a->empty_index == b->empty_index &&
           a->keeps_last_ties == b->keeps_last_ties && a->includes_upper_edge == b->includes_upper_edge;
}

uint64_t pc_span_count(const pc_shape *shape, const pc_array *array) {
    return pc_has_spans(array) ? shape->segments.count : 1;
}

static pc_span segment_at(const pc_shape *shape, const pc_call *answer, uint64_t index) {
    return shape->segments.period > 0
               ? pc_segment(&shape->segments, index)
               : (pc_span){(uint64_t)answer->begins_in[index], (uint64_t)answer->ends_in[index]};
}

pc_span pc_defined_span(const pc_shape *shape, const pc_array *array, const pc_call *answer, uint64_t index) {
    if (!pc_has_spans(array)) {
        return (pc_span){0, pc_defined_length(array, answer->count_out)};
    }
    if (array->extent == PC_IN_FIRST_K) {
        return pc_first_k(shape->call.k, index, segment_at(shape, answer, index));
    }
    return shape->segments.period > 0 ? pc_segment_in_order(&shape->segments, index)
                                      : segment_at(shape, answer, index);
}

uint64_t pc_chain_digest(uint64_t digest, const pc_array *array, uint64_t sum) {
    return pc_mix(pc_mix(digest + array->length + 1) ^ sum);
}

static uint64_t span_digest(const pc_array *array, const void *items, pc_span span, bool by_class) {
    const pc_encoding encoding = pc_encoding_of(array->type);
    uint64_t sum = 0;
    for (uint64_t i = span.begin; i < span.end; i++) {
        const pc_bits item = pc_get(items, array->type, i);
        sum += pc_item_digest(by_class ? pc_class_of(encoding, item) : item, i);
    }
    return sum;
}

uint64_t pc_input_digest(const pc_shape *shape, const pc_call *inputs) {
    uint64_t digest = 0;
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->input_count; array++) {
        const uint64_t sum =
            span_digest(array, pc_array_in(inputs, array), (pc_span){0, array->length}, false);
        digest = pc_chain_digest(digest, array, sum);
    }
    return digest;
}

uint64_t pc_output_digest(const pc_shape *shape, const pc_contract *contract, const pc_call *answer,
                          const pc_call *outputs) {
    uint64_t digest = 0;
    for (uint32_t a = shape->input_count; a < shape->array_count; a++) {
        const pc_array *array = &shape->arrays[a];
        uint64_t sum = 0;
        for (uint64_t s = 0; !pc_is_left_out(contract, array) && s < pc_span_count(shape, array); s++) {
            sum += span_digest(array, pc_array_in(outputs, array), pc_defined_span(shape, array, answer, s),
                               array->content == PC_COMPUTED);
        }
        digest = pc_chain_digest(digest, array, sum);
    }
    return digest;
}
