/* Statements that make a value from other values. */
#include "sim/ptx/decode/operand.h"
#include "sim/ptx/decode/statements.h"

static const pc_ptx_formula *take_formula(pc_ptx_decoder *decoder) {
    char opcode[PC_PTX_MOST_OPCODE_BYTES];
    size_t length = 0;
    for (uint32_t index = 0; index <= decoder->modifier_count; index++) {
        const pc_ptx_token part = index == 0 ? decoder->opcode : decoder->modifiers[index - 1];
        if (length + part.length >= sizeof opcode) {
            return NULL;
        }
        memcpy(opcode + length, part.text, part.length);
        length += part.length;
    }
    opcode[length] = '\0';
    decoder->modifier_count = 0;
    return pc_ptx_find_formula(opcode);
}

void pc_ptx_decode_formula(pc_ptx_decoder *decoder) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    const pc_ptx_formula *formula = take_formula(decoder);
    if (formula == NULL) {
        decoder->reader.failed = true;
        return;
    }
    instruction->formula = formula;
    instruction->results[0] = pc_ptx_read_result(decoder);
    if (formula->writes_carry) {
        instruction->results[1] = PC_PTX_CARRY_SLOT;
    } else if (formula->result_count == 2 && pc_ptx_accept(&decoder->reader, "|")) {
        instruction->results[1] = pc_ptx_read_result(decoder);
    }
    for (uint32_t index = 0; index < formula->source_count; index++) {
        const bool carry = formula->reads_carry && index + 1 == formula->source_count;
        instruction->sources[index] =
            carry ? PC_PTX_CARRY_SLOT : pc_ptx_next_source(decoder, formula->source_bits[index]);
    }
    pc_ptx_emit(decoder, *instruction);
}

static pc_ptx_slot pack(pc_ptx_decoder *decoder, const pc_ptx_slot *parts, uint32_t count, uint32_t bits) {
    pc_ptx_slot packed = parts[0];
    for (uint32_t index = 1; index < count; index++) {
        const pc_ptx_slot wider = pc_ptx_new_slots(decoder, 1);
        pc_ptx_emit(decoder,
                    (pc_ptx_instruction){
                        .results = {wider},
                        .sources = {parts[index], packed, pc_ptx_constant(decoder, (uint64_t)index * bits),
                                    pc_ptx_constant(decoder, bits)},
                        .formula = pc_ptx_find_formula("bfi.b64"),
                    });
        packed = wider;
    }
    return packed;
}

static void unpack(pc_ptx_decoder *decoder, const pc_ptx_slot *parts, uint32_t count, uint32_t bits,
                   pc_ptx_slot packed) {
    for (uint32_t index = count; index-- > 0;) {
        const pc_ptx_slot part = index == 0
                                     ? packed
                                     : pc_ptx_emit_formula(decoder, "shr.b64", packed,
                                                           pc_ptx_constant(decoder, (uint64_t)index * bits));
        pc_ptx_emit_move(decoder, parts[index], part);
    }
}

/* Either side may be a list of parts. A value of 128 bits is moved as two words. */
void pc_ptx_decode_move(pc_ptx_decoder *decoder) {
    const uint32_t bits = pc_ptx_bits_of(pc_ptx_take_type(decoder));
    const uint32_t words = bits > 64 ? 2 : 1;
    pc_ptx_slot to[PC_PTX_MOST_RESULTS];
    pc_ptx_slot from[PC_PTX_MOST_RESULTS];
    const uint32_t to_count = pc_ptx_read_items(decoder, to, bits, true) / words;
    pc_ptx_expect(&decoder->reader, ",");
    const uint32_t from_count = pc_ptx_read_items(decoder, from, bits, false) / words;
    pc_ptx_require(decoder, __builtin_popcount(to_count * from_count) == 1);
    for (uint32_t word = 0; word < words && !decoder->reader.failed; word++) {
        const pc_ptx_slot packed =
            pack(decoder, &from[(size_t)word * from_count], from_count, bits / words / from_count);
        unpack(decoder, &to[(size_t)word * to_count], to_count, bits / words / to_count, packed);
    }
}

void pc_ptx_decode_address_conversion(pc_ptx_decoder *decoder) {
    const bool from_generic = pc_ptx_take(decoder, ".to");
    const pc_ptx_space space = pc_ptx_take_space(decoder);
    pc_ptx_require(decoder, space != PC_PTX_GENERIC && pc_ptx_take(decoder, ".u64"));
    const pc_ptx_slot result = pc_ptx_read_result(decoder);
    pc_ptx_slot address = pc_ptx_next_source(decoder, 64);
    if (space == PC_PTX_SHARED && from_generic) {
        address = pc_ptx_emit_formula(decoder, "sub.s64", address,
                                      pc_ptx_emit_special(decoder, PC_PTX_SHARED_BASE, 0));
    } else if (space == PC_PTX_SHARED) {
        address = pc_ptx_from_shared(decoder, address);
    }
    pc_ptx_emit_move(decoder, result, address);
}

void pc_ptx_decode_space_test(pc_ptx_decoder *decoder) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    instruction->action = PC_PTX_IS_SPACE;
    instruction->variant = (uint8_t)pc_ptx_take_space(decoder);
    pc_ptx_require(decoder, instruction->variant != PC_PTX_GENERIC && instruction->variant != PC_PTX_CONST);
    instruction->results[0] = pc_ptx_read_result(decoder);
    instruction->sources[0] = pc_ptx_next_source(decoder, 64);
    pc_ptx_emit(decoder, *instruction);
}
