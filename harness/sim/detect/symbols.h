/* The names and sizes of a module's variables, from its ELF symbol table. In each function, `site` says which
 * module is meant. */
#ifndef PRIMCHECK_SIM_DETECT_SYMBOLS_H
#define PRIMCHECK_SIM_DETECT_SYMBOLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum pc_sim_role {
    PC_SIM_ORDINARY,
    PC_SIM_BOOKKEEPING, /* the compiler's: coverage counters and guard variables */
    PC_SIM_DYNAMIC_SHARED,
} pc_sim_role;

typedef struct pc_sim_symbol {
    uintptr_t start; /* for a thread-local one, its offset */
    size_t bytes;
    pc_sim_role role;
    char *name; /* as in the source */
} pc_sim_symbol;

/* C++ asks a guard variable whether a shared variable's constructor has run. A GPU runs no such constructor,
 * so this stands in for every guard variable, and says that it has. */
extern const uint64_t pc_sim_constructed;

/* Returns the name that the source gives the variable with that symbol. The caller frees it. */
char *pc_sim_source_name(const char *symbol);

/* Returns the thread-local (that is, __shared__) variable at that offset, or NULL. */
const pc_sim_symbol *pc_sim_tls_symbol(uintptr_t site, uint64_t offset);

/* Returns the writable variable that holds the address, or NULL. */
const pc_sim_symbol *pc_sim_data_symbol(uintptr_t site, uintptr_t address);

/* Whether the address lies in the module's read-only data. */
bool pc_sim_is_constant(uintptr_t site, uintptr_t address);

#endif
