/* The device's part of the certificate of histogram. Each bin has a random weight, and the weights of the
 * items' bins must come to the same as the counts times their weights. */
#ifndef PC_OPS_HISTOGRAM_STEPS_H
#define PC_OPS_HISTOGRAM_STEPS_H

#include "verify/arithmetic.h"

/* Only the bins from the task's first count up to its second weigh anything. A bin that is weighed alone
 * weighs 1, so that the sum is its count. Weights are odd, so one wrong count never goes unseen. */
PC_ANYWHERE uint64_t pc_bin_weight(const pc_task *task, uint64_t bin) {
    if (bin < task->counts.first || bin >= task->counts.second) {
        return 0;
    }
    return task->counts.second - task->counts.first == 1 ? 1 : pc_mix(bin + 1) | 1;
}

/* For a float that is not NaN. */
PC_ANYWHERE double pc_as_double(pc_encoding encoding, pc_bits item) {
    const pc_encoding wide = {64, 11, false};
    const uint64_t bits = (uint64_t)pc_cast(encoding, wide, item);
    double number;
    __builtin_memcpy(&number, &bits, sizeof number);
    return number;
}

/* An item as the edges' type, which holds it. */
PC_ANYWHERE pc_bits pc_as_edge(pc_encoding from, pc_encoding edge, pc_bits item) {
    return from.exponent_width == 0 ? pc_from_integer(edge, (int64_t)pc_whole_number(from, item))
                                    : pc_cast(from, edge, item);
}

PC_ANYWHERE pc_bits pc_given_edge(const pc_task *task, uint64_t j) {
    if (!task->call.even) {
        return pc_input(task, PC_SLOT(edges_in), j);
    }
    return j == 0 ? task->call.lower_edge : task->call.upper_edge;
}

/* Whether an item of the range lies below inner edge j. With even bins of floats, only such cases have a
 * certificate in which no rounding changes that. */
PC_ANYWHERE bool pc_is_below_edge(const pc_task *task, pc_bits item, uint64_t j) {
    const pc_encoding edge = task->accumulator;
    if (!task->call.even) {
        return pc_is_below(edge, item, pc_given_edge(task, j));
    }
    if (edge.exponent_width != 0) {
        const double lower = pc_as_double(edge, task->call.lower_edge);
        const double span = pc_as_double(edge, task->call.upper_edge) - lower;
        return (pc_as_double(edge, item) - lower) * (double)task->call.bins < span * (double)j;
    }
    const uint64_t lower = (uint64_t)pc_code_of(edge, task->call.lower_edge);
    const uint64_t span = (uint64_t)pc_code_of(edge, task->call.upper_edge) - lower;
    return (pc_bits)((uint64_t)pc_code_of(edge, item) - lower) * task->call.bins < (pc_bits)span * j;
}

/* The task's `accumulator` is the edges' type. */
PC_ANYWHERE void pc_weigh_item(const pc_task *task, uint64_t i, pc_tally *tally) {
    const pc_encoding from = task->views[PC_SLOT(items_in)].encoding;
    const pc_encoding edge = task->accumulator;
    const pc_bits stored = pc_input(task, PC_SLOT(items_in), i);
    const pc_bits item = pc_as_edge(from, edge, stored);
    const pc_bits upper = pc_given_edge(task, task->call.bins);
    const bool above =
        task->contract.includes_upper_edge ? pc_is_below(edge, upper, item) : !pc_is_below(edge, item, upper);
    if (pc_is_nan(from, stored) || above || pc_is_below(edge, item, pc_given_edge(task, 0))) {
        return;
    }
    uint64_t low = 0;
    uint64_t high = task->call.bins;
    while (high - low > 1) {
        const uint64_t middle = (low + high) / 2;
        if (pc_is_below_edge(task, item, middle)) {
            high = middle;
        } else {
            low = middle;
        }
    }
    tally->sum += pc_bin_weight(task, low);
}

/* No count exceeds n. Errors in the highest bits alone could otherwise cancel. */
PC_ANYWHERE void pc_weigh_count(const pc_task *task, uint64_t bin, pc_tally *tally) {
    const uint64_t count = (uint64_t)pc_stored(task, PC_SLOT(items_out), bin);
    pc_demand(tally, count <= task->call.n, "a count above n", PC_SLOT(items_out), bin);
    tally->sum += count * pc_bin_weight(task, bin);
}

PC_STEP(pc_weigh_item_step, pc_weigh_item, PC_STEP_NOT_SAMPLED);
PC_STEP(pc_weigh_count_step, pc_weigh_count, 0);

#endif
