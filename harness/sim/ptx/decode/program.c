#include "sim/ptx/decode/program.h"

#include "sim/common/host_memory.h"
#include "sim/ptx/decode/body.h"
#include "sim/ptx/decode/location.h"
#include "sim/ptx/decode/registers.h"
#include "sim/ptx/decode/roots.h"
#include "sim/ptx/decode/scope.h"
#include "sim/ptx/decode/statements.h"
#include "sim/ptx/parse/constant.h"

#include <stdlib.h>

static void read_parameters(pc_ptx_decoder *decoder) {
    pc_ptx_reader *reader = &decoder->reader;
    while (!reader->failed && !pc_ptx_accept(reader, ")")) {
        const pc_ptx_local local =
            pc_ptx_declare(decoder, pc_ptx_read_declaration(reader), decoder->symbol->kind == PC_PTX_KERNEL);
        pc_ptx_require(decoder, local.declaration.space == PC_PTX_PARAM);
        if (!reader->failed) {
            pc_ptx_add_extent(decoder->program, &decoder->function.signature,
                              (pc_ptx_extent){(uint32_t)local.number, (uint32_t)local.declaration.bytes});
        }
        pc_ptx_accept(reader, ",");
    }
}

static uint3 read_size(pc_ptx_reader *reader) {
    uint3 size = {(uint32_t)pc_ptx_read_count(reader, UINT16_MAX), 1, 1};
    if (pc_ptx_accept(reader, ",")) {
        size.y = (uint32_t)pc_ptx_read_count(reader, UINT16_MAX);
    }
    if (pc_ptx_accept(reader, ",")) {
        size.z = (uint32_t)pc_ptx_read_count(reader, UINT16_MAX);
    }
    return size;
}

static void read_directive(pc_ptx_decoder *decoder) {
    pc_ptx_reader *reader = &decoder->reader;
    pc_ptx_program *program = decoder->program;
    if (pc_ptx_accept(reader, ".maxntid")) {
        const uint3 size = read_size(reader);
        const uint64_t threads = (uint64_t)size.x * size.y * size.z;
        if (threads < program->attributes.most_threads) {
            program->attributes.most_threads = (uint32_t)threads;
        }
    } else if (pc_ptx_accept(reader, ".reqntid")) {
        program->required_block_size = read_size(reader);
    } else if (pc_ptx_accept(reader, ".minnctapersm") || pc_ptx_accept(reader, ".maxnreg") ||
               pc_ptx_accept(reader, ".maxclusterrank")) {
        read_size(reader);
    } else if (pc_ptx_accept(reader, ".pragma")) {
        pc_ptx_skip_statement(reader);
    } else {
        pc_ptx_expect(reader, ".noreturn");
    }
}

/* Returns the start of the part that it could not read, or NULL. */
static const char *read_heading(pc_ptx_decoder *decoder) {
    pc_ptx_reader *reader = &decoder->reader;
    if (decoder->symbol->kind == PC_PTX_FUNCTION && pc_ptx_accept(reader, "(")) {
        read_parameters(decoder);
        pc_ptx_require(decoder, decoder->function.signature.count == 1);
    }
    if (decoder->function.signature.count == 0) {
        pc_ptx_add_extent(decoder->program, &decoder->function.signature, (pc_ptx_extent){0});
    }
    pc_ptx_expect_kind(reader, PC_PTX_NAME);
    if (pc_ptx_accept(reader, "(")) {
        read_parameters(decoder);
    }
    const char *part = decoder->symbol->text;
    while (!reader->failed && !pc_ptx_is(reader->token, "{")) {
        part = reader->token.text;
        read_directive(decoder);
    }
    return reader->failed ? part : NULL;
}

static void decode_function(pc_ptx_program *program, pc_ptx_symbol *symbol) {
    pc_ptx_decoder decoder = {
        .program = program,
        .symbol = symbol,
        .function = {symbol, (uint32_t)program->code_count, .slots = PC_PTX_CARRY_SLOT + 1},
        .reader = pc_ptx_read_from(symbol->text),
    };
    pc_ptx_open_scope(&decoder);
    pc_ptx_begin_locations(&decoder);
    const char *unreadable = read_heading(&decoder);
    if (unreadable != NULL) {
        pc_ptx_emit(&decoder, (pc_ptx_instruction){.action = PC_PTX_LACKING, .statement = unreadable});
    } else {
        pc_ptx_decode_body(&decoder);
    }
    pc_ptx_emit(&decoder,
                (pc_ptx_instruction){.action = symbol->kind == PC_PTX_KERNEL ? PC_PTX_EXIT : PC_PTX_RETURN});
    pc_ptx_link_branches(&decoder);
    pc_ptx_trace_roots(program, &decoder.function);
    pc_ptx_allocate_registers(program, &decoder.function);

    program->attributes.local_bytes += decoder.function.frame_bytes;
    program->functions = pc_sim_grow(program->functions, sizeof decoder.function, program->function_count,
                                     &program->function_capacity);
    program->functions[program->function_count++] = decoder.function;
    pc_ptx_end_locations(&decoder);
    free(decoder.locals);
    free(decoder.outer_scopes);
    free(decoder.labels.items);
    free(decoder.branches.items);
}

pc_ptx_function pc_ptx_function_of(pc_ptx_program *program, pc_ptx_symbol *symbol) {
    size_t index = 0;
    while (index < program->function_count && program->functions[index].symbol != symbol) {
        index++;
    }
    if (index == program->function_count) {
        decode_function(program, symbol);
    }
    return program->functions[index];
}

pc_ptx_program *pc_ptx_program_of(pc_ptx_symbol *kernel) {
    if (kernel->program != NULL) {
        return kernel->program;
    }
    pc_ptx_program *program = pc_sim_need(calloc(1, sizeof *program));
    pc_ptx_attributes *attributes = &program->attributes;
    kernel->program = program;
    program->unit = kernel->unit;
    *attributes = (pc_ptx_attributes){.target = kernel->unit->target, .most_threads = PC_SIM_MOST_THREADS};
    decode_function(program, kernel);

    /* The functions that it calls by name count towards its shared and local memory. */
    for (size_t at = 0; at < program->code_count; at++) {
        const pc_ptx_slot address = program->code[at].sources[0];
        if (program->code[at].action != PC_PTX_CALL || address < PC_PTX_CONSTANT) {
            continue;
        }
        pc_ptx_symbol *callee =
            pc_ptx_function_at(kernel->unit, program->constants[address - PC_PTX_CONSTANT].of[0]);
        if (callee != NULL && callee->defined && callee->kind == PC_PTX_FUNCTION) {
            pc_ptx_function_of(program, callee);
        }
    }
    if (attributes->shared_bytes < PC_PTX_USUAL_SHARED_BYTES) {
        attributes->most_dynamic_shared_bytes = PC_PTX_USUAL_SHARED_BYTES - attributes->shared_bytes;
    }
    program->code = pc_sim_need(reallocarray(program->code, program->code_count, sizeof *program->code));
    program->code_capacity = program->code_count;
    return program;
}

void pc_ptx_free_program(pc_ptx_program *program) {
    if (program == NULL) {
        return;
    }
    for (uint32_t index = 0; index < program->shared_count; index++) {
        free(program->shared[index].name);
    }
    free(program->code);
    free(program->constants);
    free(program->functions);
    free(program->extents);
    free(program);
}
