#include "sim/ptx/parse/variable.h"

#include "sim/common/host_memory.h"
#include "sim/detect/region.h"
#include "sim/ptx/parse/constant.h"

#include <stdlib.h>

enum {
    GUARD_BYTES = 4096, /* on each side, so that a stray index hits no other variable */
    MOST_DEPTH = 1000,  /* of variables whose values are the addresses of others */
};

static uint64_t address_of(pc_ptx_symbol *symbol, uint32_t depth);

/* Reads `name` or `generic(name)`, and any offset. */
static uint64_t read_address(pc_ptx_unit *unit, pc_ptx_reader *reader, uint32_t depth) {
    const bool wrapped = pc_ptx_accept(reader, "generic");
    if (wrapped) {
        pc_ptx_expect(reader, "(");
    }
    pc_ptx_symbol *symbol = pc_ptx_find_symbol(unit, pc_ptx_expect_kind(reader, PC_PTX_NAME));
    if (wrapped) {
        pc_ptx_expect(reader, ")");
    }
    const uint64_t address = symbol == NULL || depth > MOST_DEPTH ? 0 : address_of(symbol, depth + 1);
    reader->failed |= address == 0;
    return pc_ptx_is(reader->token, "+") ? address + pc_ptx_read_constant(reader, 64) : address;
}

static uint64_t read_item(const pc_ptx_symbol *symbol, pc_ptx_reader *reader, uint32_t depth) {
    if (reader->token.kind == PC_PTX_NAME) {
        return read_address(symbol->unit, reader, depth);
    }
    const uint64_t value = pc_ptx_read_constant(reader, symbol->declaration.item_bits);
    if (value == 0 || !pc_ptx_accept(reader, "(")) {
        return value;
    }
    /* The number was a mask, which picks one byte of an address. */
    const uint64_t address = read_address(symbol->unit, reader, depth);
    pc_ptx_expect(reader, ")");
    return (address & value) >> __builtin_ctzll(value);
}

static bool initialise(const pc_ptx_symbol *symbol, uint32_t depth) {
    const size_t item_bytes = symbol->declaration.item_bits / 8;
    pc_ptx_reader reader = pc_ptx_read_from(symbol->declaration.initialiser);
    const bool list = pc_ptx_accept(&reader, "{");
    size_t offset = 0;
    do {
        const uint64_t item = read_item(symbol, &reader, depth);
        if (reader.failed || item_bytes > sizeof item || offset + item_bytes > symbol->declaration.bytes) {
            return false;
        }
        memcpy(symbol->memory + offset, &item, item_bytes);
        offset += item_bytes;
    } while (list && pc_ptx_accept(&reader, ","));
    return !list || pc_ptx_accept(&reader, "}");
}

static uint64_t address_of(pc_ptx_symbol *symbol, uint32_t depth) {
    const pc_ptx_declaration *declaration = &symbol->declaration;
    if (symbol->kind == PC_PTX_FUNCTION || symbol->kind == PC_PTX_KERNEL) {
        return (uintptr_t)symbol;
    }
    const bool global = declaration->space == PC_PTX_GLOBAL || declaration->space == PC_PTX_CONST;
    if (symbol->memory != NULL || !symbol->defined || !global) {
        return (uintptr_t)symbol->memory;
    }
    const size_t bytes = (declaration->bytes / GUARD_BYTES + 3) * GUARD_BYTES;
    char *start = pc_sim_need(aligned_alloc(GUARD_BYTES, bytes));
    symbol->memory = memset(start + GUARD_BYTES, 0, declaration->bytes);
    pc_sim_add_variable(&(pc_sim_symbol){.start = (uintptr_t)symbol->memory,
                                         .bytes = declaration->bytes,
                                         .name = (char *)pc_ptx_source_name(symbol)})
        ->own_pages = true;
    if (declaration->initialiser != NULL && !initialise(symbol, depth)) {
        pc_ptx_free_variable(symbol);
        symbol->defined = false;
    }
    return (uintptr_t)symbol->memory;
}

uint64_t pc_ptx_address_of(pc_ptx_symbol *symbol) {
    return address_of(symbol, 0);
}

void pc_ptx_free_variable(pc_ptx_symbol *symbol) {
    if (symbol->memory != NULL) {
        pc_sim_remove_region(pc_sim_region_starting_at((uintptr_t)symbol->memory, PC_SIM_VARIABLE));
        free(symbol->memory - GUARD_BYTES);
        symbol->memory = NULL;
    }
}
