/* The segment layouts. docs/cases.md defines each. */
#include "input/segments.h"

#include "base/memory.h"

#include <string.h>

enum {
    ODD,
    EVEN,
    ONE,
    ROWS,
    WITH_EMPTY,
    GAPS,
    POWER_LAW,
    SHUFFLED,
    SHRINKING,
    RAGGED,
    LISTED
};

enum {
    RANDOM_PERIOD = 509
};

/* clang-format off */
#define LATER_CHOICES \
    {.name = "singletons", .code = ROWS, .preset = 1}, \
    {.name = "with-empty", .code = WITH_EMPTY}, \
    {.name = "gaps", .code = GAPS}, \
    {.name = "power-law", .code = POWER_LAW}, \
    {.name = "shuffled", .code = SHUFFLED}, \
    {.name = "shrinking", .code = SHRINKING}, \
    {.name = "ragged", .code = RAGGED}, \
    {.name = "rows-N", .code = ROWS, .form = PC_SUFFIXED, .lowest = 1, .highest = (pc_number)1 << 40}, \
    {.name = "LENGTH+LENGTH+...", .code = LISTED, .form = PC_LENGTHS, .highest = UINT32_MAX}, \
    {0}
/* clang-format on */

const pc_choice pc_segments_choices[] = {{.name = "odd", .code = ODD},
                                         {.name = "even", .code = EVEN},
                                         {.name = "one", .code = ONE},
                                         LATER_CHOICES};
const pc_choice pc_one_or_segments_choices[] = {{.name = "one", .code = ONE},
                                                {.name = "odd", .code = ODD},
                                                {.name = "even", .code = EVEN},
                                                LATER_CHOICES};

static const uint32_t ragged_lengths[] = {0, 19, 32, 123, 256, 311, 2111, 2816, 44, 3297};

static uint32_t period_of(const pc_case *from) {
    switch (from->segments.code) {
    case ONE:
    case ROWS:
        return 1;
    case SHRINKING:
        return PC_LONGEST_PERIOD;
    case RAGGED:
        return PC_COUNT(ragged_lengths);
    case LISTED:
        return (uint32_t)from->segments.number;
    default:
        return RANDOM_PERIOD;
    }
}

/* Below 256, with each number of bits as likely as the next. */
static uint64_t short_length(pc_random random, uint32_t j) {
    return pc_random_below(random, j, 0, UINT64_C(2) << pc_random_below(random, j, 1, 8));
}

static uint64_t power_law_length(pc_random random, uint32_t j) {
    const uint64_t first = pc_random_below(random, j, 1, 15);
    const uint64_t second = pc_random_below(random, j, 2, 15);
    const uint64_t scale = UINT64_C(1) << (first < second ? first : second);
    return scale + pc_random_below(random, j, 0, scale);
}

static uint64_t length_of(const pc_case *from, pc_random random, uint32_t j) {
    switch (from->segments.code) {
    case ODD:
        return 2 * short_length(random, j) + 1;
    case EVEN:
        return 2 * short_length(random, j) + 2;
    case ONE:
        return from->n.number == 0 ? 1 : (uint64_t)from->n.number;
    case ROWS:
        return (uint64_t)from->segments.number;
    case WITH_EMPTY:
        return j == 0 || pc_random_below(random, j, 2, 2) == 0 ? 0 : short_length(random, j) + 1;
    case POWER_LAW:
        return power_law_length(random, j);
    case SHRINKING:
        return 8192 - 3 * (uint64_t)j;
    case RAGGED:
        return ragged_lengths[j];
    case LISTED:
        return from->lengths[j];
    default:
        return short_length(random, j) + 1;
    }
}

static void count_segments(pc_segments *segments) {
    const uint64_t n = segments->n;
    /* Empty segments at n count too, up to the first that would need more items. */
    segments->count = pc_segment_reaching(segments, n);
    segments->count += pc_segment_in_order(segments, segments->count).begin < n;
    segments->longest = 0;
    bool equal_lengths = true;
    for (uint32_t j = 0; j < segments->period && j < segments->count; j++) {
        const pc_span span = pc_segment_in_order(segments, j);
        segments->longest =
            span.end - span.begin > segments->longest ? span.end - span.begin : segments->longest;
        equal_lengths &= span.end - span.begin == pc_segment_in_order(segments, 0).end;
    }
    const bool rows = segments->contiguous && equal_lengths && segments->longest * segments->count == n;
    segments->row_length = rows ? segments->longest : 0;
}

void pc_segments_of(const pc_case *from, pc_segments *segments) {
    const pc_random random = {(uint64_t)from->seed.number, PC_RANDOM_SEGMENTS};
    const bool gaps = from->segments.code == GAPS;
    segments->n = (uint64_t)from->n.number;
    segments->listed = 0;
    segments->shuffled = from->segments.code == SHUFFLED;
    segments->contiguous = !gaps && !segments->shuffled;
    /* What lies beyond n need not be made. */
    const uint32_t period = period_of(from);
    uint64_t end = 0;
    segments->period = 0;
    do {
        const uint32_t j = segments->period++;
        const uint64_t begin = end + (gaps ? 1 + pc_random_below(random, j, 2, 16) : 0);
        end = begin + length_of(from, random, j);
        segments->spans[j] = (pc_span){begin, end};
    } while (segments->period < period && end <= segments->n);
    count_segments(segments);
}

bool pc_clip_segment(int64_t begin, int64_t end, uint64_t n, pc_span *span) {
    *span = (pc_span){(uint64_t)begin, (uint64_t)end < n ? (uint64_t)end : n};
    return (uint64_t)begin < n || (uint64_t)end <= n;
}

void pc_listed_segments(const int64_t *begins, const int64_t *ends, uint64_t listed, uint64_t n,
                        pc_segments *segments) {
    memset(segments, 0, offsetof(pc_segments, spans));
    segments->n = n;
    segments->listed = listed;
    bool joined = true;
    uint64_t reached = 0;
    for (uint64_t s = 0; s < listed; s++) {
        pc_span span;
        if (pc_clip_segment(begins[s], ends[s], n, &span)) {
            segments->count++;
            segments->longest =
                span.end - span.begin > segments->longest ? span.end - span.begin : segments->longest;
            joined &= span.begin == reached;
            reached = span.end;
        }
    }
    segments->contiguous = joined && reached == n;
    segments->row_length =
        segments->contiguous && segments->longest * segments->count == n ? segments->longest : 0;
}
