/* An execution is one call of one subject on one case: its arrays are placed and filled, the subject runs,
 * and what it left in memory is checked. Several may run as a batch, back to back on one stream. */
#ifndef PC_RUN_CHECK_EXECUTION_H
#define PC_RUN_CHECK_EXECUTION_H

#include "run/check/case_data.h"
#include "run/device/thread.h"

typedef struct pc_execution pc_execution;

/* Where a case is made and checked: on the host, against the reference, or on the device, by a certificate.
 */
typedef struct pc_method {
    /* Gets the memory, and puts the arrays in the execution's call. False if that gave the verdict. */
    bool (*place)(pc_execution *execution);

    /* Enqueues the inputs, and the fill values for all other memory. With `other_input` the inputs are not
     * the case's, but are valid for it. */
    void (*send)(pc_execution *execution, bool other_input);

    /* The call's `allocate`. */
    void *(*allocate)(pc_execution *execution, size_t bytes);

    /* The last of the work on the device, whether or not the subject ran. It may leave copies under way
     * for `judge`. */
    void (*collect)(pc_execution *execution, bool ran);

    /* Gives the verdict, unless it is NULL and `collect` has. */
    void (*judge)(pc_execution *execution);

    /* Names the execution's own memory to the backend's detectors. NULL if no such backend uses the method.
     */
    void (*watch)(const pc_execution *execution);
} pc_method;

extern const pc_method pc_host_method, pc_device_method;

struct pc_execution {
    pc_thread *thread;
    const pc_case_data *data;
    const pc_subject *subject;
    pc_contract contract;
    const pc_method *method;
    const pc_answer *answer;      /* for the host's method */
    const char *outside_contract; /* why the input is, or NULL */
    uint64_t seed;                /* of the fill values, and of sim's schedule */
    bool alone;                   /* the thread has the device to itself */
    bool timed;                   /* and not checked */
    bool excusable;       /* a known issue may cover the case, so all of a failure must be found out */
    bool even_fill;       /* on the device, each filled byte is even, where usually each is odd */
    uint32_t extra_calls; /* further calls straight after the first, where the input survives and nothing is
                         allocated */

    /* Holds the one scratch of a sequence, in place of the execution's own. Only for the host's method. */
    const pc_guarded_memory *shared_scratch;
    pc_calls part; /* of a sequence, if not all of it is to run */

    pc_call call;         /* as the subject gets it */
    size_t extras_used;   /* of the thread's */
    uint64_t allocations; /* how often the subject asked for memory */
    uint64_t refused;     /* the number of the first allocation that was refused, or 0 */
    bool out_of_memory;   /* an allocation failed, which gave a verdict to use if the subject then fails */
    bool ran;             /* the subject came to its end on the case's input, and reported no error */
    bool erred;           /* it reported an error, which gave the verdict; only its memory is left to check */
    pc_finding finding;   /* from the backend's detectors */
    float milliseconds;   /* if it is timed */
    pc_verdict *verdict;
};

static inline const pc_backend *pc_backend_of(const pc_execution *execution) {
    return execution->thread->worker->backend;
}

/* Gives the verdict for an execution that needs so many bytes of the device, and holds some. Returns false.
 */
bool pc_execution_lacks_memory(const pc_execution *execution, uint64_t needed, uint64_t held);

/* A stray write goes to `strays`, which outrank the execution's other faults. But one inside an output that
 * is wrong anyway most likely follows from that, and goes to the execution's verdict. */
static inline pc_verdict *pc_verdict_for_stray_in(const pc_execution *execution, const pc_array *array,
                                                  pc_verdict *strays) {
    const bool follows =
        execution->verdict->status == PC_FAILED && !pc_is_input(&execution->data->shape, array);
    return follows ? execution->verdict : strays;
}

/* Sets the execution's call, with the size of its scratch. False if that gave the verdict. */
bool pc_execution_size_scratch(pc_execution *execution);

/* For executions that have their calls, and share a stream: places their arrays, calls the subject for each
 * with no wait in between or replays one graph of all those calls, and waits for the end. It stops at the
 * first that fails. A failure of the graph as a whole goes to the first execution. */
void pc_run_batch(pc_execution *batch, uint32_t count);

/* After that, whether the method's `judge` is still to be called. */
bool pc_execution_is_unjudged(const pc_execution *execution);

/* Places the arrays and calls the subject. Call it between pc_thread_enter and pc_thread_leave. If this
 * returns true, the method's `judge` is still to be called. */
bool pc_execution_run(pc_execution *execution);

#endif
