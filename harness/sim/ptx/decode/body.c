#include "sim/ptx/decode/body.h"

#include "sim/ptx/decode/location.h"
#include "sim/ptx/decode/operand.h"
#include "sim/ptx/decode/scope.h"
#include "sim/ptx/decode/statements.h"

#include <stdlib.h>

/* Any other opcode is a formula's. */
static const struct {
    const char *name;
    void (*decode)(pc_ptx_decoder *decoder);
} opcodes[] = {
    {"mov", pc_ptx_decode_move},
    {"ld", pc_ptx_decode_load},
    {"st", pc_ptx_decode_store},
    {"discard", pc_ptx_decode_discard},
    {"bra", pc_ptx_decode_branch},
    {"ldu", pc_ptx_decode_load},
    {"cvta", pc_ptx_decode_address_conversion},
    {"isspacep", pc_ptx_decode_space_test},
    {"atom", pc_ptx_decode_atomic},
    {"red", pc_ptx_decode_atomic},
    {"fence", pc_ptx_decode_fence},
    {"membar", pc_ptx_decode_fence},
    {"createpolicy", pc_ptx_decode_cache_policy},
    {"cp", pc_ptx_decode_copy},
    {"mbarrier", pc_ptx_decode_mbarrier},
    {"bar", pc_ptx_decode_barrier},
    {"barrier", pc_ptx_decode_barrier},
    {"shfl", pc_ptx_decode_shuffle},
    {"vote", pc_ptx_decode_vote},
    {"match", pc_ptx_decode_match},
    {"redux", pc_ptx_decode_reduction},
    {"elect", pc_ptx_decode_election},
    {"activemask", pc_ptx_decode_active_mask},
    {"brx", pc_ptx_decode_switch},
    {"call", pc_ptx_decode_call},
    {"ret", pc_ptx_decode_end},
    {"exit", pc_ptx_decode_end},
    {"trap", pc_ptx_decode_end},
    {"brkpt", pc_ptx_decode_end},
    {"nanosleep", pc_ptx_decode_sleep},
    {"prefetch", pc_ptx_decode_hint},
    {"prefetchu", pc_ptx_decode_hint},
    {"applypriority", pc_ptx_decode_hint},
    {"setmaxnreg", pc_ptx_decode_hint},
    {"pmevent", pc_ptx_decode_hint},
    /* A launch starts only when the one before it has ended. */
    {"griddepcontrol", pc_ptx_decode_hint},
};

static void decode_instruction(pc_ptx_decoder *decoder) {
    pc_ptx_reader *reader = &decoder->reader;
    decoder->modifier_count = 0;
    while (reader->token.kind == PC_PTX_DOTTED && decoder->modifier_count < PC_PTX_MOST_MODIFIERS) {
        decoder->modifiers[decoder->modifier_count++] = pc_ptx_advance(reader);
    }
    void (*decode)(pc_ptx_decoder *) = pc_ptx_decode_formula;
    for (size_t index = 0; index < sizeof opcodes / sizeof *opcodes; index++) {
        if (opcodes[index].name[0] == decoder->opcode.text[0] &&
            pc_ptx_is(decoder->opcode, opcodes[index].name)) {
            decode = opcodes[index].decode;
            break;
        }
    }
    decode(decoder);
    pc_ptx_require(decoder, decoder->modifier_count == 0);
    pc_ptx_expect(reader, ";");
}

static void read_label(pc_ptx_decoder *decoder, pc_ptx_token name) {
    pc_ptx_reader *reader = &decoder->reader;
    const bool has_targets = pc_ptx_accept(reader, ".branchtargets");
    pc_ptx_add_label(decoder, &decoder->labels, name, has_targets ? reader->token.text : NULL);
    if (has_targets || pc_ptx_accept(reader, ".callprototype") || pc_ptx_accept(reader, ".calltargets")) {
        pc_ptx_skip_statement(reader);
    }
}

static void read_pragma(pc_ptx_decoder *decoder) {
    static const char mask[] = "\"used_bytes_mask ";
    if (strncmp(decoder->reader.token.text, mask, strlen(mask)) == 0) {
        decoder->used_bytes = (uint32_t)strtoul(decoder->reader.token.text + strlen(mask), NULL, 0);
    }
    pc_ptx_skip_statement(&decoder->reader);
}

static void read_declarations(pc_ptx_decoder *decoder) {
    pc_ptx_declaration declaration = pc_ptx_read_declaration(&decoder->reader);
    pc_ptx_declare(decoder, declaration, false);
    while (!decoder->reader.failed && pc_ptx_accept(&decoder->reader, ",")) {
        pc_ptx_read_declarator(&decoder->reader, &declaration);
        pc_ptx_declare(decoder, declaration, false);
    }
    pc_ptx_expect(&decoder->reader, ";");
}

static void decode_statement(pc_ptx_decoder *decoder) {
    pc_ptx_reader *reader = &decoder->reader;
    if (pc_ptx_accept(reader, ".loc")) {
        pc_ptx_read_location(decoder);
    } else if (pc_ptx_accept(reader, ".pragma")) {
        read_pragma(decoder);
    } else if (reader->token.kind == PC_PTX_DOTTED) {
        read_declarations(decoder);
    } else if (pc_ptx_accept(reader, "{")) {
        pc_ptx_open_scope(decoder);
    } else if (pc_ptx_accept(reader, "}")) {
        pc_ptx_close_scope(decoder);
    } else if (!pc_ptx_accept(reader, ";")) {
        if (pc_ptx_accept(reader, "@")) {
            decoder->instruction.negated = pc_ptx_accept(reader, "!");
            decoder->instruction.guard = pc_ptx_read_result(decoder);
            pc_ptx_require(decoder, decoder->instruction.guard != 0);
        }
        decoder->opcode = pc_ptx_expect_kind(reader, PC_PTX_NAME);
        if (decoder->instruction.guard == 0 && pc_ptx_accept(reader, ":")) {
            read_label(decoder, decoder->opcode);
        } else {
            decode_instruction(decoder);
        }
    }
}

void pc_ptx_decode_body(pc_ptx_decoder *decoder) {
    pc_ptx_program *program = decoder->program;
    do {
        const pc_ptx_reader start = decoder->reader;
        const size_t code_count = program->code_count;
        const size_t branch_count = decoder->branches.count;
        decoder->instruction = (pc_ptx_instruction){0};
        decode_statement(decoder);
        if (decoder->reader.failed) {
            program->code_count = code_count;
            decoder->branches.count = branch_count;
            pc_ptx_emit(decoder, (pc_ptx_instruction){.action = PC_PTX_LACKING,
                                                      .negated = decoder->instruction.negated,
                                                      .guard = decoder->instruction.guard,
                                                      .statement = start.token.text});
            decoder->reader = start;
            pc_ptx_skip_statement(&decoder->reader);
        }
    } while (decoder->scope != 0 && decoder->reader.token.kind != PC_PTX_END);
}
