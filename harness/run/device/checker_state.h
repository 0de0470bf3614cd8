/* The memory that a worker's thread keeps for making and checking cases on the device. */
#ifndef PC_RUN_DEVICE_CHECKER_STATE_H
#define PC_RUN_DEVICE_CHECKER_STATE_H

#include "run/device/guarded_memory.h"
#include "run/device/pool.h"
#include "verify/checker.h"

/* A buffer in a mapping of its own. All of the mapping around it is guard region. */
typedef struct pc_mapped_buffer {
    pc_buffer buffer;
    pc_mapping mapping;
} pc_mapped_buffer;

/* What a thread needs for the method. */
typedef struct pc_checker_state {
    pc_checker checker;
    pc_tally *device_tally;
    struct {
        pc_tally zero;
        pc_tally tally;
        uint8_t line[PC_LINE_BYTES];
    } * pinned;

    /* Of the execution in hand: the arrays, the checker's own memory, then the scratch. */
    pc_mapped_buffer *mapped;
    size_t buffer_count;
    void *certificate_memory;
    uint64_t input_sums[PC_MOST_ARRAYS];
} pc_checker_state;

static inline uint8_t *pc_mapped_start(const pc_mapped_buffer *mapped) {
    return mapped->mapping.memory + mapped->buffer.offset;
}

#endif
