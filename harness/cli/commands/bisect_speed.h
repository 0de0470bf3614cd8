/* `bisect --speed`, which times one case in each folder, and says between which two its time changes. */
#ifndef PC_CLI_COMMANDS_BISECT_SPEED_H
#define PC_CLI_COMMANDS_BISECT_SPEED_H

#include "triage/bisect/times.h"

/* Prints the answer, and gives the exit code. */
pc_exit pc_bisect_speed(const pc_speed_search *search, pc_error *error);

#endif
