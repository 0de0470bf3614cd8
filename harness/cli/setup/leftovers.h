/* Clears a folder of what an earlier `dump` or `repro` left there, which could pass for a part of the new
 * output, or be sent along with it. */
#ifndef PC_CLI_SETUP_LEFTOVERS_H
#define PC_CLI_SETUP_LEFTOVERS_H

#include <jansson.h>

/* Of the files that match the pattern and are not among the names in `written`, removes those that are as
 * primcheck wrote them, and points out the user's own. */
void pc_clear_leftovers(const char *folder, const char *pattern, const json_t *written);

#endif
