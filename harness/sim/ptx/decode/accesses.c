/* Loads, stores, atomics and fences. */
#include "sim/ptx/decode/operand.h"
#include "sim/ptx/decode/statements.h"

enum {
    WEAK = UINT8_MAX, /* in place of an order */
    DISCARDED_BYTES = 128
};

bool pc_ptx_take_cache_hints(pc_ptx_decoder *decoder) {
    static const char *const hints[] = {".ca",
                                        ".cg",
                                        ".cs",
                                        ".lu",
                                        ".wb",
                                        ".wt",
                                        ".L1::evict_normal",
                                        ".L1::evict_unchanged",
                                        ".L1::evict_first",
                                        ".L1::evict_last",
                                        ".L1::no_allocate",
                                        ".L2::evict_normal",
                                        ".L2::evict_first",
                                        ".L2::evict_last",
                                        ".L2::64B",
                                        ".L2::128B",
                                        ".L2::256B",
                                        NULL};
    while (hints[pc_ptx_take_one(decoder, hints)] != NULL) {
    }
    return pc_ptx_take(decoder, ".L2::cache_hint");
}

/* Takes the space and the shape of the data, and returns the type. */
static pc_ptx_token take_shape(pc_ptx_decoder *decoder) {
    pc_ptx_access *access = &decoder->instruction.access;
    const pc_ptx_token type = pc_ptx_take_type(decoder);
    const uint32_t bytes = pc_ptx_bits_of(type) / 8;
    const uint32_t length = pc_ptx_take(decoder, ".v2") ? 2 : pc_ptx_take(decoder, ".v4") ? 4 : 1;
    access->space = (uint8_t)pc_ptx_take_space(decoder);
    access->item_bytes = (uint8_t)(bytes > 8 ? 8 : bytes);
    access->items = (uint8_t)(bytes > 8 ? 2 : length);
    access->is_signed = type.text[1] == 's';
    pc_ptx_require(decoder, bytes > 0 && bytes * length <= PC_PTX_MOST_ACCESS_BYTES);
    return type;
}

static void read_data(pc_ptx_decoder *decoder, pc_ptx_slot *slots, pc_ptx_token type, bool are_results) {
    const uint32_t count = pc_ptx_read_items(decoder, slots, pc_ptx_bits_of(type), are_results);
    pc_ptx_require(decoder, count == decoder->instruction.access.items);
}

static void finish_access(pc_ptx_decoder *decoder) {
    if (pc_ptx_take_cache_hints(decoder)) {
        pc_ptx_next_source(decoder, 64);
    }
    pc_ptx_emit(decoder, decoder->instruction);
}

/* A load or a store that is volatile or has an order is an atomic one. */
static void take_strength(pc_ptx_decoder *decoder, pc_ptx_action plain, pc_sim_atomic_op op) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    pc_ptx_access *access = &instruction->access;
    pc_ptx_take(decoder, ".weak");
    pc_ptx_take(decoder, ".mmio");
    access->is_volatile = pc_ptx_take(decoder, ".volatile") || pc_ptx_take(decoder, ".cv");
    access->order = pc_ptx_take_order(decoder, access->is_volatile ? __ATOMIC_RELAXED : WEAK);
    access->scope = pc_ptx_take_scope(decoder, PC_SIM_DEVICE_SCOPE);
    instruction->action = (uint8_t)(access->order == WEAK ? plain : PC_PTX_ATOMIC);
    instruction->variant = (uint8_t)op;
}

void pc_ptx_decode_load(pc_ptx_decoder *decoder) {
    pc_ptx_access *access = &decoder->instruction.access;
    const pc_ptx_token type = take_shape(decoder);
    take_strength(decoder, PC_PTX_LOAD, PC_SIM_LOAD);
    access->read_only = pc_ptx_take(decoder, ".nc") || pc_ptx_is(decoder->opcode, "ldu");
    if (decoder->used_bytes != 0 && !decoder->reader.failed) {
        access->unused_bytes =
            (uint16_t)(~decoder->used_bytes & ((1U << access->items * access->item_bytes) - 1));
        decoder->used_bytes = 0;
    }
    read_data(decoder, decoder->instruction.results, type, true);
    pc_ptx_expect(&decoder->reader, ",");
    pc_ptx_read_address(decoder);
    finish_access(decoder);
}

void pc_ptx_decode_store(pc_ptx_decoder *decoder) {
    const pc_ptx_token type = take_shape(decoder);
    take_strength(decoder, PC_PTX_STORE, PC_SIM_STORE);
    pc_ptx_require(decoder, decoder->instruction.access.space != PC_PTX_CONST);
    pc_ptx_read_address(decoder);
    pc_ptx_expect(&decoder->reader, ",");
    read_data(decoder, &decoder->instruction.sources[1], type, false);
    finish_access(decoder);
}

/* To discard a line of the cache is to store unknown bytes there. */
void pc_ptx_decode_discard(pc_ptx_decoder *decoder) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    instruction->access.space = (uint8_t)pc_ptx_take_space(decoder);
    instruction->access.item_bytes = 8;
    instruction->access.items = 2;
    take_strength(decoder, PC_PTX_STORE, PC_SIM_STORE);
    pc_ptx_require(decoder, pc_ptx_take(decoder, ".L2"));
    pc_ptx_read_address(decoder);
    pc_ptx_next_source(decoder, 32);
    instruction->sources[1] = instruction->sources[2] =
        pc_ptx_constant(decoder, UINT64_C(0xd15ca7dedd15ca7d));
    for (uint32_t stored = 0; stored < DISCARDED_BYTES; stored += 16) {
        pc_ptx_emit(decoder, *instruction);
        instruction->number += 16;
    }
}

/* An atomic on floats computes its new value by a formula. */
static void take_operation(pc_ptx_decoder *decoder, pc_ptx_token type) {
    static const char *const names[] = {".add", ".min", ".max",  ".and", ".or", ".xor",
                                        ".inc", ".dec", ".exch", ".cas", NULL};
    static const pc_sim_atomic_op ops[] = {
        PC_SIM_ADD, PC_SIM_MIN,       PC_SIM_MAX,       PC_SIM_AND,      PC_SIM_OR,
        PC_SIM_XOR, PC_SIM_INCREMENT, PC_SIM_DECREMENT, PC_SIM_EXCHANGE, PC_SIM_COMPARE_EXCHANGE,
        PC_SIM_LOAD};
    pc_ptx_instruction *instruction = &decoder->instruction;
    const uint8_t index = pc_ptx_take_one(decoder, names);
    pc_sim_atomic_op op = ops[index];
    const bool copies = op == PC_SIM_EXCHANGE || op == PC_SIM_COMPARE_EXCHANGE;
    if (names[index] == NULL) {
        decoder->reader.failed = true;
    } else if (!copies && memchr(type.text, 'f', type.length) != NULL) {
        const bool flushes = !pc_ptx_take(decoder, ".noftz") && pc_ptx_is(type, ".f32") && op == PC_SIM_ADD &&
                             instruction->access.space != PC_PTX_SHARED;
        instruction->formula = pc_ptx_typed_formula(decoder, flushes ? "add.ftz" : names[index] + 1, type);
        pc_ptx_require(decoder, op == PC_SIM_ADD || op == PC_SIM_MIN || op == PC_SIM_MAX);
    } else {
        pc_ptx_require(decoder, instruction->access.items == (copies && pc_ptx_bits_of(type) > 64 ? 2 : 1));
        if (instruction->access.is_signed && (op == PC_SIM_MIN || op == PC_SIM_MAX)) {
            op = op == PC_SIM_MIN ? PC_SIM_SIGNED_MIN : PC_SIM_SIGNED_MAX;
        }
    }
    instruction->variant = (uint8_t)op;
}

void pc_ptx_decode_atomic(pc_ptx_decoder *decoder) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    const pc_ptx_token type = take_shape(decoder);
    take_operation(decoder, type);
    instruction->action = PC_PTX_ATOMIC;
    instruction->access.order = pc_ptx_take_order(decoder, __ATOMIC_RELAXED);
    instruction->access.scope = pc_ptx_take_scope(decoder, PC_SIM_DEVICE_SCOPE);
    if (pc_ptx_is(decoder->opcode, "atom")) {
        read_data(decoder, instruction->results, type, true);
        pc_ptx_expect(&decoder->reader, ",");
    }
    pc_ptx_read_address(decoder);
    const uint32_t items = instruction->access.items;
    const uint32_t operands = instruction->variant == PC_SIM_COMPARE_EXCHANGE ? 2 : 1;
    for (uint32_t operand = 0; operand < operands && !decoder->reader.failed; operand++) {
        pc_ptx_slot slots[PC_PTX_MOST_RESULTS] = {0};
        pc_ptx_expect(&decoder->reader, ",");
        read_data(decoder, slots, type, false);
        memcpy(&instruction->sources[1 + operand * items], slots, items * sizeof *slots);
    }
    finish_access(decoder);
}

void pc_ptx_decode_fence(pc_ptx_decoder *decoder) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    /* Of the fences between paths to memory, only that for bulk copies has anything to do. */
    const bool proxy = pc_ptx_take(decoder, ".proxy");
    if (proxy && pc_ptx_take(decoder, ".async")) {
        instruction->action = PC_PTX_COPY;
        instruction->variant = PC_PTX_FENCE_BULK_COPIES;
        pc_ptx_emit(decoder, *instruction);
    }
    if (proxy || pc_ptx_take(decoder, ".mbarrier_init")) {
        pc_ptx_decode_hint(decoder);
        return;
    }
    instruction->action = PC_PTX_FENCE;
    instruction->access.order = pc_ptx_take_order(
        decoder, pc_ptx_is(decoder->opcode, "membar") ? __ATOMIC_SEQ_CST : __ATOMIC_ACQ_REL);
    instruction->access.scope = pc_ptx_take_scope(decoder, PC_SIM_DEVICE_SCOPE);
    pc_ptx_emit(decoder, *instruction);
}

void pc_ptx_decode_cache_policy(pc_ptx_decoder *decoder) {
    pc_ptx_emit_move(decoder, pc_ptx_read_result(decoder), pc_ptx_constant(decoder, 0));
    pc_ptx_decode_hint(decoder);
}
