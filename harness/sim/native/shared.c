/* To g++, a __shared__ variable is thread_local. This file redirects the look-up of its address to the
 * current block's copy. */
#include "sim/detect/shared.h"
#include "sim/common/machine.h"
#include "sim/detect/finding.h"
#include "sim/detect/symbols.h"
#include "sim/native/hook.h"

/* The argument of __tls_get_addr. */
typedef struct tls_index {
    uint64_t module;
    uint64_t offset;
} tls_index;

void *real_tls_get_addr(const tls_index *index) __asm__("__tls_get_addr");

__attribute__((noinline)) static void *add_copy(pc_sim_block *block, uint64_t offset, uintptr_t site) {
    const pc_sim_symbol *symbol = pc_sim_tls_symbol(site, offset);
    if (symbol == NULL) {
        pc_sim_fail("sim needs the module's symbol table to size its shared variables: do not strip it");
        return NULL;
    }
    if (symbol->role == PC_SIM_BOOKKEEPING) {
        return (void *)&pc_sim_constructed;
    }
    const bool dynamic = symbol->role == PC_SIM_DYNAMIC_SHARED;
    const size_t bytes = dynamic ? block->grid->kernel.shared_bytes : symbol->bytes;
    return pc_sim_add_shared(block, offset, symbol->name, bytes, site);
}

static void *shared_address(const tls_index *index, uintptr_t site) {
    pc_sim_block *block = pc_sim.block;
    for (uint32_t slot = 0; slot < block->variable_count; slot++) {
        if (block->variable_keys[slot] == index->offset) {
            return pc_sim_pointer(block->variables[slot].start);
        }
    }
    return add_copy(block, index->offset, site);
}

/* gcc does not always align the stack for this call. */
__attribute__((force_align_arg_pointer)) PC_SIM_WRAP(void *, __tls_get_addr, const tls_index *index) {
    return pc_sim.thread == NULL ? real_tls_get_addr(index) : shared_address(index, PC_SIM_SITE);
}
