/* What the files of the device's method share. */
#ifndef PC_RUN_CHECK_DEVICE_METHOD_H
#define PC_RUN_CHECK_DEVICE_METHOD_H

#include "run/check/execution.h"
#include "verify/checker.h"

/* A buffer in a mapping of its own. All of the mapping around it is guard band. */
typedef struct pc_fenced {
    pc_buffer buffer;
    pc_mapping mapping;
} pc_fenced;

/* What a thread needs for the method. */
typedef struct pc_desk {
    pc_checker checker;
    pc_tally *device_tally;
    struct {
        pc_tally zero;
        pc_tally tally;
        uint8_t line[PC_LINE_BYTES];
    } * pinned;

    /* Of the execution in hand: the arrays, the checker's own memory, then the scratch. */
    pc_fenced *fenced;
    size_t fenced_count;
    void *certificate_memory;
    uint64_t input_sums[PC_MOST_ARRAYS];
} pc_desk;

static inline uint8_t *pc_fenced_start(const pc_fenced *fenced) {
    return fenced->mapping.memory + fenced->buffer.offset;
}

/* A pc_link's `stream`. */
void pc_stream_task(void *thread, const pc_task *task, pc_tally *tally);

void pc_judge_on_device(pc_execution *execution);

/* Shows that the device's checks pass right outputs and fail spoilt ones, of each op. The thread must have
 * the device to itself. */
bool pc_self_test_device(pc_thread *thread, pc_error *error);

#endif
