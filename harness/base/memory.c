#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *or_exit(void *memory) {
    if (memory == NULL) {
        fputs("primcheck: out of host memory\n", stderr);
        _Exit(3);
    }
    return memory;
}

void *pc_allocate(size_t count, size_t item_bytes) {
    return or_exit(calloc(count + 1, item_bytes));
}

void *pc_grow(void *items, size_t count, size_t item_bytes) {
    const bool full = (count & (count - 1)) == 0;
    char *grown = full ? or_exit(reallocarray(items, count == 0 ? 1 : 2 * count, item_bytes)) : items;
    memset(grown + count * item_bytes, 0, item_bytes);
    return grown;
}

uint64_t pc_host_memory(void) {
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

char *pc_format(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return or_exit(length < 0 ? NULL : text);
}
