/* What the worker tells the detectors and the scheduler before an execution, and asks them after it. Its side
 * is in run/device/simulator.h. */
#ifndef PRIMCHECK_SIM_DETECT_RULES_H
#define PRIMCHECK_SIM_DETECT_RULES_H

#include "sim/common/machine.h"
#include "sim/detect/describe.h"

/* A liberty is something that a GPU may do but seldom does, such as giving a load an older value. It is no
 * fault, but may explain a wrong answer. Each kind keeps the first few. */
typedef enum pc_sim_liberty {
    PC_SIM_OLDER_VALUE,
    PC_SIM_FEWER_LANES,
    PC_SIM_OUTDATED_PEEK,
    PC_SIM_LIBERTIES
} pc_sim_liberty;

/* Returns the place for the words about a liberty at the site or line, or NULL if they are not wanted. */
pc_sim_text *pc_sim_take_liberty(pc_sim_liberty liberty, uintptr_t site);

/* The same for the first guess at which lanes take part in an operation. */
pc_sim_text *pc_sim_take_guess(void);

/* For a read of unwritten bytes by natively compiled code, whose use cannot be followed. If the worker tries
 * fill values, this puts the current one in `value` and returns true: the read is then no fault. */
bool pc_sim_give_fill(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site,
                      void *value);

/* The same for a read of memory as it is, if nothing has written the bytes. The fill value goes there. */
bool pc_sim_fill_unwritten(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site);

#endif
