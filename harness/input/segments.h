/* Segment layouts. Each is one period of segments that repeats, so any segment can be found directly. */
#ifndef PC_INPUT_SEGMENTS_H
#define PC_INPUT_SEGMENTS_H

#include "input/indices.h"

enum {
    PC_LONGEST_PERIOD = 2731
};

typedef struct pc_span {
    uint64_t begin;
    uint64_t end;
} pc_span;

typedef struct pc_segments {
    uint64_t n;
    uint64_t count;
    uint64_t longest;
    uint64_t row_length; /* as in pc_call */
    bool contiguous;
    bool shuffled;
    uint32_t period; /* segments in a period; the last one ends it. 0 where a user's file lists them */
    uint64_t listed; /* how many it lists, of which `count` begin within n items */
    pc_span spans[PC_LONGEST_PERIOD];
} pc_segments;

/* Segments are counted in address order here. */
PC_ANYWHERE pc_span pc_segment_in_order(const pc_segments *segments, uint64_t index) {
    const uint64_t base = index / segments->period * segments->spans[segments->period - 1].end;
    const pc_span within = segments->spans[index % segments->period];
    const pc_span span = {base + within.begin,
                          base + within.end < segments->n ? base + within.end : segments->n};
    return span;
}

/* Where the segment with this index in begins_in comes in address order. */
PC_ANYWHERE uint64_t pc_in_address_order(const pc_segments *segments, uint64_t index) {
    return segments->shuffled ? pc_permute(index, segments->count) : index;
}

PC_ANYWHERE pc_span pc_segment(const pc_segments *segments, uint64_t index) {
    return pc_segment_in_order(segments, pc_in_address_order(segments, index));
}

/* The first segment, in address order, that ends after item i. The item lies in it, or in the gap before it.
 */
PC_ANYWHERE uint64_t pc_segment_reaching(const pc_segments *segments, uint64_t i) {
    const uint64_t period_items = segments->spans[segments->period - 1].end;
    /* A period is never all empty. NOLINTNEXTLINE(clang-analyzer-core.DivideZero) */
    const uint64_t within = i % period_items;
    uint32_t low = 0;
    uint32_t high = segments->period - 1;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (segments->spans[middle].end > within) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return i / period_items * segments->period + low;
}

#ifndef __cplusplus
#include "case/case.h"

/* The same layouts, with `odd` or with `one` as the default. */
extern const pc_choice pc_segments_choices[], pc_one_or_segments_choices[];

void pc_segments_of(const pc_case *from, pc_segments *segments);

/* Cuts a listed segment to the first n items. False if it lies beyond them. */
bool pc_clip_segment(int64_t begin, int64_t end, uint64_t n, pc_span *span);

/* The layout of listed segments within the first n items. It has no spans. */
void pc_listed_segments(const int64_t *begins, const int64_t *ends, uint64_t listed, uint64_t n,
                        pc_segments *segments);
#endif

#endif
