#include "sim/detect/publish.h"

#include "sim/common/host_memory.h"
#include "sim/detect/order.h"

#include <stdlib.h>

typedef struct publication {
    uintptr_t address;
    uint64_t launch;
    uint32_t first_id; /* of the block that may collect the block-scope history */
    pc_sim_history histories[PC_SIM_SCOPES];
} publication;

/* A hash table with open addressing. The slots of earlier launches count as empty. */
static struct {
    publication *slots;
    size_t count;
    size_t capacity;
    uint64_t launch;
} table;

void pc_sim_forget_publications(void) {
    table.count = 0;
    table.launch++;
}

static publication *slot_for(uintptr_t address) {
    size_t index = address * 0x9e3779b97f4a7c15 >> 32;
    for (;; index++) {
        publication *slot = &table.slots[index & (table.capacity - 1)];
        if (slot->launch != table.launch || slot->address == address) {
            return slot;
        }
    }
}

static void grow_table(void) {
    publication *old = table.slots;
    const size_t old_capacity = table.capacity;
    table.capacity = old_capacity == 0 ? 64 : 2 * old_capacity;
    table.slots = pc_sim_need(calloc(table.capacity, sizeof *old));
    for (size_t index = 0; index < old_capacity; index++) {
        if (old[index].launch == table.launch) {
            *slot_for(old[index].address) = old[index];
        }
    }
    free(old);
}

/* Returns what the current block can see of an address's publication. */
static publication visible_at(const pc_sim_region *region, uintptr_t address) {
    publication seen = {.address = address, .launch = table.launch, .first_id = pc_sim.block->first_id};
    const publication *slot = table.count == 0 ? NULL : slot_for(address);
    if (slot == NULL || slot->launch != table.launch) {
        return seen;
    }
    if (slot->first_id == seen.first_id) {
        return *slot;
    }
    /* In shared memory, another block's entry is about an earlier use of the address. */
    if (region->space != PC_SIM_SHARED) {
        seen.histories[PC_SIM_DEVICE_SCOPE] = slot->histories[PC_SIM_DEVICE_SCOPE];
    }
    return seen;
}

void pc_sim_publish(const pc_sim_region *region, uintptr_t address, uint32_t scope, bool release,
                    bool also_read) {
    pc_sim_thread *thread = pc_sim.thread;
    if (!release && table.count == 0 && thread->view.fenced[PC_SIM_BLOCK_SCOPE] == 0) {
        return;
    }
    publication made = visible_at(region, address);
    if (!release && (thread->view.fenced[PC_SIM_BLOCK_SCOPE] | made.histories[0] | made.histories[1]) == 0) {
        return;
    }
    const pc_sim_history past = release ? pc_sim_past() : 0;
    for (uint32_t reach = 0; reach < PC_SIM_SCOPES; reach++) {
        const pc_sim_history own = reach > scope ? 0 : release ? past : thread->view.fenced[reach];
        made.histories[reach] = pc_sim_join(also_read ? made.histories[reach] : 0, own);
    }
    thread->unshared = 0;
    if (2 * table.count >= table.capacity) {
        grow_table();
    }
    publication *slot = slot_for(address);
    table.count += slot->launch != table.launch;
    *slot = made;
}

void pc_sim_collect(const pc_sim_region *region, uintptr_t address, uint32_t scope, bool acquire) {
    if (table.count == 0) {
        return;
    }
    const publication seen = visible_at(region, address);
    pc_sim_view *view = &pc_sim.thread->view;
    for (uint32_t reach = 0; reach <= scope; reach++) {
        if (seen.histories[reach] != 0) {
            pc_sim_history *into = acquire ? &view->acquired : &view->collected[reach];
            *into = pc_sim_join(*into, seen.histories[reach]);
            pc_sim.block->has_views = true;
        }
    }
}

pc_sim_history pc_sim_published(const pc_sim_region *region, uintptr_t address) {
    return table.count == 0 ? 0 : visible_at(region, address).histories[PC_SIM_DEVICE_SCOPE];
}

void pc_sim_collect_older(pc_sim_history published) {
    pc_sim_history *collected = &pc_sim.thread->view.collected[PC_SIM_DEVICE_SCOPE];
    *collected = pc_sim_join(*collected, published);
    pc_sim.block->has_views |= published != 0;
}
