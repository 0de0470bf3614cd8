#include "sim/common/host_memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

/* The harness sets it, so that it does not take the process's end for a subject's crash. */
__attribute__((visibility("default"))) void (*primcheck_on_shortage)(const char *what);

static _Noreturn void abort_for_lack_of(const char *what) {
    if (primcheck_on_shortage != NULL) {
        primcheck_on_shortage(what);
    }
    (void)fprintf(stderr, "sim ran out of %s\n", what);
    abort();
}

void pc_sim_check_shortage(int error_number) {
    if (error_number == ENOMEM) {
        abort_for_lack_of("host memory");
    }
    if (error_number == EMFILE || error_number == ENFILE) {
        abort_for_lack_of("file descriptors (see ulimit -n)");
    }
}

void *pc_sim_need(void *memory) {
    if (memory == NULL) {
        abort_for_lack_of("host memory");
    }
    return memory;
}

char *pc_sim_reserve(size_t bytes) {
    void *pages =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pc_sim_need(pages == MAP_FAILED ? NULL : pages);
}

void *pc_sim_grow(void *items, size_t item_bytes, size_t count, size_t *capacity) {
    if (count < *capacity) {
        return items;
    }
    *capacity = 2 * count + 16;
    return pc_sim_need(reallocarray(items, *capacity, item_bytes));
}
