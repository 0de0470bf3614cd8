/* Barriers, and the operations across the lanes of a wave. */
#include "sim/ptx/decode/operand.h"
#include "sim/ptx/decode/statements.h"

/* Reads the results and `count` operands of so many bits. The mask follows them, and becomes the first
 * source. */
static void read_wave_operation(pc_ptx_decoder *decoder, uint32_t op, uint32_t count, uint32_t bits) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    pc_ptx_require(decoder, pc_ptx_take(decoder, ".sync"));
    instruction->action = PC_PTX_WAVE;
    instruction->variant = (uint8_t)op;
    instruction->results[0] = pc_ptx_read_result(decoder);
    if (pc_ptx_accept(&decoder->reader, "|")) {
        instruction->results[1] = pc_ptx_read_result(decoder);
    }
    for (uint32_t index = 1; index <= count; index++) {
        instruction->sources[index] = pc_ptx_next_source(decoder, bits);
    }
    instruction->sources[0] = pc_ptx_next_source(decoder, 32);
    pc_ptx_emit(decoder, *instruction);
}

/* Takes one of the modifiers, whose ops follow each other from `first`. */
static uint32_t take_op(pc_ptx_decoder *decoder, const char *const *names, uint32_t first) {
    const uint8_t index = pc_ptx_take_one(decoder, names);
    pc_ptx_require(decoder, names[index] != NULL);
    return first + index;
}

void pc_ptx_decode_shuffle(pc_ptx_decoder *decoder) {
    static const char *const names[] = {".up", ".down", ".bfly", ".idx", NULL};
    pc_ptx_require(decoder, pc_ptx_take(decoder, ".b32"));
    read_wave_operation(decoder, take_op(decoder, names, PC_PTX_SHUFFLE_UP), 3, 32);
}

void pc_ptx_decode_vote(pc_ptx_decoder *decoder) {
    static const char *const names[] = {".all", ".any", ".uni", ".ballot", NULL};
    pc_ptx_take_type(decoder);
    read_wave_operation(decoder, take_op(decoder, names, PC_PTX_VOTE_ALL), 1, 1);
}

void pc_ptx_decode_match(pc_ptx_decoder *decoder) {
    static const char *const names[] = {".any", ".all", NULL};
    const uint32_t bits = pc_ptx_bits_of(pc_ptx_take_type(decoder));
    pc_ptx_require(decoder, bits == 32 || bits == 64);
    decoder->instruction.number = bits == 32 ? UINT32_MAX : UINT64_MAX;
    read_wave_operation(decoder, take_op(decoder, names, PC_PTX_MATCH_ANY), 1, bits);
}

void pc_ptx_decode_reduction(pc_ptx_decoder *decoder) {
    static const char *const names[] = {".add", ".min", ".max", ".and", ".or", ".xor", NULL};
    const char *name = names[take_op(decoder, names, 0)];
    const pc_ptx_token type = pc_ptx_take_type(decoder);
    pc_ptx_require(decoder, pc_ptx_bits_of(type) == 32);
    if (name != NULL) {
        decoder->instruction.formula = pc_ptx_typed_formula(decoder, name + 1, type);
    }
    read_wave_operation(decoder, PC_PTX_REDUCE, 1, 32);
}

void pc_ptx_decode_election(pc_ptx_decoder *decoder) {
    read_wave_operation(decoder, PC_PTX_ELECT, 0, 32);
}

void pc_ptx_decode_active_mask(pc_ptx_decoder *decoder) {
    pc_ptx_require(decoder, pc_ptx_take(decoder, ".b32"));
    decoder->instruction.action = PC_PTX_ACTIVE_MASK;
    decoder->instruction.results[0] = pc_ptx_read_result(decoder);
    pc_ptx_emit(decoder, decoder->instruction);
}

/* The vote is the last operand, so a count of threads is known only by the comma after it. */
static void read_voting_barrier(pc_ptx_decoder *decoder) {
    static const char *const names[] = {".popc", ".and", ".or", NULL};
    pc_ptx_instruction *instruction = &decoder->instruction;
    instruction->variant = (uint8_t)take_op(decoder, names, PC_PTX_COUNT_VOTES);
    pc_ptx_take_type(decoder);
    instruction->results[0] = pc_ptx_read_result(decoder);
    instruction->sources[0] = pc_ptx_next_source(decoder, 32);
    instruction->sources[2] = pc_ptx_next_source(decoder, 32);
    if (pc_ptx_accept(&decoder->reader, ",")) {
        instruction->sources[1] = instruction->sources[2];
        instruction->sources[2] = pc_ptx_read_source(decoder, 1);
    }
}

void pc_ptx_decode_barrier(pc_ptx_decoder *decoder) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    pc_ptx_take(decoder, ".cta");
    instruction->number = pc_ptx_take(decoder, ".aligned") || pc_ptx_is(decoder->opcode, "bar");
    instruction->action = PC_PTX_BARRIER;
    if (pc_ptx_take(decoder, ".red")) {
        read_voting_barrier(decoder);
        pc_ptx_emit(decoder, *instruction);
        return;
    }
    const bool arrives = pc_ptx_take(decoder, ".arrive");
    pc_ptx_require(decoder, arrives || pc_ptx_take(decoder, ".sync"));
    instruction->variant = arrives ? PC_PTX_ARRIVE : PC_PTX_WAIT;
    instruction->sources[0] = pc_ptx_read_source(decoder, 32);
    if (!arrives && pc_ptx_take(decoder, ".warp")) {
        instruction->action = PC_PTX_WAVE;
        instruction->variant = PC_PTX_WAVE_BARRIER;
    } else if (arrives || pc_ptx_is(decoder->reader.token, ",")) {
        instruction->sources[1] = pc_ptx_next_source(decoder, 32);
    }
    pc_ptx_emit(decoder, *instruction);
}
