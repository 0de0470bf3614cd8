/* Finds the right values of an output by asking the op's `validate`. So a program has the very bounds of the
 * harness, and none of their theory. */
#include "triage/repro/program.h"

#include "base/memory.h"
#include "input/digest.h"
#include "ops/common/arithmetic.h"

#include <stdlib.h>
#include <string.h>

typedef struct prober {
    const pc_shape *shape;
    const pc_contract *contract;
    const pc_array *array;
    pc_encoding encoding;
    pc_call call; /* the answer, with `tried` for the array */
    void *tried;
    bool *accepted;
} prober;

static void ask(const prober *self) {
    const pc_shape *shape = self->shape;
    pc_validation validation = {.corrected = self->call};
    for (const pc_array *array = shape->arrays + shape->input_count;
         array < shape->arrays + shape->array_count; array++) {
        pc_place_array(&validation.corrected, array,
                       memcpy(pc_allocate(pc_array_bytes(array), 1), pc_array_in(&self->call, array),
                              pc_array_bytes(array)));
    }
    shape->op->validate(&self->call, self->contract, &validation);
    const void *corrected = pc_array_in(&validation.corrected, self->array);
    for (uint64_t i = 0; i < self->array->length; i++) {
        const pc_bits right = pc_get(corrected, self->array->type, i);
        const pc_bits tried = pc_get(self->tried, self->array->type, i);
        self->accepted[i] = self->array->content == PC_COMPUTED
                                ? pc_class_of(self->encoding, right) == pc_class_of(self->encoding, tried)
                                : right == tried;
    }
    pc_free_outputs(shape, &validation.corrected);
}

static void find_specials(const prober *self, uint8_t *special) {
    const pc_bits infinity = pc_infinity(self->encoding);
    const pc_bits items[] = {infinity, infinity | pc_top_bit(self->encoding), pc_ones(self->encoding.width)};
    for (uint32_t which = 0; which < PC_COUNT(items); which++) {
        for (uint64_t i = 0; i < self->array->length; i++) {
            pc_put(self->tried, self->array->type, i, items[which]);
        }
        ask(self);
        for (uint64_t i = 0; i < self->array->length; i++) {
            special[i] |= (uint8_t)(self->accepted[i] << which);
        }
    }
}

/* Moves each item of `inside` that is right as far towards `infinity` as it stays right, by bisection. */
static void widen(const prober *self, void *inside, const bool *right, pc_bits infinity) {
    const pc_type type = self->array->type;
    const uint64_t length = self->array->length;
    void *outside = pc_allocate(length, pc_type_bytes(type));
    for (uint64_t i = 0; i < length; i++) {
        pc_put(outside, type, i, infinity);
    }
    for (uint32_t step = 0; step < self->encoding.width; step++) {
        for (uint64_t i = 0; i < length; i++) {
            const pc_bits near = pc_code_of(self->encoding, pc_get(inside, type, i));
            const pc_bits far = pc_code_of(self->encoding, pc_get(outside, type, i));
            pc_put(self->tried, type, i, pc_item_of(self->encoding, (near + far + (far < near)) / 2));
        }
        ask(self);
        for (uint64_t i = 0; i < length; i++) {
            pc_put(right[i] && self->accepted[i] ? inside : outside, type, i, pc_get(self->tried, type, i));
        }
    }
    free(outside);
}

static prober prober_for(pc_program *program, const pc_array *array) {
    prober self = {.shape = &program->data.shape,
                   .contract = &program->repro->contract,
                   .array = array,
                   .encoding = pc_encoding_of(array->type),
                   .call = *pc_program_answer(program),
                   .tried = pc_program_allocate(program, array->length, array->type),
                   .accepted = pc_program_allocate(program, array->length, PC_U8)};
    pc_place_array(&self.call, array, self.tried);
    return self;
}

const void *pc_find_other_zeros(pc_program *program, const pc_array *array) {
    const prober self = prober_for(program, array);
    const void *keys = pc_array_in(pc_program_answer(program), array);
    for (uint64_t i = 0; i < array->length; i++) {
        const pc_bits key = pc_get(keys, array->type, i);
        pc_put(self.tried, array->type, i,
               pc_is_float_zero(self.encoding, key) ? key ^ pc_top_bit(self.encoding) : key);
    }
    ask(&self);
    for (uint64_t i = 0; i < array->length; i++) {
        pc_put(self.tried, array->type, i, pc_get(self.accepted[i] ? self.tried : keys, array->type, i));
    }
    return self.tried;
}

bool pc_find_ranges(pc_program *program, const pc_array *array, pc_ranges *ranges) {
    const pc_type type = array->type;
    const pc_call *answer = pc_program_answer(program);
    const prober self = prober_for(program, array);
    *ranges = (pc_ranges){pc_program_allocate(program, array->length, type),
                          pc_program_allocate(program, array->length, type),
                          pc_program_allocate(program, array->length, PC_U8)};
    find_specials(&self, ranges->special);

    /* The search starts from the finite value that is nearest to the reference's. */
    const pc_bits sign = pc_top_bit(self.encoding);
    const pc_bits infinity = pc_infinity(self.encoding);
    for (uint64_t i = 0; i < array->length; i++) {
        const pc_bits item = pc_get(pc_array_in(answer, array), type, i);
        pc_put(self.tried, type, i,
               pc_magnitude(self.encoding, item) < infinity ? item : (item & sign) | (infinity - 1));
    }
    ask(&self);
    bool *right =
        memcpy(pc_allocate(array->length, sizeof *right), self.accepted, array->length * sizeof *right);
    bool found = true;
    for (uint64_t i = 0; i < array->length; i++) {
        /* Where no finite value is right, the range is empty. */
        pc_put(ranges->lowest, type, i, right[i] ? pc_get(self.tried, type, i) : infinity);
        pc_put(ranges->highest, type, i, right[i] ? pc_get(self.tried, type, i) : infinity | sign);
        found &= right[i] || ranges->special[i] != 0;
    }
    widen(&self, ranges->lowest, right, infinity | sign);
    widen(&self, ranges->highest, right, infinity);
    free(right);
    return found;
}
