/* Declarations of registers, variables and parameters. */
#ifndef PRIMCHECK_SIM_PTX_PARSE_DECLARATION_H
#define PRIMCHECK_SIM_PTX_PARSE_DECLARATION_H

#include "sim/ptx/parse/token.h"

typedef enum pc_ptx_space {
    PC_PTX_GENERIC, /* no space is named */
    PC_PTX_GLOBAL,
    PC_PTX_CONST,
    PC_PTX_SHARED,
    PC_PTX_LOCAL,
    PC_PTX_PARAM,
    PC_PTX_REGISTER,
} pc_ptx_space;

typedef struct pc_ptx_declaration {
    pc_ptx_token name;
    pc_ptx_space space;
    uint32_t item_bits;
    uint32_t alignment;
    uint64_t bytes;          /* 0 for an array with no size */
    uint32_t count;          /* of the registers that `name<count>` declares, or 0 */
    const char *initialiser; /* what follows its `=`, or NULL */
} pc_ptx_declaration;

pc_ptx_space pc_ptx_space_of(pc_ptx_token modifier);

/* Returns 0 if the modifier is no type. */
uint32_t pc_ptx_bits_of(pc_ptx_token modifier);

/* Reads from the space to the end of the first variable. */
pc_ptx_declaration pc_ptx_read_declaration(pc_ptx_reader *reader);

/* Reads a further variable of the same declaration, after its comma. */
void pc_ptx_read_declarator(pc_ptx_reader *reader, pc_ptx_declaration *declaration);

#endif
