/* The device's part of the certificate of relabel: each label leads to its key, the distinct keys rise, and
 * each of them is used. */
#ifndef PC_OPS_RELABEL_STEPS_H
#define PC_OPS_RELABEL_STEPS_H

#include "verify/arithmetic.h"

/* For integer keys: each label leads to its key. It also marks the label as used, with a zero among the fill
 * values. */
PC_ANYWHERE void pc_labelled(const pc_task *task, uint64_t i, pc_tally *tally) {
    const uint64_t label = (uint64_t)pc_stored(task, PC_SLOT(labels_out), i);
    const bool right = label < task->counts.first &&
                       pc_stored(task, PC_SLOT(keys_out), label) == pc_input(task, PC_SLOT(keys_in), i);
    if (pc_demand(tally, right, "a label does not lead to its key", PC_SLOT(labels_out), i) &&
        task->fetch == NULL) {
        task->marks[label] = 0;
    }
}

PC_ANYWHERE void pc_label_used(const pc_task *task, uint64_t label, pc_tally *tally) {
    const bool rising =
        label == 0 || pc_is_below(task->order.encoding, pc_stored(task, PC_SLOT(keys_out), label - 1),
                                  pc_stored(task, PC_SLOT(keys_out), label));
    pc_demand(tally, rising, "not in order", PC_SLOT(keys_out), label);
    pc_demand(tally, pc_peek(task, task->marks, 1, label) == 0, "items lost or invented", PC_SLOT(keys_out),
              label);
}

PC_STEP(pc_labelled_step, pc_labelled, 0);
PC_STEP(pc_label_used_step, pc_label_used, 0);

#endif
