/* A line is a sequence of items that are combined one after another: all items of a scan, a run of a keyscan
 * or a keyreduce, or the items of a segscan's segment that lie a whole number of strides apart. */
#ifndef PC_OPS_SCAN_LINES_H
#define PC_OPS_SCAN_LINES_H

#include "primcheck/call.h"

typedef struct pc_line {
    uint64_t segment;
    uint64_t column; /* how many lines of its segment came before it */
    uint64_t lowest; /* the lowest index among its items */
    uint64_t length;
} pc_line;

/* Goes on to the next line, or from all zeros to the first. No line is empty. False after the last. */
bool pc_next_line(const pc_call *call, pc_line *line);

static inline uint64_t pc_stride_of(const pc_call *call) {
    return call->op == PC_SEGSCAN ? call->stride : 1;
}

/* The index of the item that the line takes after so many others. */
static inline uint64_t pc_index_in_line(const pc_call *call, const pc_line *line, uint64_t taken) {
    return line->lowest + (call->reverse ? line->length - 1 - taken : taken) * pc_stride_of(call);
}

#endif
