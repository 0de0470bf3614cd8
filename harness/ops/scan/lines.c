#include "ops/scan/lines.h"

#include "ops/common/arithmetic.h"

static bool next_in_segments(const pc_call *call, pc_line *line) {
    line->column += line->length != 0;
    for (; line->segment < call->segment_count; line->segment++) {
        const uint64_t end = (uint64_t)call->ends_in[line->segment];
        line->lowest = (uint64_t)call->begins_in[line->segment] + line->column;
        if (line->column < call->stride && line->lowest < end) {
            line->length = (end - line->lowest - 1) / call->stride + 1;
            return true;
        }
        line->column = 0;
    }
    return false;
}

bool pc_next_line(const pc_call *call, pc_line *line) {
    if (call->op == PC_SEGSCAN) {
        return next_in_segments(call, line);
    }
    line->lowest += line->length;
    uint64_t end = call->op == PC_SCAN ? call->n : line->lowest + 1;
    while (end < call->n && !pc_starts_run(call, end)) {
        end++;
    }
    line->length = end - line->lowest;
    return line->lowest < call->n;
}
