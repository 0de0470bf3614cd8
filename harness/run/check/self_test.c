/* The device's checks run on the device under test, so they are first tried on outputs whose verdict is
 * known: for each op that has a certificate, one right output and three wrong ones. */
#include "ops/op.h"
#include "run/check/device_method.h"
#include "verify/certificate.h"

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

/* An execution whose subject copies the reference's answer, and corrupts one byte. */
typedef struct planted_execution {
    pc_execution execution;
    const pc_answer *answer;
    corruption planted;
} planted_execution;

static const char *copy_answer(const pc_call *call) {
    const planted_execution *self = call->allocator;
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
    /* No fill value is even. */
    const uint8_t byte =
        self->planted == PAST_OUTPUT ? 0 : ((const uint8_t *)pc_array_in(answer, array))[middle] ^ 1;
    uint8_t *place =
        (uint8_t *)pc_array_in(call, array) + (self->planted == PAST_OUTPUT ? pc_array_bytes(array) : middle);
    if (self->planted != NO_CORRUPTION) {
        pc_require(backend->copy(place, &byte, 1, call->stream));
    }
    return backend->synchronise(call->stream);
}

static bool check_one(pc_thread *thread, pc_case_data *data, corruption planted, pc_error *error) {
    static const pc_subject copier = {.run = copy_answer};
    pc_verdict verdict = {0};
    planted_execution self = {
        .execution = {.thread = thread,
                      .data = data,
                      .subject = &copier,
                      .method = &pc_device_method,
                      .verdict = &verdict},
        .answer = pc_case_data_answer(data, &(pc_contract){0}),
        .planted = planted,
    };
    pc_execution_run(&self.execution);
    const pc_status expected = planted == NO_CORRUPTION ? PC_PASS : PC_FAILED;
    if (verdict.status != expected || strcmp(verdict.check, expected_checks[planted]) != 0) {
        return PC_FAIL(error, "its checks are wrong about a known %s of %s (%s); try --verify host",
                       planted == NO_CORRUPTION ? "right output" : "corruption", data->named.grammar->op,
                       verdict.status == PC_PASS ? "they pass it" : verdict.detail.text);
    }
    return true;
}

static bool check_op(pc_thread *thread, const pc_grammar *grammar, pc_error *error) {
    pc_case named;
    pc_case_init(&named, grammar);
    named.n.number = ITEMS;
    /* So that there is a guard byte, and not an unmapped address, right after each array. */
    named.shift.number = 1;
    pc_case_data data;
    pc_case_data_begin(&data, &named, NULL);
    const bool certified = pc_lacks_certificate(&data.shape, &(pc_contract){0}) == NULL;
    bool ok = true;
    for (corruption planted = 0; certified && ok && planted < CORRUPTION_COUNT; planted++) {
        ok = check_one(thread, &data, planted, error);
    }
    pc_case_data_end(&data);
    return ok;
}

bool pc_self_test_device(pc_thread *thread, pc_error *error) {
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        if (!check_op(thread, *grammar, error)) {
            return false;
        }
    }
    return true;
}
