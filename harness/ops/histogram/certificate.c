/* The host's part of the certificate of histogram. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/histogram/steps.h"
#include "verify/flaws.h"

#include <inttypes.h>

typedef struct weighing {
    uint64_t of_items;
    uint64_t of_counts;
    bool right;
} weighing;

/* Counts that may have wrapped are right modulo their type's range. */
static weighing weigh(pc_checker *checker, uint64_t begin, uint64_t end) {
    pc_task *task = &checker->task;
    const uint64_t highest = (uint64_t)pc_ones(pc_encoding_of(task->call.item_out).width);
    const uint64_t mask = task->call.n > highest ? highest : UINT64_MAX;
    task->counts = (pc_node){begin, end};
    const uint64_t of_items = pc_checker_run(checker, pc_weigh_item_step, 0, task->call.n).sum & mask;
    const pc_tally of_counts = pc_checker_run(checker, pc_weigh_count_step, begin, end);
    return (weighing){of_items, of_counts.sum, of_counts.flaws == 0 && of_items == (of_counts.sum & mask)};
}

static void certify(pc_checker *checker, pc_differences *found) {
    checker->task.accumulator = pc_encoding_of(checker->task.call.edge);
    uint64_t begin = 0;
    uint64_t end = checker->task.call.bins;
    if (weigh(checker, begin, end).right) {
        return;
    }
    while (end - begin > 1) {
        const uint64_t middle = (begin + end) / 2;
        if (weigh(checker, begin, middle).right) {
            begin = middle;
        } else {
            end = middle;
        }
    }
    const weighing first = weigh(checker, begin, end);
    /* A device whose sums do not add up is not to be trusted. */
    checker->disagreed |= first.right;
    pc_error text;
    pc_set_error(&text,
                 "wrong result: the first wrong bin is %" PRIu64 "; expected %" PRIu64 ", got %" PRIu64,
                 begin, first.of_items, first.of_counts);
    pc_doubt_all_outputs(checker, PC_CHANGED, text.text, found);
}

const pc_certificate pc_histogram_certificate = {.certify = certify};
