#include "sim/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

pc_sim_machine pc_sim;
pc_sim_place pc_sim_here;

void *pc_sim_need(void *memory) {
    if (memory == NULL) {
        perror("sim");
        abort();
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
