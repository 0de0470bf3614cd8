/* Branches, calls and the ends of threads. */
#include "sim/common/host_memory.h"
#include "sim/ptx/decode/operand.h"
#include "sim/ptx/decode/scope.h"
#include "sim/ptx/decode/statements.h"

static void emit_branch(pc_ptx_decoder *decoder, pc_ptx_instruction instruction, pc_ptx_token label) {
    instruction.action = PC_PTX_BRANCH;
    pc_ptx_add_label(decoder, &decoder->branches, label, NULL);
    pc_ptx_emit(decoder, instruction);
}

void pc_ptx_decode_branch(pc_ptx_decoder *decoder) {
    pc_ptx_take(decoder, ".uni");
    emit_branch(decoder, decoder->instruction, pc_ptx_expect_kind(&decoder->reader, PC_PTX_NAME));
}

/* It becomes a test and a branch for each target, and then a trap. */
void pc_ptx_decode_switch(pc_ptx_decoder *decoder) {
    pc_ptx_take(decoder, ".uni");
    pc_ptx_require(decoder, pc_ptx_take(decoder, ".idx") && decoder->instruction.guard == 0);
    const pc_ptx_slot index = pc_ptx_read_source(decoder, 32);
    pc_ptx_expect(&decoder->reader, ",");
    const pc_ptx_token name = pc_ptx_expect_kind(&decoder->reader, PC_PTX_NAME);
    const char *targets = "";
    for (size_t at = 0; at < decoder->labels.count; at++) {
        const pc_ptx_label *label = &decoder->labels.items[at];
        if (label->targets != NULL && pc_ptx_compare_tokens(label->name, name) == 0) {
            targets = label->targets;
        }
    }
    pc_ptx_reader list = pc_ptx_read_from(targets);
    uint64_t number = 0;
    do {
        const pc_ptx_slot chosen =
            pc_ptx_emit_formula(decoder, "setp.eq.u32", index, pc_ptx_constant(decoder, number++));
        emit_branch(decoder, (pc_ptx_instruction){.guard = chosen}, pc_ptx_expect_kind(&list, PC_PTX_NAME));
    } while (pc_ptx_accept(&list, ","));
    pc_ptx_require(decoder, !list.failed);
    pc_ptx_emit(decoder, (pc_ptx_instruction){.action = PC_PTX_TRAP});
}

void pc_ptx_add_extent(pc_ptx_program *program, pc_ptx_signature *signature, pc_ptx_extent extent) {
    if (signature->count++ == 0) {
        signature->first = (uint32_t)program->extent_count;
    }
    program->extents =
        pc_sim_grow(program->extents, sizeof extent, program->extent_count, &program->extent_capacity);
    program->extents[program->extent_count++] = extent;
}

static void read_argument(pc_ptx_decoder *decoder) {
    pc_ptx_local local = {0};
    const pc_ptx_token name = pc_ptx_expect_kind(&decoder->reader, PC_PTX_NAME);
    pc_ptx_require(decoder, pc_ptx_find_local(decoder, name, &local) &&
                                local.declaration.space == PC_PTX_PARAM && !local.is_argument);
    pc_ptx_add_extent(decoder->program, &decoder->instruction.arguments,
                      (pc_ptx_extent){(uint32_t)local.number, (uint32_t)local.declaration.bytes});
}

void pc_ptx_decode_call(pc_ptx_decoder *decoder) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    pc_ptx_reader *reader = &decoder->reader;
    pc_ptx_take(decoder, ".uni");
    instruction->action = PC_PTX_CALL;
    if (pc_ptx_accept(reader, "(")) {
        read_argument(decoder);
        pc_ptx_expect(reader, ")");
        pc_ptx_expect(reader, ",");
    } else {
        pc_ptx_add_extent(decoder->program, &instruction->arguments, (pc_ptx_extent){0});
    }
    instruction->sources[0] = pc_ptx_read_source(decoder, 64);
    if (pc_ptx_accept(reader, ",") && pc_ptx_accept(reader, "(")) {
        while (!reader->failed && !pc_ptx_accept(reader, ")")) {
            read_argument(decoder);
            pc_ptx_accept(reader, ",");
        }
        pc_ptx_accept(reader, ",");
    }
    /* A call through a pointer names its prototype. */
    if (reader->token.kind == PC_PTX_NAME) {
        pc_ptx_advance(reader);
    }
    decoder->program->has_calls = true;
    pc_ptx_emit(decoder, *instruction);
}

void pc_ptx_decode_end(pc_ptx_decoder *decoder) {
    pc_ptx_take(decoder, ".uni");
    if (pc_ptx_is(decoder->opcode, "ret") && decoder->symbol->kind == PC_PTX_FUNCTION) {
        decoder->instruction.action = PC_PTX_RETURN;
    } else {
        const bool exits = pc_ptx_is(decoder->opcode, "ret") || pc_ptx_is(decoder->opcode, "exit");
        decoder->instruction.action = exits ? PC_PTX_EXIT : PC_PTX_TRAP;
    }
    pc_ptx_emit(decoder, decoder->instruction);
}

void pc_ptx_decode_sleep(pc_ptx_decoder *decoder) {
    decoder->instruction.action = PC_PTX_SLEEP;
    pc_ptx_emit(decoder, decoder->instruction);
    pc_ptx_decode_hint(decoder);
}

void pc_ptx_decode_hint(pc_ptx_decoder *decoder) {
    decoder->modifier_count = 0;
    while (decoder->reader.token.kind != PC_PTX_END && !pc_ptx_is(decoder->reader.token, ";")) {
        pc_ptx_advance(&decoder->reader);
    }
}
