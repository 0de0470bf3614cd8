#include "sim/detect/shared.h"

#include "sim/common/host_memory.h"
#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/shadow.h"

#include <string.h>

void *pc_sim_add_shared(pc_sim_block *block, uint64_t key, const char *name, size_t bytes, uintptr_t site) {
    if (block->variable_count == PC_SIM_MOST_VARIABLES || bytes > PC_SIM_MOST_SHARED_BYTES) {
        pc_sim_fail("sim allows a block %d shared variables of up to %d bytes; %s at %s is too much",
                    PC_SIM_MOST_VARIABLES, PC_SIM_MOST_SHARED_BYTES, name, pc_sim_site_text(site).text);
    }
    if (block->shared_memory == NULL) {
        block->shared_memory = pc_sim_reserve((size_t)PC_SIM_MOST_VARIABLES * PC_SIM_VARIABLE_SPAN);
    }
    const size_t slot = block->variable_count++;
    char *start = block->shared_memory + pc_sim_shared_offset(slot);
    block->variable_keys[slot] = key;
    block->variables[slot] =
        (pc_sim_region){.start = (uintptr_t)start, .bytes = bytes, .space = PC_SIM_SHARED, .name = name};
    pc_sim_create_shadow(&block->variables[slot]);
    return memset(start, PC_SIM_FILL_BYTE, bytes);
}

void pc_sim_release_shared(pc_sim_block *block) {
    for (; block->variable_count > 0; block->variable_count--) {
        pc_sim_region *variable = &block->variables[block->variable_count - 1];
        pc_sim_destroy_shadow(variable);
        variable->bytes = 0;
    }
}
