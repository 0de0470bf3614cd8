/* The one finding that a watch keeps. A fault fails the case, and the first one is kept. A note fails
 * nothing, and any fault replaces it. */
#ifndef PRIMCHECK_SIM_DETECT_FINDING_H
#define PRIMCHECK_SIM_DETECT_FINDING_H

#include "primcheck/backend.h"

#define PC_SIM_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))

/* Records a fault and calls pc_sim_stop. pc_sim_fail does so for the check `error`. */
PC_SIM_PRINTF(2) void pc_sim_fault(const char *check, const char *format, ...);
#define pc_sim_fail(...) pc_sim_fault("error", __VA_ARGS__)

/* Records a fault, but lets the launch go on. A race later in the same launch replaces it. */
PC_SIM_PRINTF(2) void pc_sim_provisional_fault(const char *check, const char *format, ...);
bool pc_sim_has_provisional_fault(void);

/* Records a note if nothing has been found yet, which is what pc_sim_wants_note tells. */
PC_SIM_PRINTF(2) void pc_sim_note(const char *check, const char *format, ...);
bool pc_sim_wants_note(void);

/* Returns what has been found so far. Its `check` is NULL if that is nothing. */
const pc_finding *pc_sim_finding(void);
void pc_sim_clear_finding(void);

#endif
