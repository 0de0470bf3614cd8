/* Calls and returns. A function's registers follow its caller's, and its frame follows its caller's in the
 * lane's stack. Arguments are copied from one frame to the other. */
#include "sim/common/host_memory.h"
#include "sim/detect/describe.h"
#include "sim/ptx/run/actions.h"
#include "sim/ptx/run/library.h"
#include "sim/ptx/run/registers.h"
#include "sim/ptx/run/stack.h"

static pc_ptx_function function_holding(const pc_ptx_program *program, uint32_t instruction) {
    size_t index = program->function_count - 1;
    while (program->functions[index].first > instruction) {
        index--;
    }
    return program->functions[index];
}

static void call_library(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                         pc_ptx_symbol *symbol) {
    pc_ptx_library_function *function = pc_ptx_is(symbol->name, "vprintf") ? pc_ptx_print
                                        : pc_ptx_is(symbol->name, "__assertfail")
                                            ? pc_ptx_fail_assertion
                                            : pc_ptx_find_runtime_function(symbol->name);
    if (function == NULL) {
        pc_ptx_fail(lanes, instruction->site,
                    pc_sim_format("sim lacks the device function %s", pc_ptx_source_name(symbol)).text);
        return;
    }
    PC_PTX_EACH_LANE(lane, lanes) {
        char *frame = pc_ptx_stack(run, lane) + run->wave->frames[lane];
        pc_ptx_become(lane);
        const uint64_t result = function(&(pc_ptx_library_call){run, *instruction, frame});
        const pc_ptx_extent extent = run->program->extents[instruction->arguments.first];
        memcpy(frame + extent.offset, &result, extent.bytes < sizeof result ? extent.bytes : sizeof result);
        pc_ptx_mark_locals(run->wave, (uintptr_t)frame + extent.offset, extent.bytes, (pc_ptx_doubt){0});
    }
}

static void copy_extent(const pc_ptx_wave *wave, char *to_frame, pc_ptx_extent to, const char *from_frame,
                        pc_ptx_extent from) {
    pc_ptx_copy_locals(wave, to_frame + to.offset, from_frame + from.offset,
                       to.bytes < from.bytes ? to.bytes : from.bytes);
}

static void enter(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                  pc_ptx_symbol *symbol) {
    pc_ptx_wave *wave = run->wave;
    const pc_ptx_function callee = pc_ptx_function_of(run->program, symbol);
    const pc_ptx_extent *extents = run->program->extents;
    const uint32_t base = run->base + function_holding(run->program, run->next - 1).slots;
    pc_ptx_add_shared(run->program);
    pc_ptx_need_slots(wave, base + callee.slots);
    PC_PTX_EACH_LANE(lane, lanes) {
        const uint32_t frame = (wave->tops[lane] / PC_PTX_FRAME_ALIGNMENT + 1) * PC_PTX_FRAME_ALIGNMENT;
        if (frame + callee.frame_bytes > wave->stack_bytes) {
            pc_ptx_fail(1U << lane, instruction->site, "a thread's calls overflow its stack");
            return;
        }
        char *stack = pc_ptx_stack(run, lane);
        memset(stack + frame, PC_SIM_FILL_BYTE, callee.frame_bytes);
        pc_ptx_mark_locals(wave, (uintptr_t)stack + frame, callee.frame_bytes, (pc_ptx_doubt){0});
        for (uint32_t index = 1; index < callee.signature.count && index < instruction->arguments.count;
             index++) {
            copy_extent(wave, stack + frame, extents[callee.signature.first + index],
                        stack + wave->frames[lane], extents[instruction->arguments.first + index]);
        }
        wave->returns =
            pc_sim_grow(wave->returns, sizeof *wave->returns, wave->depths[lane], &wave->return_capacity);
        wave->returns[wave->depths[lane]++][lane] =
            (pc_ptx_return){pc_ptx_place_of(run->base, run->next), wave->frames[lane], wave->tops[lane]};
        wave->frames[lane] = frame;
        wave->tops[lane] = frame + callee.frame_bytes;
    }
    pc_ptx_park(run, lanes, pc_ptx_place_of(base, callee.first));
}

void pc_ptx_call(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    /* A function is decoded at its first call through a pointer, and the instructions may then move. */
    const pc_ptx_instruction call = *instruction;
    lanes = pc_ptx_use(run, call.sources[0], lanes, UINT64_MAX, "a branch", call.site);
    while (lanes != 0) {
        const pc_ptx_lanes *addresses = pc_ptx_value(run, call.sources[0]);
        const uint64_t address = addresses->of[pc_sim_first_lane(lanes)];
        uint32_t alike = 0;
        PC_PTX_EACH_LANE(lane, lanes) {
            alike |= (uint32_t)(addresses->of[lane] == address) << lane;
        }
        if (alike != run->group) {
            pc_sim_split_lanes(pc_sim.wave, alike);
        }
        pc_ptx_symbol *symbol = pc_ptx_function_at(run->program->unit, address);
        if (symbol == NULL || symbol->kind != PC_PTX_FUNCTION) {
            pc_ptx_fail(alike, call.site, "a call through a pointer that is no device function's");
        } else if (symbol->defined) {
            enter(run, &call, alike, symbol);
        } else {
            call_library(run, &call, alike, symbol);
        }
        lanes &= ~alike;
    }
    pc_ptx_park(run, run->group, pc_ptx_place_of(run->base, run->next));
}

void pc_ptx_return_to_caller(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    (void)instruction;
    const pc_ptx_program *program = run->program;
    pc_ptx_wave *wave = run->wave;
    const pc_ptx_extent result = program->extents[function_holding(program, run->next - 1).signature.first];
    PC_PTX_EACH_LANE(lane, lanes) {
        const pc_ptx_return back = wave->returns[--wave->depths[lane]][lane];
        const pc_ptx_instruction *call = &program->code[(uint32_t)back.place - 1];
        char *stack = pc_ptx_stack(run, lane);
        copy_extent(wave, stack + back.frame, program->extents[call->arguments.first],
                    stack + wave->frames[lane], result);
        wave->frames[lane] = back.frame;
        wave->tops[lane] = back.top;
        pc_ptx_park(run, 1U << lane, back.place);
    }
}
