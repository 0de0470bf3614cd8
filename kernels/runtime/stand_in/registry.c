/* What nvcc's code registers as the module loads: each source file's PTX, and the host's names for its
 * kernels and variables. */
#include "stand_in.h"

#include "base/fatbin_layout.h"

#include <fatbinary_section.h>
#include <stdlib.h>
#include <string.h>

typedef struct symbol {
    const void *key;   /* what the host calls it */
    pc_ptx_unit *unit; /* NULL if its file has no PTX that can be read */
    const char *name;
    void **managed; /* where the host keeps the address of a __managed__ variable */
    pc_ptx_program *program;
    struct symbol *next;
} symbol;

static struct {
    symbol *kernels;
    symbol *variables;
} module;

static const char no_ptx[] = "device code that was compiled apart from the subject; list its file in SOURCES";

/* nvcc's code only hands the result back, so the unit itself serves as the handle. */
PC_NVCC_CALL(pc_ptx_unit *, register_file, "__cudaRegisterFatBinary", const __fatBinC_Wrapper_t *wrapper) {
    const pc_fatbin *whole = (const pc_fatbin *)wrapper->data;
    const char *start = (const char *)whole + whole->header_bytes;
    const pc_fatbin_entry *best = NULL;
    for (const char *at = start; at < start + whole->entry_bytes;) {
        const pc_fatbin_entry *next = (const pc_fatbin_entry *)at;
        /* As a driver does, it takes the newest PTX that the device can run. */
        if (next->kind == PC_FATBIN_PTX && next->compressed_bytes == 0 &&
            next->architecture <= pc_stand_in_architecture &&
            (best == NULL || next->architecture > best->architecture)) {
            best = next;
        }
        at += next->header_bytes + next->code_bytes;
    }
    const char *code = best == NULL ? NULL : (const char *)best + best->header_bytes;
    return code != NULL && memchr(code, 0, best->code_bytes) != NULL ? pc_ptx_add_unit(&module, code) : NULL;
}

PC_NVCC_CALL(void, end_file, "__cudaRegisterFatBinaryEnd", pc_ptx_unit *unit) {
    (void)unit;
}

PC_NVCC_CALL(void, unregister_file, "__cudaUnregisterFatBinary", pc_ptx_unit *unit) {
    (void)unit;
}

/* A file of relocatable device code calls this under a name of its own, which nvlink would have defined. */
PC_NVCC_CALL(void, register_linked_file, "pc_stand_in_register_linked_file",
             void (*register_symbols)(pc_ptx_unit *), const __fatBinC_Wrapper_t *wrapper) {
    register_symbols(pc_stand_in_register_file(wrapper));
}

static void add(symbol **list, symbol added) {
    symbol *kept = malloc(sizeof *kept);
    if (kept == NULL) {
        abort();
    }
    *kept = added;
    kept->next = *list;
    *list = kept;
}

PC_NVCC_CALL(void, register_kernel, "__cudaRegisterFunction", pc_ptx_unit *unit, const void *function,
             const char *name) {
    add(&module.kernels, (symbol){.key = function, .unit = unit, .name = name});
}

PC_NVCC_CALL(void, register_variable, "__cudaRegisterVar", pc_ptx_unit *unit, const void *variable,
             const char *name) {
    add(&module.variables, (symbol){.key = variable, .unit = unit, .name = name});
}

PC_NVCC_CALL(void, register_managed, "__cudaRegisterManagedVar", pc_ptx_unit *unit, void **pointer,
             const char *name) {
    add(&module.variables, (symbol){.key = pointer, .unit = unit, .name = name, .managed = pointer});
}

/* Host code calls this before it first uses a __managed__ variable. */
PC_NVCC_CALL(char, place_managed, "__cudaInitModule", pc_ptx_unit *unit) {
    for (symbol *variable = module.variables; variable != NULL; variable = variable->next) {
        size_t bytes = 0;
        if (variable->managed != NULL && variable->unit == unit && unit != NULL &&
            pc_ptx_find_variable(unit, variable->name, variable->managed, &bytes) == PC_SIM_SUCCESS) {
            variable->key = *variable->managed;
        }
    }
    return 1;
}

static symbol *find(symbol *list, const void *key) {
    while (list != NULL && list->key != key) {
        list = list->next;
    }
    return list;
}

cudaError_t pc_stand_in_find_kernel(pc_ptx_program **program, const void *function) {
    symbol *kernel = find(module.kernels, function);
    if (kernel == NULL) {
        return pc_stand_in_keep(cudaErrorInvalidDeviceFunction);
    }
    if (kernel->unit == NULL) {
        return pc_stand_in_lack(no_ptx);
    }
    if (kernel->program == NULL) {
        kernel->program = pc_ptx_find_kernel(kernel->unit, kernel->name);
    }
    *program = kernel->program;
    return *program != NULL ? cudaSuccess : pc_stand_in_keep(cudaErrorInvalidPtx);
}

static cudaError_t find_variable(void **address, size_t *bytes, const void *key) {
    const symbol *variable = find(module.variables, key);
    if (variable == NULL) {
        return pc_stand_in_keep(cudaErrorInvalidSymbol);
    }
    if (variable->unit == NULL) {
        return pc_stand_in_lack(no_ptx);
    }
    return (cudaError_t)pc_sim_keep(pc_ptx_find_variable(variable->unit, variable->name, address, bytes));
}

cudaError_t pc_stand_in_find_bytes(void **address, const void *key, size_t offset, size_t bytes) {
    size_t size = 0;
    const cudaError_t status = find_variable(address, &size, key);
    if (status != cudaSuccess) {
        return status;
    }
    if (offset > size || bytes > size - offset) {
        return pc_stand_in_keep(cudaErrorInvalidValue);
    }
    *address = (char *)*address + offset;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **address, const void *key) {
    return pc_stand_in_find_bytes(address, key, 0, 0);
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *key) {
    void *address = NULL;
    return find_variable(&address, bytes, key);
}
