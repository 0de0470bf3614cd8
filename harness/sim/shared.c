/* Each resident block's copies of the __shared__ variables, far apart so that a stray index hits none. */
#include "sim/detect.h"
#include "sim/execute.h"
#include "sim/report.h"

#include <string.h>

enum {
    STAGGER_BYTES = 4096 + 640 /* keeps variables out of each other's cache sets */
};

const uint64_t pc_sim_constructed = 1;

static void *add_variable(pc_sim_block *block, const pc_sim_tls_index *index, uintptr_t site) {
    const pc_sim_symbol *symbol = pc_sim_tls_symbol(site, index->offset);
    if (symbol == NULL) {
        pc_sim_fail("sim needs the module's symbol table to size its shared variables: do not strip it");
        return NULL;
    }
    if (symbol->role == PC_SIM_BOOKKEEPING) {
        return (void *)&pc_sim_constructed;
    }
    const bool dynamic = symbol->role == PC_SIM_DYNAMIC_SHARED;
    const size_t bytes = dynamic ? block->grid->kernel.shared_bytes : symbol->bytes;
    if (block->variable_count == PC_SIM_MOST_VARIABLES || bytes > PC_SIM_MOST_SHARED_BYTES) {
        pc_sim_fail("sim allows a block %d shared variables of up to %d bytes; %s at %s is too much",
                    PC_SIM_MOST_VARIABLES, PC_SIM_MOST_SHARED_BYTES, symbol->name,
                    pc_sim_site_text(site).text);
    }
    if (block->shared_memory == NULL) {
        block->shared_memory = pc_sim_reserve((size_t)PC_SIM_MOST_VARIABLES * PC_SIM_VARIABLE_SPAN);
    }
    const size_t slot = block->variable_count++;
    char *start = block->shared_memory + slot * PC_SIM_VARIABLE_SPAN + PC_SIM_VARIABLE_SPAN / 4 +
                  slot % 8 * STAGGER_BYTES;
    block->variable_keys[slot] = index->offset;
    block->variables[slot] = (pc_sim_region){
        .start = (uintptr_t)start, .bytes = bytes, .space = PC_SIM_SHARED, .name = symbol->name};
    pc_sim_create_shadow(&block->variables[slot]);
    return memset(start, PC_SIM_DIRT, bytes);
}

void *pc_sim_shared_address(const pc_sim_tls_index *index, uintptr_t site) {
    pc_sim_block *block = pc_sim.block;
    for (uint32_t slot = 0; slot < block->variable_count; slot++) {
        if (block->variable_keys[slot] == index->offset) {
            return pc_sim_pointer(block->variables[slot].start);
        }
    }
    return add_variable(block, index, site);
}

void pc_sim_release_shared(pc_sim_block *block) {
    for (; block->variable_count > 0; block->variable_count--) {
        pc_sim_region *variable = &block->variables[block->variable_count - 1];
        pc_sim_destroy_shadow(variable);
        variable->bytes = 0;
    }
}
