#include "run/check/method.h"

#include "base/memory.h"
#include "ops/common/key_range.h"
#include "run/check/verdict.h"
#include "verify/certificate.h"

#include <stdlib.h>

enum {
    LARGEST_FOR_HOST = 1 << 16,            /* above this, the device checks faster than the host */
    LARGEST_NOT_STREAMED = 1 << 22,        /* under --verify host */
    LARGEST_WITHOUT_CERTIFICATE = 1 << 25, /* the host would take minutes */
};

static bool prefers_device(const pc_worker *worker, const pc_shape *shape) {
    const pc_call *call = &shape->call;
    if (worker->verifier.launch == NULL) {
        return false;
    }
    if (worker->verify == PC_VERIFY_ON_HOST) {
        return pc_longest_array(shape) > LARGEST_NOT_STREAMED && !pc_certificate_reads_at_random(shape);
    }
    /* Such arrays end at the very edge of their mapping, where a read one item out faults. */
    const bool at_edge = worker->device.moats && call->n % 256 == 0 && call->shift == 0;
    return worker->verify == PC_VERIFY_ON_DEVICE || pc_longest_array(shape) > LARGEST_FOR_HOST || at_edge;
}

bool pc_execution_plan(pc_execution *execution, pc_case_data *data, pc_verdict *verdict) {
    pc_worker *worker = execution->thread->worker;
    const pc_shape *shape = &data->shape;
    /* The device's method holds one call at a time. */
    const bool on_device = data->named.calls.number <= 1 && prefers_device(worker, shape);
    const char *lack = on_device ? pc_lacks_certificate(shape, &execution->contract) : NULL;
    execution->data = data;
    execution->method = on_device && lack == NULL ? &pc_device_method : &pc_host_method;
    if (execution->method == &pc_device_method) {
        return true;
    }
    if (lack != NULL && pc_longest_array(shape) > LARGEST_WITHOUT_CERTIFICATE &&
        worker->verify != PC_VERIFY_ON_HOST && !shape->from_file) {
        char *reason = pc_format("the device cannot check it, since %s; --verify host can", lack);
        pc_verdict_skip(verdict, reason);
        free(reason);
        return false;
    }
    if (pc_case_data_host_bytes(data) > worker->host_bytes) {
        return pc_verdict_short_of_memory(verdict, "host", pc_case_data_host_bytes(data), worker->host_bytes,
                                          worker->host_bytes);
    }
    /* The smaller cases of a crowded launch have no job, and go under the lock of the one that has. */
    if (data->job != NULL && data->lock == NULL &&
        pc_case_data_host_bytes(data) > worker->host_bytes / 2 / worker->thread_count) {
        data->lock = &worker->host_lock;
        pthread_mutex_lock(data->lock);
    }
    pc_error error;
    if (!pc_case_data_matches_golden(data, &error)) {
        return pc_verdict_broken(verdict, PC_CHECK_GOLDEN, error.text);
    }
    execution->answer = pc_case_data_answer(data, &execution->contract);
    if (shape->from_file && !pc_keys_are_allowed(shape, &data->inputs, &execution->contract)) {
        return pc_verdict_skip(verdict, "a key of the file is outside its contract's range");
    }
    const char *withheld = shape->from_file && shape->op->withholds != NULL
                               ? shape->op->withholds(shape, &data->inputs, &execution->contract)
                               : NULL;
    if (withheld != NULL) {
        return pc_verdict_skip(verdict, withheld);
    }
    execution->outside_contract = shape->op->outside_contract != NULL
                                      ? shape->op->outside_contract(&data->inputs, &execution->contract)
                                      : NULL;
    return true;
}

/* The host chooses fill values that are not the answer, but the device does not know the answer. In a suite's
 * largest cases, which take most of its time, the many sizes next to each other stand in for a second run. */
bool pc_execution_needs_other_fill(const pc_execution *execution) {
    const pc_shape *shape = &execution->data->shape;
    if (execution->method != &pc_device_method || execution->data->named.launch.code == PC_LAUNCH_CROWDED ||
        (pc_longest_array(shape) > LARGEST_WITHOUT_CERTIFICATE && !execution->data->job->named)) {
        return false;
    }
    for (uint32_t a = shape->input_count; a < shape->array_count; a++) {
        const pc_array *array = &shape->arrays[a];
        if (array->replaces == NULL && pc_type_bytes(array->type) <= 2 && array->length > 0) {
            return true;
        }
    }
    return false;
}
