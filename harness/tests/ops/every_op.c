/* What must hold for every op, including those that are added later. */
#include "ops/common/compare.h"
#include "ops/op.h"
#include "tests/ops/op_test.h"

Test(every_op, has_a_definition_in_its_tests_or_a_validate_hook) {
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        const pc_op *op = pc_op_of(*grammar);
        cr_expect((defined_ops & op->code) != 0 || op->validate != NULL, "%s", (*grammar)->op);
    }
}

Test(every_op, has_a_code_of_its_own_and_a_place_for_each_parameter) {
    uint32_t codes = 0;
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        const uint32_t code = pc_op_of(*grammar)->code;
        cr_expect(__builtin_popcount(code) == 1 && (codes & code) == 0, "%s", (*grammar)->op);
        codes |= code;
        const pc_parameter *const *parameters = (*grammar)->parameters;
        for (size_t i = 0; parameters[i] != NULL; i++) {
            cr_expect(parameters[i]->offset < offsetof(pc_case, lengths), "%s", parameters[i]->name);
            for (size_t j = 0; j < i; j++) {
                cr_expect(parameters[i]->offset != parameters[j]->offset, "%s", parameters[i]->name);
            }
        }
    }
}

static bool is_listed(const pc_op *op, const char *output) {
    for (size_t i = 0; i < PC_MOST_ARRAYS && op->outputs[i] != NULL; i++) {
        if (strcmp(op->outputs[i], output) == 0) {
            return true;
        }
    }
    return false;
}

static void check_outputs(sample *self) {
    for (uint32_t a = self->shape.input_count; a < self->shape.array_count; a++) {
        HOLDS(self, is_listed(self->shape.op, self->shape.arrays[a].name));
    }
}

Test(every_op, lists_its_outputs) {
    for_each_solved(REFERENCE_SEEDS, 1, check_outputs);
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
        /* Where several answers are right, a changed item may be one of them. */
        if (span.begin < span.end && shape->op->validate == NULL) {
            corrupt(self, &outputs, array, span);
        }
    }
    HOLDS(self, passes(self, &self->contract, &outputs));
    pc_free_outputs(shape, &outputs);
}

Test(every_op, has_any_one_corruption_rejected) {
    for_each_solved(REFERENCE_SEEDS, MOST_REFERENCE_N, check_comparison);
}
