/* Reads the lines of kernels' source files, for suppressions that name a line by its text. */
#ifndef PRIMCHECK_SIM_DETECT_SOURCE_TEXT_H
#define PRIMCHECK_SIM_DETECT_SOURCE_TEXT_H

#include <stdint.h>

/* Returns the line without the space around it, or NULL if the file cannot be read. A line that the file
 * lacks is empty. */
const char *pc_sim_source_text(const char *path, uint32_t number);

#endif
