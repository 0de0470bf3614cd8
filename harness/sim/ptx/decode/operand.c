#include "sim/ptx/decode/operand.h"

#include "sim/common/host_memory.h"
#include "sim/detect/shared.h"
#include "sim/detect/symbols.h"
#include "sim/ptx/decode/scope.h"
#include "sim/ptx/parse/constant.h"
#include "sim/ptx/parse/variable.h"

#include <stdlib.h>

enum {
    FIXED = UINT8_MAX, /* in place of a pc_ptx_special, where `number` is the value */
    RESERVED_BYTES = 1024,
};

static const char reserved_name[] = "reserved shared memory";

typedef struct special_register {
    const char *name;
    uint8_t special;
    bool has_dimension;
    uint32_t number;
} special_register;

/* A block is its own cluster. */
static const special_register special_registers[] = {
    {"%tid", PC_PTX_THREAD_INDEX, true, 0},
    {"%ntid", PC_PTX_BLOCK_SIZE, true, 0},
    {"%ctaid", PC_PTX_BLOCK_INDEX, true, 0},
    {"%nctaid", PC_PTX_GRID_SIZE, true, 0},
    {"%clusterid", PC_PTX_BLOCK_INDEX, true, 0},
    {"%nclusterid", PC_PTX_GRID_SIZE, true, 0},
    {"%cluster_ctaid", FIXED, true, 0},
    {"%cluster_nctaid", FIXED, true, 1},
    {"%cluster_ctarank", FIXED, false, 0},
    {"%cluster_nctarank", FIXED, false, 1},
    {"%is_explicit_cluster", FIXED, false, 0},
    {"%laneid", PC_PTX_LANE, false, 0},
    {"%warpid", PC_PTX_WAVE_INDEX, false, 0},
    {"%nwarpid", FIXED, false, 64},
    {"%lanemask_lt", PC_PTX_LANE_MASK, false, 1},
    {"%lanemask_eq", PC_PTX_LANE_MASK, false, 2},
    {"%lanemask_le", PC_PTX_LANE_MASK, false, 3},
    {"%lanemask_gt", PC_PTX_LANE_MASK, false, 4},
    {"%lanemask_ge", PC_PTX_LANE_MASK, false, 6},
    {"%smid", PC_PTX_PROCESSOR, false, 0},
    {"%nsmid", FIXED, false, PC_SIM_MULTIPROCESSORS},
    {"%gridid", PC_PTX_GRID_NUMBER, false, 0},
    {"%clock", PC_PTX_CLOCK, false, 0},
    {"%clock64", PC_PTX_CLOCK, false, 0},
    {"%globaltimer", PC_PTX_CLOCK, false, 0},
    {"%globaltimer_lo", PC_PTX_CLOCK, false, 0},
    {"%dynamic_smem_size", PC_PTX_DYNAMIC_SHARED_BYTES, false, 0},
    {"%total_smem_size", PC_PTX_TOTAL_SHARED_BYTES, false, 0},
    {"%envreg1", PC_PTX_WORKSPACE, false, 32},
    {"%envreg2", PC_PTX_WORKSPACE, false, 0},
};

static const special_register *find_special(pc_ptx_token name) {
    for (size_t index = 0; index < sizeof special_registers / sizeof *special_registers; index++) {
        if (pc_ptx_is(name, special_registers[index].name)) {
            return &special_registers[index];
        }
    }
    return NULL;
}

static pc_ptx_slot read_special(pc_ptx_decoder *decoder, const special_register *known) {
    uint32_t dimension = 0;
    if (known->has_dimension && !pc_ptx_accept(&decoder->reader, ".x")) {
        dimension = pc_ptx_is(decoder->reader.token, ".y") ? 1 : 2;
        pc_ptx_expect(&decoder->reader, dimension == 1 ? ".y" : ".z");
    }
    return known->special == FIXED ? pc_ptx_constant(decoder, known->number)
                                   : pc_ptx_emit_special(decoder, known->special, known->number + dimension);
}

/* All arrays of no size are the launch's dynamic shared memory. */
static uint64_t shared_address(pc_ptx_decoder *decoder, const pc_ptx_declaration *declaration) {
    pc_ptx_program *program = decoder->program;
    const void *key = declaration->bytes == 0 ? NULL : declaration->name.text;
    uint32_t index = 0;
    while (index < program->shared_count && program->shared[index].key != key) {
        index++;
    }
    if (index == PC_SIM_MOST_VARIABLES || pc_sim_shared_offset(index) % declaration->alignment != 0) {
        decoder->reader.failed = true;
        return 0;
    }
    if (index == program->shared_count) {
        char *symbol = pc_sim_need(strndup(declaration->name.text, declaration->name.length));
        char *name = key == NULL ? pc_sim_need(strdup("dynamic shared memory")) : pc_sim_source_name(symbol);
        free(symbol);
        program->shared[program->shared_count++] =
            (pc_ptx_shared){key, name, declaration->bytes, key == reserved_name};
        program->attributes.shared_bytes += key == reserved_name ? 0 : declaration->bytes;
    }
    return pc_sim_shared_offset(index);
}

/* What a name stands for. */
typedef struct named {
    pc_ptx_slot slot;
    pc_ptx_space space; /* of the variable whose address it is */
    uint32_t bits;
} named;

static named local_value(pc_ptx_decoder *decoder, const pc_ptx_local *local) {
    const pc_ptx_space space = local->declaration.space;
    if (space == PC_PTX_REGISTER) {
        return (named){(pc_ptx_slot)local->number, space, local->declaration.item_bits};
    }
    if (space == PC_PTX_SHARED) {
        return (named){pc_ptx_constant(decoder, shared_address(decoder, &local->declaration)), space, 64};
    }
    const pc_ptx_special base = local->is_argument ? PC_PTX_ARGUMENT_ADDRESS : PC_PTX_FRAME_ADDRESS;
    return (named){pc_ptx_emit_special(decoder, base, local->number), space, 64};
}

static named read_name(pc_ptx_decoder *decoder) {
    const pc_ptx_token name = pc_ptx_expect_kind(&decoder->reader, PC_PTX_NAME);
    pc_ptx_local local;
    if (pc_ptx_find_local(decoder, name, &local)) {
        return local_value(decoder, &local);
    }
    /* Cooperative groups keep the state of their larger tiles there. */
    if (pc_ptx_is(name, "%reserved_smem_offset_1")) {
        const pc_ptx_declaration reserved = {pc_ptx_name(reserved_name), .alignment = 8,
                                             .bytes = RESERVED_BYTES};
        return (named){pc_ptx_constant(decoder, shared_address(decoder, &reserved)), PC_PTX_SHARED, 32};
    }
    const special_register *special = find_special(name);
    if (special != NULL) {
        return (named){read_special(decoder, special), PC_PTX_GENERIC, 64};
    }
    pc_ptx_symbol *symbol = pc_ptx_find_symbol(decoder->symbol->unit, name);
    if (symbol == NULL) {
        decoder->reader.failed = true;
        return (named){0};
    }
    const pc_ptx_space space = symbol->declaration.space;
    const uint64_t address =
        space == PC_PTX_SHARED ? shared_address(decoder, &symbol->declaration) : pc_ptx_address_of(symbol);
    pc_ptx_require(decoder, address != 0);
    return (named){pc_ptx_constant(decoder, address), space, 64};
}

static bool is_at_name(const pc_ptx_decoder *decoder) {
    return decoder->reader.token.kind == PC_PTX_NAME && !pc_ptx_is(decoder->reader.token, "WARP_SZ");
}

static uint64_t read_offset(pc_ptx_decoder *decoder) {
    const bool present = pc_ptx_is(decoder->reader.token, "+") || pc_ptx_is(decoder->reader.token, "-");
    return present ? pc_ptx_read_constant(&decoder->reader, 64) : 0;
}

static pc_ptx_slot add_offset(pc_ptx_decoder *decoder, pc_ptx_slot slot, uint64_t offset) {
    return offset == 0 ? slot
                       : pc_ptx_emit_formula(decoder, "add.s64", slot, pc_ptx_constant(decoder, offset));
}

pc_ptx_slot pc_ptx_read_result(pc_ptx_decoder *decoder) {
    if (pc_ptx_accept(&decoder->reader, "_")) {
        return 0;
    }
    const named value = read_name(decoder);
    pc_ptx_require(decoder, value.space == PC_PTX_REGISTER && value.bits <= 64);
    return decoder->reader.failed ? 0 : value.slot;
}

pc_ptx_slot pc_ptx_read_source(pc_ptx_decoder *decoder, uint32_t bits) {
    const bool negated = pc_ptx_accept(&decoder->reader, "!");
    pc_ptx_slot slot = 0;
    if (is_at_name(decoder)) {
        const named value = read_name(decoder);
        pc_ptx_require(decoder, value.bits <= 64);
        slot = add_offset(decoder, value.slot, read_offset(decoder));
    } else {
        const uint64_t value = pc_ptx_read_constant(&decoder->reader, bits);
        slot = pc_ptx_constant(decoder, bits == 1 ? value != 0 : value);
    }
    return negated ? pc_ptx_emit_formula(decoder, "not.pred", slot, 0) : slot;
}

pc_ptx_slot pc_ptx_next_source(pc_ptx_decoder *decoder, uint32_t bits) {
    pc_ptx_expect(&decoder->reader, ",");
    return pc_ptx_read_source(decoder, bits);
}

uint32_t pc_ptx_read_items(pc_ptx_decoder *decoder, pc_ptx_slot *slots, uint32_t bits, bool are_results) {
    const bool list = pc_ptx_accept(&decoder->reader, "{");
    if (!list && bits > 64) {
        const named value = read_name(decoder);
        pc_ptx_require(decoder, value.space == PC_PTX_REGISTER && value.bits == bits);
        slots[0] = value.slot;
        slots[1] = value.slot + 1;
        return 2;
    }
    uint32_t count = 0;
    do {
        slots[count++] = are_results ? pc_ptx_read_result(decoder) : pc_ptx_read_source(decoder, bits);
    } while (list && count < PC_PTX_MOST_RESULTS && pc_ptx_accept(&decoder->reader, ","));
    if (list) {
        pc_ptx_expect(&decoder->reader, "}");
    }
    return count;
}

pc_ptx_slot pc_ptx_from_shared(pc_ptx_decoder *decoder, pc_ptx_slot address) {
    return pc_ptx_emit_formula(decoder, "add.s64", address,
                               pc_ptx_emit_special(decoder, PC_PTX_SHARED_BASE, 0));
}

static named read_brackets(pc_ptx_decoder *decoder, pc_ptx_space space, uint64_t *offset) {
    pc_ptx_expect(&decoder->reader, "[");
    named base = {.bits = 64};
    if (is_at_name(decoder)) {
        base = read_name(decoder);
    } else {
        base.slot = pc_ptx_constant(decoder, pc_ptx_read_constant(&decoder->reader, 64));
    }
    *offset = read_offset(decoder);
    pc_ptx_expect(&decoder->reader, "]");
    if (base.space == PC_PTX_SHARED && space == PC_PTX_GENERIC) {
        base.slot = pc_ptx_from_shared(decoder, base.slot);
    }
    pc_ptx_require(decoder, base.bits == 64 || (base.bits == 32 && space == PC_PTX_SHARED));
    return base;
}

void pc_ptx_read_address(pc_ptx_decoder *decoder) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    instruction->sources[0] = read_brackets(decoder, instruction->access.space, &instruction->number).slot;
}

pc_ptx_slot pc_ptx_read_generic_address(pc_ptx_decoder *decoder, pc_ptx_space space) {
    uint64_t offset = 0;
    const pc_ptx_slot base = read_brackets(decoder, space, &offset).slot;
    const pc_ptx_slot address = add_offset(decoder, base, offset);
    return space == PC_PTX_SHARED
               ? pc_ptx_from_shared(decoder, pc_ptx_emit_formula(decoder, "cvt.u64.u32", address, 0))
               : address;
}
