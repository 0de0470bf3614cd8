/* Compares the function that a line lies in with the name that a suppression gives. */
#ifndef PRIMCHECK_SIM_DETECT_FUNCTION_H
#define PRIMCHECK_SIM_DETECT_FUNCTION_H

#include <stdbool.h>

/* Whether the function's qualified name, without template arguments, ends in `name`, in whole parts. The
 * symbol is mangled or plain. A mangled lambda counts as the function around it. */
bool pc_sim_is_function(const char *symbol, const char *name);

#endif
