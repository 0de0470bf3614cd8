/* Small allocations, and what happens when the harness itself runs out of memory or of anything else. */
#ifndef PC_BASE_MEMORY_H
#define PC_BASE_MEMORY_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

#define PC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Tells the handler that the harness has run out of something, such as "host memory", and ends the process
 * with exit code 3. It needs no memory to do so. The program's handler prints the message, and a worker's
 * sends it to its supervisor. */
_Noreturn void pc_run_short(const char *what);
void pc_on_shortage(void (*handler)(const char *message));

/* Appends those of the shell's limits on memory and file size that are set, as " (ulimit -v 200000)". */
void pc_append_limits(pc_error *text);

/* Zeroed, and never NULL. */
__attribute__((returns_nonnull)) void *pc_allocate(size_t count, size_t item_bytes);

/* Makes room for one more, zeroed, item in an array of `count` that has only ever grown this way. */
__attribute__((returns_nonnull)) void *pc_grow(void *items, size_t count, size_t item_bytes);

/* Appends a zeroed item to such an array, and gives its address. */
#define PC_PUSH(items, count) ((items) = pc_grow((items), (count), sizeof *(items)), &(items)[(count)++])

/* All that the machine has, in bytes. */
uint64_t pc_host_memory(void);

/* A new string, which the caller frees. */
__attribute__((returns_nonnull)) PC_PRINTF(1) char *pc_format(const char *format, ...);

#endif
