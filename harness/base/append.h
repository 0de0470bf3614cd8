/* Builds text in a buffer of fixed size. It allocates nothing, so even a lack of memory can be reported with
 * it. */
#ifndef PC_BASE_APPEND_H
#define PC_BASE_APPEND_H

#include <stddef.h>

/* Has the compiler check a function's arguments as it does printf's. */
#define PC_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Appends to the string in a buffer of `size` bytes, as much as fits. */
PC_PRINTF(3) void pc_append(char *buffer, size_t size, const char *format, ...);

#endif
