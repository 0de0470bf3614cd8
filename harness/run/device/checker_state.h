/* The memory that a worker's thread keeps for making and checking cases on the device. */
#ifndef PC_RUN_DEVICE_CHECKER_STATE_H
#define PC_RUN_DEVICE_CHECKER_STATE_H

#include "run/device/guarded_memory.h"
#include "run/device/pool.h"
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

#endif
