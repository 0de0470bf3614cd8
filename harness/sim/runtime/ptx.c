/* The calls by which a module's stand-in runtime reaches the kernels and variables of its PTX. */
#include "sim/common/lock.h"
#include "sim/detect/finding.h"
#include "sim/ptx/parse/variable.h"
#include "sim/ptx/run/kernel.h"

#include <stdlib.h>

pc_ptx_program *pc_ptx_find_kernel(pc_ptx_unit *unit, const char *name) {
    PC_SIM_LOCKED;
    pc_ptx_symbol *symbol = pc_ptx_find_symbol(unit, pc_ptx_name(name));
    if (unit->unreadable != NULL) {
        pc_sim_fail("sim cannot read the module's PTX at `%s`", pc_ptx_statement_text(unit->unreadable).text);
        return NULL;
    }
    if (symbol == NULL || symbol->kind != PC_PTX_KERNEL || !symbol->defined) {
        pc_sim_fail("the module's PTX has no kernel %s", name);
        return NULL;
    }
    pc_ptx_program *program = pc_ptx_program_of(symbol);
    /* ptxas would have refused it, but modules for sim are built without ptxas. */
    if (program->attributes.shared_bytes > PC_PTX_USUAL_SHARED_BYTES) {
        pc_sim_fail("a kernel declares %zu bytes of shared memory, and CUDA allows %d\nit is %s",
                    program->attributes.shared_bytes, PC_PTX_USUAL_SHARED_BYTES, name);
        return NULL;
    }
    return program;
}

pc_ptx_attributes *pc_ptx_attributes_of(pc_ptx_program *program) {
    return &program->attributes;
}

pc_sim_status pc_ptx_enqueue(pc_ptx_program *program, const pc_ptx_launch *launch, pc_sim_stream *stream) {
    PC_SIM_LOCKED;
    const pc_sim_kernel kernel = pc_ptx_make_kernel(program, launch);
    pc_sim_status status = pc_sim_keep(pc_ptx_check_kernel(&kernel));
    if (status == PC_SIM_SUCCESS) {
        status = (launch->cooperative ? pc_sim_enqueue_cooperative_kernel : pc_sim_enqueue_kernel)(&kernel,
                                                                                                   stream);
    }
    free((void *)kernel.arguments);
    return status;
}

pc_sim_status pc_ptx_find_variable(pc_ptx_unit *unit, const char *name, void **address, size_t *bytes) {
    PC_SIM_LOCKED;
    pc_ptx_symbol *symbol = pc_ptx_find_symbol(unit, pc_ptx_name(name));
    if (symbol == NULL || symbol->kind != PC_PTX_VARIABLE || pc_ptx_address_of(symbol) == 0) {
        return pc_sim_keep(PC_SIM_INVALID_SYMBOL);
    }
    *address = symbol->memory;
    *bytes = symbol->declaration.bytes;
    return PC_SIM_SUCCESS;
}
