#include "sim/ptx/run/state.h"

#include "sim/common/host_memory.h"
#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/lines.h"
#include "sim/detect/shared.h"

#include <stdlib.h>

enum {
    SPARE_STACK_BYTES = 16 * 1024, /* for recursion, and calls through pointers */
    MOST_UNFAIR_TURNS = 128,
};

/* Returns a larger copy of aligned memory. */
static void *enlarged(void *memory, size_t kept_bytes, size_t bytes) {
    void *larger = pc_sim_need(aligned_alloc(PC_PTX_FRAME_ALIGNMENT, bytes));
    if (kept_bytes > 0) {
        memcpy(larger, memory, kept_bytes);
    }
    free(memory);
    return larger;
}

void pc_ptx_define_slots(pc_ptx_wave *wave, uint32_t first) {
    if (wave->slots > wave->undefined_capacity) {
        wave->undefined_capacity = wave->slot_capacity;
        wave->undefined =
            pc_sim_need(reallocarray(wave->undefined, wave->undefined_capacity, sizeof *wave->undefined));
    }
    for (uint32_t slot = first; slot < wave->slots; slot++) {
        wave->undefined[slot].lanes = 0;
    }
}

void pc_ptx_need_slots(pc_ptx_wave *wave, uint32_t slots) {
    if (slots <= wave->slots) {
        return;
    }
    if (slots > wave->slot_capacity) {
        wave->slot_capacity = slots + slots / 2;
        wave->registers = enlarged(wave->registers, wave->slots * sizeof(pc_ptx_lanes),
                                   wave->slot_capacity * sizeof(pc_ptx_lanes));
    }
    memset(&wave->registers[wave->slots], PC_SIM_FILL_BYTE, (slots - wave->slots) * sizeof(pc_ptx_lanes));
    const uint32_t first = wave->slots;
    wave->slots = slots;
    if (wave->has_undefined) {
        pc_ptx_define_slots(wave, first);
    }
}

static void begin_wave(pc_ptx_wave *wave, const pc_ptx_program *program) {
    const pc_ptx_function *kernel = program->functions;
    const size_t needed = program->attributes.local_bytes + (program->has_calls ? SPARE_STACK_BYTES : 0);
    wave->stack_bytes =
        (uint32_t)((needed / PC_PTX_FRAME_ALIGNMENT + program->function_count) * PC_PTX_FRAME_ALIGNMENT);
    if ((size_t)PC_PTX_LANES * wave->stack_bytes > wave->stacks_capacity) {
        wave->stacks_capacity = (size_t)PC_PTX_LANES * wave->stack_bytes;
        wave->stacks = enlarged(wave->stacks, 0, wave->stacks_capacity);
    }
    free(wave->stack_marks);
    wave->stack_marks = NULL;
    wave->unfair_turns = 0;
    wave->slots = 0;
    wave->has_undefined = false;
    wave->meeting = 0;
    wave->voting = 0;
    wave->loop_state = 0;
    pc_ptx_need_slots(wave, kernel->slots);
    for (uint32_t lane = 0; lane < PC_PTX_LANES; lane++) {
        wave->places[lane] = pc_ptx_place_of(0, kernel->first);
        wave->frames[lane] = 0;
        wave->tops[lane] = kernel->frame_bytes;
        wave->depths[lane] = 0;
    }
    for (size_t lane = 0; kernel->frame_bytes > 0 && lane < PC_PTX_LANES; lane++) {
        memset(wave->stacks + lane * wave->stack_bytes, PC_SIM_FILL_BYTE, kernel->frame_bytes);
    }
}

void pc_ptx_add_shared(const pc_ptx_program *program) {
    pc_sim_block *block = pc_sim.block;
    for (uint32_t index = block->variable_count; index < program->shared_count; index++) {
        const pc_ptx_shared *variable = &program->shared[index];
        const size_t bytes = variable->key == NULL ? block->grid->kernel.shared_bytes : variable->bytes;
        void *start = pc_sim_add_shared(block, index, variable->name, bytes, program->code[0].site);
        if (variable->zeroed) {
            memset(start, 0, bytes);
            pc_sim_set_written(&block->variables[index], (uintptr_t)start, bytes, true);
        }
    }
}

static void begin_block(pc_sim_block *block, const pc_ptx_program *program) {
    if (block->interpreted == NULL) {
        block->interpreted = pc_sim_need(calloc(1, sizeof *block->interpreted));
    }
    pc_ptx_block *state = block->interpreted;
    block->begun = true;
    state->used_barriers = 0;
    state->bulk_fence_time = 0;
    state->signalling_count = 0;
    for (uint32_t number = 0; state->copy_count > 0; number++) {
        state->copy_count -= (uint32_t)state->copies[number].count;
        state->copies[number].count = 0;
    }
    for (uint32_t number = 0; number < block->grid->threads; number++) {
        pc_sim_start_thread(&block->threads[number]);
    }
    for (uint32_t index = 0; index < block->wave_count; index++) {
        begin_wave(&state->waves[index], program);
    }
    pc_ptx_become(0);
    pc_ptx_add_shared(program);
}

pc_ptx_run pc_ptx_begin_turn(void) {
    pc_sim_block *block = pc_sim.block;
    const pc_ptx_header *header = block->grid->kernel.arguments;
    if (!block->begun) {
        begin_block(block, header->program);
    }
    return (pc_ptx_run){
        .program = header->program,
        .arguments = (const char *)header + PC_SIM_ARGUMENT_ALIGNMENT,
        .block = block->interpreted,
        .wave = &block->interpreted->waves[pc_sim.wave - block->waves],
        .left = (uint32_t)pc_sim.wave->ready,
    };
}

pc_ptx_place pc_ptx_gather_group(pc_ptx_run *run, uint32_t lanes) {
    pc_ptx_place lowest = UINT64_MAX;
    pc_ptx_place others = UINT64_MAX;
    uint32_t group = 0;
    PC_PTX_EACH_LANE(lane, lanes) {
        const pc_ptx_place place = run->wave->places[lane];
        if (place == lowest) {
            group |= 1U << lane;
        } else if (place < lowest) {
            others = lowest;
            lowest = place;
            group = 1U << lane;
        } else if (place < others) {
            others = place;
        }
    }
    run->group = group;
    run->base = pc_ptx_base_of(lowest);
    run->next = (uint32_t)lowest;
    return others;
}

void pc_ptx_park(pc_ptx_run *run, uint32_t lanes, pc_ptx_place place) {
    PC_PTX_EACH_LANE(lane, lanes) {
        run->wave->places[lane] = place;
    }
    run->group &= ~lanes;
}

/* One barrier is not the same as itself through another call. */
static uintptr_t with_callers(const pc_ptx_run *run, uint32_t lane, uintptr_t site) {
    for (uint32_t depth = run->wave->depths[lane]; depth-- > 0;) {
        const uint32_t call = (uint32_t)run->wave->returns[depth][lane].place - 1;
        site = pc_sim_site_called_from(site, run->program->code[call].site);
    }
    return site;
}

void pc_ptx_wait(pc_ptx_run *run, uint32_t lanes, uint32_t site) {
    PC_PTX_EACH_LANE(lane, lanes) {
        pc_sim.wave->threads[lane].site = with_callers(run, lane, site);
    }
    pc_ptx_park(run, lanes, pc_ptx_place_of(run->base, run->next));
    run->left &= ~lanes;
    pc_sim.wave->ready &= ~(uint64_t)lanes;
}

void pc_ptx_yield(pc_ptx_run *run, pc_sim_yield_kind yield, bool waiting) {
    if (yield == PC_SIM_NO_YIELD) {
        return;
    }
    pc_sim_turn.yield = yield > pc_sim_turn.yield ? yield : pc_sim_turn.yield;
    /* A group may also wait in a loop that changes memory, as when it takes a ticket and gives it back. */
    const uint32_t others = run->left & ~run->group;
    run->left = waiting || (others != 0 && ++run->wave->unfair_turns % MOST_UNFAIR_TURNS == 0) ? others : 0;
    pc_ptx_park(run, run->group, pc_ptx_place_of(run->base, run->next));
}

void pc_ptx_fail(uint32_t lanes, uint32_t site, const char *reason) {
    const pc_sim_thread *thread = pc_ptx_become(pc_sim_first_lane(lanes));
    pc_sim_fail("%s\nin %s at %s", reason, pc_sim_thread_text(thread->id).text, pc_sim_site_text(site).text);
}
