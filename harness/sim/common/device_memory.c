#include "sim/common/device_memory.h"

#include "sim/common/host_memory.h"
#include "sim/common/machine.h"

#include <stdlib.h>

enum {
    ALIGNMENT = 256
};

typedef struct allocation {
    char *start;
    size_t bytes;
    struct allocation *next;
} allocation;

static struct {
    allocation *first;
    uint64_t bytes;
} allocated;

uint64_t pc_sim_free_bytes(void) {
    return PC_SIM_MEMORY_BYTES - allocated.bytes;
}

void *pc_sim_allocate(size_t bytes) {
    char *start =
        bytes > pc_sim_free_bytes() ? NULL : aligned_alloc(ALIGNMENT, (bytes / ALIGNMENT + 1) * ALIGNMENT);
    if (start != NULL) {
        allocation *made = pc_sim_need(malloc(sizeof *made));
        *made = (allocation){start, bytes, allocated.first};
        allocated.first = made;
        allocated.bytes += bytes;
    }
    return start;
}

size_t pc_sim_release(void *memory) {
    for (allocation **link = &allocated.first; *link != NULL; link = &(*link)->next) {
        allocation *entry = *link;
        if (entry->start == memory) {
            *link = entry->next;
            const size_t bytes = entry->bytes;
            allocated.bytes -= bytes;
            free(entry->start);
            free(entry);
            return bytes;
        }
    }
    return 0;
}

bool pc_sim_is_allocated(uintptr_t address, size_t bytes) {
    for (const allocation *entry = allocated.first; entry != NULL; entry = entry->next) {
        if (pc_sim_holds(&(pc_sim_region){.start = (uintptr_t)entry->start, .bytes = entry->bytes}, address,
                         bytes)) {
            return true;
        }
    }
    return false;
}
