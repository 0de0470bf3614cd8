#include "sim/ptx/decode/decoder.h"

#include "sim/common/host_memory.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_SLOTS = 1 << 21
};

static pc_ptx_token take_at(pc_ptx_decoder *decoder, uint32_t index) {
    const pc_ptx_token taken = decoder->modifiers[index];
    decoder->modifier_count--;
    memmove(&decoder->modifiers[index], &decoder->modifiers[index + 1],
            (decoder->modifier_count - index) * sizeof taken);
    return taken;
}

bool pc_ptx_take(pc_ptx_decoder *decoder, const char *modifier) {
    for (uint32_t index = 0; index < decoder->modifier_count; index++) {
        if (pc_ptx_is(decoder->modifiers[index], modifier)) {
            take_at(decoder, index);
            return true;
        }
    }
    return false;
}

uint8_t pc_ptx_take_one(pc_ptx_decoder *decoder, const char *const *modifiers) {
    uint8_t index = 0;
    while (modifiers[index] != NULL && !pc_ptx_take(decoder, modifiers[index])) {
        index++;
    }
    return index;
}

pc_ptx_space pc_ptx_take_space(pc_ptx_decoder *decoder) {
    for (uint32_t index = 0; index < decoder->modifier_count; index++) {
        const pc_ptx_space space = pc_ptx_space_of(decoder->modifiers[index]);
        if (space != PC_PTX_GENERIC && space != PC_PTX_REGISTER) {
            take_at(decoder, index);
            return space;
        }
    }
    return PC_PTX_GENERIC;
}

pc_ptx_token pc_ptx_take_type(pc_ptx_decoder *decoder) {
    for (uint32_t index = 0; index < decoder->modifier_count; index++) {
        if (pc_ptx_bits_of(decoder->modifiers[index]) != 0) {
            return take_at(decoder, index);
        }
    }
    decoder->reader.failed = true;
    return pc_ptx_name(".b32");
}

uint8_t pc_ptx_take_order(pc_ptx_decoder *decoder, uint8_t usual) {
    static const char *const names[] = {".relaxed", ".acquire", ".release", ".acq_rel", ".sc", NULL};
    const uint8_t orders[] = {__ATOMIC_RELAXED, __ATOMIC_ACQUIRE, __ATOMIC_RELEASE,
                              __ATOMIC_ACQ_REL, __ATOMIC_SEQ_CST, usual};
    return orders[pc_ptx_take_one(decoder, names)];
}

uint8_t pc_ptx_take_scope(pc_ptx_decoder *decoder, uint8_t usual) {
    static const char *const names[] = {".cta", ".cluster", ".gpu", ".gl", ".sys", NULL};
    const uint8_t index = pc_ptx_take_one(decoder, names);
    return index < 2 ? PC_SIM_BLOCK_SCOPE : names[index] != NULL ? PC_SIM_DEVICE_SCOPE : usual;
}

const pc_ptx_formula *pc_ptx_typed_formula(pc_ptx_decoder *decoder, const char *name, pc_ptx_token type) {
    char opcode[PC_PTX_MOST_OPCODE_BYTES];
    (void)snprintf(opcode, sizeof opcode, "%s%.*s", name, (int)type.length, type.text);
    const pc_ptx_formula *formula = pc_ptx_find_formula(opcode);
    pc_ptx_require(decoder, formula != NULL);
    return formula;
}

pc_ptx_slot pc_ptx_new_slots(pc_ptx_decoder *decoder, uint32_t count) {
    if (decoder->function.slots + count > MOST_SLOTS) {
        decoder->reader.failed = true;
        return 0;
    }
    decoder->function.slots += count;
    return decoder->function.slots - count;
}

pc_ptx_slot pc_ptx_constant(pc_ptx_decoder *decoder, uint64_t value) {
    pc_ptx_program *program = decoder->program;
    size_t index = 0;
    while (index < program->constant_count && program->constants[index].of[0] != value) {
        index++;
    }
    /* realloc would not keep their alignment. */
    if (index == program->constant_capacity) {
        program->constant_capacity = 2 * index + 32;
        pc_ptx_lanes *old = program->constants;
        program->constants =
            pc_sim_need(aligned_alloc(_Alignof(pc_ptx_lanes), program->constant_capacity * sizeof *old));
        for (size_t kept = 0; kept < index; kept++) {
            program->constants[kept] = old[kept];
        }
        free(old);
    }
    if (index == program->constant_count) {
        program->constant_count++;
        for (uint32_t lane = 0; lane < PC_PTX_LANES; lane++) {
            program->constants[index].of[lane] = value;
        }
    }
    return PC_PTX_CONSTANT + (uint32_t)index;
}

void pc_ptx_emit(pc_ptx_decoder *decoder, pc_ptx_instruction instruction) {
    pc_ptx_program *program = decoder->program;
    instruction.site = decoder->site;
    program->code =
        pc_sim_grow(program->code, sizeof instruction, program->code_count, &program->code_capacity);
    program->code[program->code_count++] = instruction;
}

pc_ptx_slot pc_ptx_emit_formula(pc_ptx_decoder *decoder, const char *opcode, pc_ptx_slot a, pc_ptx_slot b) {
    const pc_ptx_slot result = pc_ptx_new_slots(decoder, 1);
    pc_ptx_emit(decoder, (pc_ptx_instruction){
                             .results = {result}, .sources = {a, b}, .formula = pc_ptx_find_formula(opcode)});
    return result;
}

pc_ptx_slot pc_ptx_emit_special(pc_ptx_decoder *decoder, pc_ptx_special special, uint64_t number) {
    const pc_ptx_slot result = pc_ptx_new_slots(decoder, 1);
    pc_ptx_emit(decoder, (pc_ptx_instruction){PC_PTX_SPECIAL, (uint8_t)special, .results = {result},
                                              .number = number});
    return result;
}

void pc_ptx_emit_move(pc_ptx_decoder *decoder, pc_ptx_slot to, pc_ptx_slot from) {
    pc_ptx_emit(decoder, (pc_ptx_instruction){.negated = decoder->instruction.negated,
                                              .guard = decoder->instruction.guard,
                                              .results = {to},
                                              .sources = {from},
                                              .formula = pc_ptx_find_formula("mov.b64")});
}
