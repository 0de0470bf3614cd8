#include "base/memory.h"

#include "base/text.h"

#include <inttypes.h>
#include <jansson.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static void (*shortage_handler)(const char *message);

void pc_on_shortage(void (*handler)(const char *message)) {
    shortage_handler = handler;
}

void pc_append_limits(pc_error *text) {
    static const struct {
        unsigned resource;
        char option;
    } limits[] = {{RLIMIT_AS, 'v'}, {RLIMIT_DATA, 'd'}, {RLIMIT_FSIZE, 'f'}};
    for (size_t i = 0; i < PC_COUNT(limits); i++) {
        struct rlimit limit;
        if (getrlimit(limits[i].resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
            pc_append(text->text, sizeof text->text, " (ulimit -%c allows %" PRIu64 " KiB%s)",
                      limits[i].option, (uint64_t)limit.rlim_cur >> 10,
                      limits[i].option == 'f' ? " a file" : " of memory");
        }
    }
}

void pc_run_short(const char *what) {
    pc_error message;
    pc_set_error(&message, "the harness ran out of %s", what);
    pc_append_limits(&message);
    if (shortage_handler != NULL) {
        shortage_handler(message.text);
    }
    _Exit(3);
}

static void *or_exit(void *memory) {
    if (memory == NULL) {
        pc_run_short("host memory");
    }
    return memory;
}

static void *allocate_for_json(size_t bytes) {
    return or_exit(malloc(bytes));
}

/* No caller then meets a JSON value that is NULL for lack of memory, and a write beyond `ulimit -f` is an
 * error with a cause, not a signal. */
__attribute__((constructor)) static void prepare_for_shortages(void) {
    json_set_alloc_funcs(allocate_for_json, free);
    signal(SIGXFSZ, SIG_IGN);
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
