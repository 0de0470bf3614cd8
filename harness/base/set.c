#include "base/set.h"

#include "base/memory.h"

#include <stdlib.h>

static uint64_t *slot_for(const pc_set *set, uint64_t hash) {
    size_t index = hash & (set->capacity - 1);
    while (set->slots[index] != 0 && set->slots[index] != hash) {
        index = (index + 1) & (set->capacity - 1);
    }
    return &set->slots[index];
}

static void enlarge(pc_set *set) {
    const pc_set old = *set;
    set->capacity = old.capacity == 0 ? 64 : 2 * old.capacity;
    set->slots = pc_allocate(set->capacity, sizeof *set->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        *slot_for(set, old.slots[i]) = old.slots[i];
    }
    free(old.slots);
}

bool pc_set_add(pc_set *set, uint64_t hash) {
    if (2 * set->count >= set->capacity) {
        enlarge(set);
    }
    /* Zero marks a free slot. */
    const uint64_t stored = hash == 0 ? 1 : hash;
    uint64_t *slot = slot_for(set, stored);
    const bool fresh = *slot == 0;
    *slot = stored;
    set->count += fresh;
    return fresh;
}

bool pc_set_has(const pc_set *set, uint64_t hash) {
    return set->count > 0 && *slot_for(set, hash == 0 ? 1 : hash) != 0;
}

void pc_set_free(pc_set *set) {
    free(set->slots);
    *set = (pc_set){0};
}
