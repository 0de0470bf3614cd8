/* The device's checks run on the device under test, so they are first tried on outputs whose verdict is
 * known. */
#include "run/check/device_method.h"

#include <string.h>

/* Several levels of the certificates' tree, and no multiple of anything. */
enum {
    ITEMS = 5003
};

typedef enum corruption {
    NO_CORRUPTION,
    IN_OUTPUT,
    PAST_OUTPUT,
    IN_INPUT,
    CORRUPTION_COUNT
} corruption;

static const char *const expected_checks[CORRUPTION_COUNT] = {"", "reference", "bounds", "input"};

/* An execution whose subject copies the reference's answer, and spoils one byte. */
typedef struct proof {
    pc_execution execution;
    const pc_answer *answer;
    corruption planted;
} proof;

static const char *copy_answer(const pc_call *call) {
    const proof *self = call->allocator;
    const pc_backend *backend = self->execution.thread->worker->backend;
    const pc_shape *shape = &self->execution.data->shape;
    const pc_call *answer = &self->answer->call;
    for (const pc_array *array = shape->arrays + shape->input_count;
         array < shape->arrays + shape->array_count; array++) {
        const size_t bytes = pc_defined_length(array, answer->count_out) * pc_type_bytes(array->type);
        pc_require(backend->copy(pc_array_in(call, array), pc_array_in(answer, array), bytes, call->stream));
    }
    const pc_array *array = &shape->arrays[self->planted == IN_INPUT ? 0 : shape->input_count];
    const size_t middle = pc_defined_length(array, answer->count_out) * pc_type_bytes(array->type) / 3;
    /* No dirt is even. */
    const uint8_t byte =
        self->planted == PAST_OUTPUT ? 0 : ((const uint8_t *)pc_array_in(answer, array))[middle] ^ 1;
    uint8_t *place =
        (uint8_t *)pc_array_in(call, array) + (self->planted == PAST_OUTPUT ? pc_array_bytes(array) : middle);
    pc_require(self->planted != NO_CORRUPTION ? backend->copy(place, &byte, 1, call->stream) : NULL);
    return backend->synchronise(call->stream);
}

static bool prove_op(pc_thread *thread, const pc_grammar *grammar, pc_error *error) {
    static const pc_subject copier = {.run = copy_answer};
    pc_case named;
    pc_case_init(&named, grammar);
    named.n.number = ITEMS;
    /* So that there is a guard byte, and not a moat, right after each array. */
    named.shift.number = 1;
    pc_case_data data;
    pc_case_data_begin(&data, &named, NULL);
    bool ok = true;
    for (uint32_t planted = 0; ok && planted < CORRUPTION_COUNT; planted++) {
        pc_verdict verdict = {0};
        proof self = {
            .execution = {.thread = thread,
                          .data = &data,
                          .subject = &copier,
                          .method = &pc_device_method,
                          .verdict = &verdict},
            .answer = pc_case_data_answer(&data, &(pc_contract){0}),
            .planted = planted,
        };
        pc_execution_run(&self.execution);
        ok = (verdict.status == (planted == NO_CORRUPTION ? PC_PASS : PC_FAILED) &&
              strcmp(verdict.check, expected_checks[planted]) == 0) ||
             PC_FAIL(error, "its checks are wrong about a known %s of %s (%s); try --verify host",
                     planted == NO_CORRUPTION ? "right output" : "corruption", grammar->op,
                     verdict.status == PC_PASS ? "they pass it" : verdict.detail.text);
    }
    pc_case_data_end(&data);
    return ok;
}

bool pc_self_test_device(pc_thread *thread, pc_error *error) {
    bool ok = true;
    for (const pc_grammar *const *grammar = pc_grammars; ok && *grammar != NULL; grammar++) {
        ok = pc_op_of(*grammar)->across_ranks || prove_op(thread, *grammar, error);
    }
    return ok;
}
