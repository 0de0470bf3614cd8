/* The host's side of checking on the device. A checker sends tasks (see task.h) to the device, and repeats
 * samples of them on the host, since the device under test may compute wrongly. */
#ifndef PC_VERIFY_CHECKER_H
#define PC_VERIFY_CHECKER_H

#include "base/error.h"
#include "verify/memory_steps.h"

enum {
    PC_LINE_BYTES = 1024,
    PC_LINES = 32
};

/* The device, as the checker needs it. Neither function returns if the device fails. */
typedef struct pc_link {
    /* With a NULL tally the task need only be enqueued. */
    void (*perform)(void *context, const pc_task *task, pc_tally *tally);

    /* PC_LINE_BYTES, from a multiple of that which holds some of an array. */
    void (*read_line)(void *context, const void *device, uint8_t *host);
    void *context;

    /* Takes all of a task's steps on the host. Where there is this, the device's findings do not count. */
    void (*stream)(void *context, const pc_task *task, pc_tally *tally);
} pc_link;

typedef struct pc_checker {
    pc_link link;
    const pc_shape *shape;
    pc_task task;
    uint64_t random;
    bool disagreed;  /* the host did not find what the device found, so the device cannot be trusted */
    bool itemises;   /* a certificate that fails goes on to find out which items are wrong */
    void *memory;    /* during pc_certify: the certificate's working memory, on the device */
    int64_t *counts; /* likewise: where it puts the op's right counts */
    const char *line_starts[PC_LINES];
    uint8_t lines[PC_LINES][PC_LINE_BYTES];
} pc_checker;

/* `call` holds the arrays on the device, and `segments` the shape's, there too, if it has any. */
void pc_checker_init(pc_checker *checker, pc_link link, const pc_shape *shape, const pc_contract *contract,
                     const pc_call *call, const pc_segments *segments, uint64_t seed);

/* Has the device take the task's step from `begin` up to `end`. If it finds a flaw, the host repeats that
 * step to describe it; if it finds none, the host repeats some windows, unless the step only makes things. */
pc_tally pc_checker_run(pc_checker *checker, pc_step step, uint64_t begin, uint64_t end);

/* A copy of the task that runs on the host, with inputs made afresh. */
pc_task pc_checker_on_host(pc_checker *checker);

/* Writes fill values to whole words of device memory. */
void pc_checker_fill(pc_checker *checker, const void *memory, size_t bytes);

/* The address of the first byte that has lost its fill value is the flaw's index. */
pc_tally pc_checker_find_overwritten(pc_checker *checker, const void *begin, const void *end);

/* The array that a flaw is in. */
const pc_array *pc_checker_array(const pc_checker *checker, uint32_t slot);

#endif
