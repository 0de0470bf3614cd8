/* Any text is refused at some statement, or decodes to programs that the interpreter can run without leaving
 * its arrays. */
#include "sim/detect/lines.h"
#include "sim/detect/region.h"
#include "sim/ptx/decode/program.h"
#include "sim/ptx/parse/variable.h"
#include "tests/fuzz/target.h"

#include "base/memory.h"

#include <stdlib.h>

/* These take the place of the detectors' tables, which would grow with every input. */

uintptr_t pc_sim_add_site(pc_sim_line line, uintptr_t caller) {
    (void)line;
    return caller + 1;
}

pc_sim_region *pc_sim_add_variable(const pc_sim_symbol *symbol) {
    static pc_sim_region any;
    (void)symbol;
    return &any;
}

pc_sim_region *pc_sim_region_starting_at(uintptr_t address, pc_sim_space space) {
    static pc_sim_region any;
    (void)space;
    return address % 4096 == 0 ? &any : NULL;
}

void pc_sim_remove_region(pc_sim_region *region) {
    (void)region;
}

char *pc_sim_source_name(const char *symbol) {
    return pc_format("%s", symbol);
}

static void require_source(const pc_ptx_program *program, const pc_ptx_function *function, pc_ptx_slot slot) {
    REQUIRE(slot < function->slots ||
            (slot >= PC_PTX_CONSTANT && slot - PC_PTX_CONSTANT < program->constant_count));
}

static void require_signature(const pc_ptx_program *program, pc_ptx_signature signature, uint32_t bytes) {
    REQUIRE(signature.count > 0 && signature.first + signature.count <= program->extent_count);
    for (uint32_t i = 0; i < signature.count; i++) {
        const pc_ptx_extent extent = program->extents[signature.first + i];
        REQUIRE((uint64_t)extent.offset + extent.bytes <= bytes);
    }
}

static void require_instruction(const pc_ptx_program *program, const pc_ptx_function *function, size_t end,
                                const pc_ptx_instruction *instruction) {
    REQUIRE(instruction->guard < function->slots);
    for (int i = 0; i < PC_PTX_MOST_RESULTS; i++) {
        REQUIRE(instruction->results[i] < function->slots);
    }
    for (int i = 0; i < PC_PTX_MOST_SOURCES; i++) {
        require_source(program, function, instruction->sources[i]);
    }
    const pc_ptx_access access = instruction->access;
    switch (instruction->action) {
    case PC_PTX_COMPUTE:
        REQUIRE(instruction->formula != NULL);
        break;
    case PC_PTX_WAVE:
        REQUIRE(instruction->variant <= PC_PTX_ELECT &&
                (instruction->variant != PC_PTX_REDUCE || instruction->formula != NULL));
        break;
    case PC_PTX_BRANCH:
        REQUIRE(instruction->number >= function->first && instruction->number < end);
        break;
    case PC_PTX_LOAD:
    case PC_PTX_STORE:
    case PC_PTX_ATOMIC:
        REQUIRE(access.items <= PC_PTX_MOST_RESULTS && access.item_bytes <= 8);
        REQUIRE(__builtin_popcount(access.items * access.item_bytes) == 1 &&
                access.items * access.item_bytes <= PC_PTX_MOST_ACCESS_BYTES);
        break;
    case PC_PTX_CALL:
        require_signature(program, instruction->arguments, function->frame_bytes);
        break;
    case PC_PTX_LACKING:
        pc_ptx_statement_text(instruction->statement);
        break;
    default:
        REQUIRE(instruction->action < PC_PTX_LACKING);
    }
}

static void require_program(const pc_ptx_program *program) {
    for (size_t i = 0; i < program->function_count; i++) {
        const pc_ptx_function *function = &program->functions[i];
        const size_t end = i + 1 < program->function_count ? function[1].first : program->code_count;
        const pc_ptx_instruction *last = &program->code[end - 1];
        REQUIRE(last->guard == 0 && last->action == (i == 0 ? PC_PTX_EXIT : PC_PTX_RETURN));
        require_signature(program, function->signature,
                          i == 0 ? program->argument_bytes : function->frame_bytes);
        for (size_t at = function->first; at < end; at++) {
            require_instruction(program, function, end, &program->code[at]);
        }
    }
}

/* Filling a large variable would take most of the fuzzer's time. */
static bool is_small(const pc_ptx_unit *unit) {
    for (size_t i = 0; i < unit->symbol_count; i++) {
        if (unit->symbols[i].declaration.bytes > 1 << 20) {
            return false;
        }
    }
    return true;
}

static void decode_all(pc_ptx_unit *unit) {
    for (size_t i = 0; i < unit->symbol_count; i++) {
        pc_ptx_symbol *symbol = &unit->symbols[i];
        REQUIRE(pc_ptx_find_symbol(unit, symbol->name) == symbol);
        if (symbol->kind == PC_PTX_KERNEL && symbol->defined) {
            require_program(pc_ptx_program_of(symbol));
        } else if (symbol->kind == PC_PTX_VARIABLE) {
            pc_ptx_address_of(symbol);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = memcpy(pc_allocate(size + 1, 1), bytes, size);
    pc_ptx_unit *unit = pc_ptx_add_unit(NULL, text);
    pc_ptx_find_symbol(unit, pc_ptx_name("kernel"));
    if (unit->unreadable != NULL) {
        REQUIRE(unit->unreadable >= text && unit->unreadable < text + size && unit->symbol_count == 0);
    } else if (is_small(unit)) {
        decode_all(unit);
    }
    for (size_t i = 0; i < unit->symbol_count; i++) {
        pc_ptx_free_program(unit->symbols[i].program);
        pc_ptx_free_variable(&unit->symbols[i]);
    }
    pc_ptx_free_unit(unit);
    free(text);
    return 0;
}
