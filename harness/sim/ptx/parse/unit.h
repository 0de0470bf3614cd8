/* The outline of one source file's PTX: its functions, variables, and names of files. A function's body is
 * only skipped here, since a run needs few of a library's kernels. */
#ifndef PRIMCHECK_SIM_PTX_PARSE_UNIT_H
#define PRIMCHECK_SIM_PTX_PARSE_UNIT_H

#include "portable/sim/sim/ptx.h"
#include "sim/ptx/parse/declaration.h"

typedef enum pc_ptx_symbol_kind {
    PC_PTX_VARIABLE,
    PC_PTX_FUNCTION,
    PC_PTX_KERNEL,
    PC_PTX_DEBUG_STRING,
} pc_ptx_symbol_kind;

/* In device code, the address of a function is that of its symbol. */
typedef struct pc_ptx_symbol {
    pc_ptx_token name;
    pc_ptx_symbol_kind kind;
    pc_ptx_unit *unit;
    bool defined;
    bool visible;     /* to other units */
    bool weak;        /* several units may define it */
    const char *text; /* what follows .func or .entry, or a string's label */
    pc_ptx_declaration declaration;

    /* These are made when they are first needed. */
    char *string;
    char *memory;
    pc_ptx_program *program;
} pc_ptx_symbol;

struct pc_ptx_unit {
    const void *module;
    const char *text;
    bool outlined;
    const char *unreadable; /* the statement at which the outline stopped, or NULL */
    uint32_t target;
    pc_ptx_symbol *symbols; /* in order of name */
    size_t symbol_count;
    size_t symbol_capacity;
    char **files; /* by number */
    size_t file_count;
    struct pc_ptx_unit *next;
};

/* Returns the definition that the name has in the unit, which may be another unit's. It returns a mere
 * declaration if there is none, and NULL if the unit does not know the name. */
pc_ptx_symbol *pc_ptx_find_symbol(pc_ptx_unit *unit, pc_ptx_token name);

/* Returns the function or kernel that has this address in the unit's module, or NULL. */
pc_ptx_symbol *pc_ptx_function_at(const pc_ptx_unit *unit, uint64_t address);

/* Returns the string that has this label, or NULL. */
const char *pc_ptx_debug_string(pc_ptx_unit *unit, pc_ptx_token label);

/* Returns the name that the symbol has in the source. */
const char *pc_ptx_source_name(pc_ptx_symbol *symbol);

/* The caller frees each symbol's `memory` and `program` first. */
void pc_ptx_free_unit(pc_ptx_unit *unit);

#endif
