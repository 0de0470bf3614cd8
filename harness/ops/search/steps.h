/* The device's part of the certificate of search: each query lies between the keys on both sides of its
 * index. */
#ifndef PC_OPS_SEARCH_STEPS_H
#define PC_OPS_SEARCH_STEPS_H

#include "verify/task.h"

/* Whether the bound for a query of this rank lies past key i. */
PC_ANYWHERE bool pc_is_before_bound(const pc_task *task, uint64_t i, pc_bits query) {
    const pc_bits key = pc_rank_of(&task->order, pc_input(task, PC_SLOT(keys_in), i));
    return task->call.upper_bound ? key <= query : key < query;
}

PC_ANYWHERE void pc_searched(const pc_task *task, uint64_t i, pc_tally *tally) {
    const uint64_t index = (uint64_t)pc_stored(task, PC_SLOT(indices_out), i);
    const pc_bits query = pc_rank_of(&task->order, pc_input(task, PC_SLOT(queries_in), i));
    const bool outside = index > task->call.n;
    const bool late = !outside && index > 0 && !pc_is_before_bound(task, index - 1, query);
    const bool early = index < task->call.n && pc_is_before_bound(task, index, query);
    if (outside || late || early) {
        const char *property = outside ? "index outside the keys" : late ? "index too high" : "index too low";
        const pc_flaw flaw = {property, PC_SLOT(indices_out), i, false, 0, index};
        pc_add_wrong(task, tally, flaw);
    }
}

PC_STEP(pc_searched_step, pc_searched, PC_STEP_FINDS_SINGLE_ITEMS);

#endif
