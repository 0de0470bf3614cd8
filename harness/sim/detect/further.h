/* The faults that a kernel can run past. Usually the first one ends the watch like any other. But in the
 * process that looks for further findings, each goes into a list, and the kernel goes on. */
#ifndef PRIMCHECK_SIM_DETECT_FURTHER_H
#define PRIMCHECK_SIM_DETECT_FURTHER_H

#include "sim/detect/finding.h"

/* A fault is known by its check and the lines of its two sites, which are the same if it has only one. Ask
 * this before wording a fault: if it is true, there is nothing to report. */
bool pc_sim_is_listed(const char *check, uintptr_t site, uintptr_t other_site);

/* Lists the fault, or else does as pc_sim_fault does. */
PC_SIM_PRINTF(4)
void pc_sim_passable_fault(const char *check, uintptr_t site, uintptr_t other_site, const char *format, ...);

/* Lists a read of unwritten memory and returns false, or else does as pc_sim_provisional_fault does. */
PC_SIM_PRINTF(2) bool pc_sim_unwritten_fault(uintptr_t site, const char *format, ...);

/* Says that the fault just listed most likely follows from an earlier one, if there is any. */
void pc_sim_blame_earlier_fault(void);

#endif
