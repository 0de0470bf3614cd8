/* How functions report errors. One that fails returns false, and leaves a message for the user in a
 * pc_error. Its callers may add to the message, and only cli/ prints it. */
#ifndef PC_BASE_ERROR_H
#define PC_BASE_ERROR_H

#include "base/append.h"

#include <stdbool.h>

typedef struct pc_error {
    char text[2048];
} pc_error;

/* `error` may be NULL in both. */
PC_PRINTF(2) void pc_set_error(pc_error *error, const char *format, ...);
PC_PRINTF(2) void pc_prefix_error(pc_error *error, const char *format, ...);

/* For `return PC_FAIL(error, "...")`. PC_FAIL_IN puts a place in front of the error that is already there. */
#define PC_FAIL(...) (pc_set_error(__VA_ARGS__), false)
#define PC_FAIL_IN(...) (pc_prefix_error(__VA_ARGS__), false)

#endif
