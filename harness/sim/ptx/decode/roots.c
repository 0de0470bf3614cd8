#include "sim/ptx/decode/roots.h"

#include "sim/common/host_memory.h"
#include "sim/detect/region.h"
#include "sim/detect/shared.h"

#include <stdlib.h>

enum {
    PASSES = 2 /* the second carries pointers round loops */
};

/* What is known of a register. */
typedef struct trace {
    uint64_t roots;
    uint64_t argument; /* 1 more than the offset, if it holds the address of a kernel's argument */
} trace;

static uint64_t root_bit(pc_ptx_program *program, pc_ptx_space space, uint64_t number) {
    uint32_t index = 0;
    while (index < program->root_count &&
           (program->roots[index].space != space || program->roots[index].number != number)) {
        index++;
    }
    if (index == PC_PTX_MOST_ROOTS) {
        return 0;
    }
    program->roots[index] = (pc_ptx_root){space, number};
    program->root_count += index == program->root_count;
    return UINT64_C(1) << index;
}

static uint64_t roots_of(pc_ptx_program *program, const trace *traces, pc_ptx_slot slot) {
    if (slot < PC_PTX_CONSTANT) {
        return slot == 0 ? 0 : traces[slot].roots;
    }
    const uint64_t value = program->constants[slot - PC_PTX_CONSTANT].of[0];
    const uint64_t variable = value / PC_SIM_VARIABLE_SPAN;
    if (variable < program->shared_count && value == pc_sim_shared_offset(variable)) {
        return root_bit(program, PC_PTX_SHARED, value);
    }
    const bool is_variable = value > UINT32_MAX && pc_sim_region_starting_at(value, PC_SIM_VARIABLE) != NULL;
    return is_variable ? root_bit(program, PC_PTX_GLOBAL, value) : 0;
}

static void follow(pc_ptx_program *program, trace *traces, pc_ptx_instruction *instruction) {
    const pc_ptx_slot first = instruction->sources[0];
    const uint64_t argument = first != 0 && first < PC_PTX_CONSTANT ? traces[first].argument : 0;
    trace *result = &traces[instruction->results[0]];
    if (instruction->action == PC_PTX_SPECIAL && instruction->variant == PC_PTX_ARGUMENT_ADDRESS) {
        result->argument = instruction->number + 1;
    } else if (instruction->action == PC_PTX_LOAD && argument != 0) {
        for (uint64_t item = 0; instruction->access.item_bytes == 8 && item < instruction->access.items;
             item++) {
            traces[instruction->results[item]].roots |=
                root_bit(program, PC_PTX_PARAM, argument - 1 + instruction->number + 8 * item);
        }
    } else if (instruction->action != PC_PTX_COMPUTE) {
        instruction->roots = roots_of(program, traces, first);
        if (instruction->action == PC_PTX_COPY) {
            instruction->roots |= roots_of(program, traces, instruction->sources[1]);
        }
    } else if (instruction->formula->bitwise) {
        result->argument = instruction->formula->source_count == 1 ? argument : 0;
        for (uint32_t index = 0; index < instruction->formula->source_count; index++) {
            result->roots |= roots_of(program, traces, instruction->sources[index]);
        }
    }
}

void pc_ptx_trace_roots(pc_ptx_program *program, const pc_ptx_function *function) {
    trace *traces = pc_sim_need(calloc(function->slots, sizeof *traces));
    for (uint32_t pass = 0; pass < PASSES; pass++) {
        for (size_t at = function->first; at < program->code_count; at++) {
            follow(program, traces, &program->code[at]);
        }
    }
    free(traces);
}
