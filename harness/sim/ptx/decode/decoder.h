/* The state in which one function is decoded, and the steps that all kinds of statement share. A step that
 * meets something wrong or unknown sets the reader's `failed`, and returns a harmless value. */
#ifndef PRIMCHECK_SIM_PTX_DECODE_DECODER_H
#define PRIMCHECK_SIM_PTX_DECODE_DECODER_H

#include "sim/ptx/decode/program.h"

enum {
    PC_PTX_MOST_MODIFIERS = 16,
    PC_PTX_MOST_OPCODE_BYTES = 128,
    PC_PTX_CARRY_SLOT = PC_PTX_FIRST_FREE_SLOT, /* until registers are allocated */
};

/* A register, a range of registers or a variable that the function declares. */
typedef struct pc_ptx_local {
    pc_ptx_declaration declaration;
    uint32_t scope;
    uint64_t number;  /* its first slot, or its offset in the frame or the arguments */
    bool is_argument; /* of the kernel */
} pc_ptx_local;

/* A label, or a branch to one. */
typedef struct pc_ptx_label {
    pc_ptx_token name;
    uint32_t scope;
    uint32_t instruction;
    const char *targets; /* the list after .branchtargets, or NULL */
} pc_ptx_label;

typedef struct pc_ptx_labels {
    pc_ptx_label *items;
    size_t count;
    size_t capacity;
} pc_ptx_labels;

typedef struct pc_ptx_decoder {
    pc_ptx_program *program;
    pc_ptx_symbol *symbol;
    pc_ptx_function function;
    pc_ptx_reader reader;

    pc_ptx_local *locals; /* those in scope, innermost last */
    size_t local_count;
    size_t local_capacity;
    uint32_t scope;
    uint32_t *outer_scopes; /* by scope */
    size_t scope_count;
    size_t scope_capacity;
    pc_ptx_labels labels;
    pc_ptx_labels branches;
    void *locations; /* a tree of location.c's */
    uint32_t site;

    /* The statement at hand. */
    pc_ptx_instruction instruction;
    pc_ptx_token opcode;
    pc_ptx_token modifiers[PC_PTX_MOST_MODIFIERS]; /* those that have not been taken */
    uint32_t modifier_count;
    uint32_t used_bytes; /* by the next load, if a pragma has said */
} pc_ptx_decoder;

static inline void pc_ptx_require(pc_ptx_decoder *decoder, bool condition) {
    decoder->reader.failed |= !condition;
}

/* These take a modifier from the opcode, if it has one. A statement is understood only if all are taken. */
bool pc_ptx_take(pc_ptx_decoder *decoder, const char *modifier);
pc_ptx_space pc_ptx_take_space(pc_ptx_decoder *decoder);
pc_ptx_token pc_ptx_take_type(pc_ptx_decoder *decoder);
uint8_t pc_ptx_take_order(pc_ptx_decoder *decoder, uint8_t usual);
uint8_t pc_ptx_take_scope(pc_ptx_decoder *decoder, uint8_t usual);

/* Takes one of a list that ends in NULL, and returns its index, or that of the NULL. */
uint8_t pc_ptx_take_one(pc_ptx_decoder *decoder, const char *const *modifiers);

/* Returns the formula whose opcode is `name` and then `type`. */
const pc_ptx_formula *pc_ptx_typed_formula(pc_ptx_decoder *decoder, const char *name, pc_ptx_token type);

pc_ptx_slot pc_ptx_new_slots(pc_ptx_decoder *decoder, uint32_t count);
pc_ptx_slot pc_ptx_constant(pc_ptx_decoder *decoder, uint64_t value);

/* Adds an instruction at the current site. */
void pc_ptx_emit(pc_ptx_decoder *decoder, pc_ptx_instruction instruction);

/* These add an instruction with no guard that fills a new slot, and return that slot. */
pc_ptx_slot pc_ptx_emit_formula(pc_ptx_decoder *decoder, const char *opcode, pc_ptx_slot a, pc_ptx_slot b);
pc_ptx_slot pc_ptx_emit_special(pc_ptx_decoder *decoder, pc_ptx_special special, uint64_t number);

/* Adds an instruction that has the statement's guard, and copies one slot to another. */
void pc_ptx_emit_move(pc_ptx_decoder *decoder, pc_ptx_slot to, pc_ptx_slot from);

#endif
