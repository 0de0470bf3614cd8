/* A user's subjects for HIP, written by hand against the C interface. Each "sorts" by a copy, so they are
 * right only for input=sorted. They run in the order of their names. */
#include "primcheck/module.h"
#include "tests/hip/api.h"

#include <unistd.h>

static const char *text_of(hipError_t status) {
    return status == hipSuccess ? NULL : hipGetErrorString(status);
}

static const char *accept_any_launch(const pc_call *call, pc_contract *contract) {
    contract->allows_graph = true;
    return call->key == PC_U32 && call->value == PC_NONE ? NULL : "only u32 keys";
}

static hipError_t enqueue_copy(const pc_call *call) {
    return hipMemcpyAsync(call->keys_out, call->keys_in, call->n * sizeof(uint32_t), hipMemcpyDeviceToDevice,
                          call->stream);
}

static hipError_t ask_for_too_much(void) {
    void *memory = NULL;
    return hipMalloc(&memory, (size_t)1 << 40);
}

/* As most code does after a launch. */
static const char *ask_for_last_error(const pc_call *call) {
    (void)enqueue_copy(call);
    return text_of(hipGetLastError());
}

static const char *size_and_ask(const pc_call *call, size_t *bytes) {
    (void)call;
    *bytes = 0;
    return text_of(hipGetLastError());
}

static const char *size_and_leave_error(const pc_call *call, size_t *bytes) {
    (void)call;
    *bytes = ask_for_too_much() == hipSuccess;
    return NULL;
}

static const char *fail(const pc_call *call) {
    (void)call;
    return text_of(ask_for_too_much());
}

/* It does without what it cannot get. The backend fills the allocation while that error still stands. */
static const char *make_do(const pc_call *call) {
    if (ask_for_too_much() != hipSuccess && call->allocate(call, 100) == NULL) {
        return "no memory";
    }
    return text_of(enqueue_copy(call));
}

/* It takes n MiB, so the harness may have to fail once, and give back the last case's, before it has them. */
static const char *allocate_much(const pc_call *call) {
    return call->allocate(call, call->n << 20) != NULL ? ask_for_last_error(call) : "no memory";
}

static const char *wait_for_stream(const pc_call *call) {
    (void)enqueue_copy(call);
    return text_of(hipStreamSynchronize(call->stream));
}

/* It dawdles, so that other threads' calls fall within its capture. */
static const char *copy_slowly(const pc_call *call) {
    usleep(2000);
    if (call->graph) {
        return text_of(enqueue_copy(call));
    }
    (void)hipStreamSynchronize(call->stream);
    return text_of(
        hipMemcpy(call->keys_out, call->keys_in, call->n * sizeof(uint32_t), hipMemcpyDeviceToDevice));
}

#define SORT(name, size_scratch, run)                                                                        \
    PC_SUBJECT(name, PC_SORT, NULL, NULL, accept_any_launch, size_scratch, run)

SORT("errors/a-fails", NULL, fail);
SORT("errors/b-asks", size_and_ask, ask_for_last_error);
SORT("errors/c-makes-do", NULL, make_do);
SORT("errors/d-asks", size_and_leave_error, ask_for_last_error);
SORT("memory/much", NULL, allocate_much);
SORT("graph/a-waits", NULL, wait_for_stream);
SORT("graph/b-copies", NULL, copy_slowly);

PC_MODULE("hip", 0, "cc", "", NULL)
