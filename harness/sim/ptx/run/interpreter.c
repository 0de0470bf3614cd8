#include "sim/ptx/run/interpreter.h"

#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/region.h"
#include "sim/execute/grid.h"
#include "sim/ptx/run/actions.h"
#include "sim/ptx/run/library.h"
#include "sim/ptx/run/registers.h"

#include <setjmp.h>

enum {
    SLICE_LOOPS = 512 /* after so many branches backwards, a group is preempted */
};

static jmp_buf host;

static void exit_lanes(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    pc_ptx_finish_copies(run, lanes);
    PC_PTX_EACH_LANE(lane, lanes) {
        pc_sim_finish_thread(&pc_sim.wave->threads[lane]);
    }
    pc_ptx_wait(run, lanes, instruction->site);
    pc_ptx_release_barriers(run);
}

static void sleep_lanes(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    (void)instruction;
    (void)lanes;
    pc_ptx_yield(run, PC_SIM_YIELD_TO_BLOCKS, true);
}

static void trap(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    (void)run;
    pc_ptx_fail(lanes, instruction->site, "a kernel trapped");
}

static void refuse(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    (void)run;
    pc_ptx_fail(
        lanes, instruction->site,
        pc_sim_format("sim lacks the PTX `%s`", pc_ptx_statement_text(instruction->statement).text).text);
}

static pc_ptx_execute *const actions[] = {
    [PC_PTX_LOAD] = pc_ptx_load,
    [PC_PTX_STORE] = pc_ptx_store,
    [PC_PTX_ATOMIC] = pc_ptx_atomic,
    [PC_PTX_SPECIAL] = pc_ptx_read_special,
    [PC_PTX_WAVE] = pc_ptx_wave_operation,
    [PC_PTX_BARRIER] = pc_ptx_arrive,
    [PC_PTX_ACTIVE_MASK] = pc_ptx_active_mask,
    [PC_PTX_FENCE] = pc_ptx_fence,
    [PC_PTX_SLEEP] = sleep_lanes,
    [PC_PTX_IS_SPACE] = pc_ptx_test_space,
    [PC_PTX_COPY] = pc_ptx_copy_asynchronously,
    [PC_PTX_MBARRIER] = pc_ptx_use_mbarrier,
    [PC_PTX_CALL] = pc_ptx_call,
    [PC_PTX_RETURN] = pc_ptx_return_to_caller,
    [PC_PTX_EXIT] = exit_lanes,
    [PC_PTX_TRAP] = trap,
    [PC_PTX_LACKING] = refuse,
};

/* If no other lane is alive and all is defined, a formula can write straight to its registers. */
PC_SIM_INLINE void compute(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    if (lanes != pc_sim.wave->live || run->wave->has_undefined) {
        pc_ptx_compute_lanes(run, instruction, lanes);
        return;
    }
    const pc_ptx_lanes *sources[PC_PTX_MOST_SOURCES];
    for (uint32_t index = 0; index < PC_PTX_MOST_SOURCES; index++) {
        sources[index] = pc_ptx_value(run, instruction->sources[index]);
    }
    pc_ptx_lanes *results[] = {pc_ptx_register(run, instruction->results[0]),
                               pc_ptx_register(run, instruction->results[1])};
    instruction->formula->compute(instruction->formula, results, sources);
}

/* Whether the group, which has gone back to the start of a loop, has the registers that it had at its last
 * preemption, in a loop that writes nothing else. Only another thread's store could then end it. */
static bool is_idle(const pc_ptx_run *run, uint32_t end) {
    for (uint32_t index = run->next; index < end; index++) {
        const uint8_t action = run->program->code[index].action;
        if (action != PC_PTX_COMPUTE && action != PC_PTX_LOAD && action != PC_PTX_BRANCH) {
            return false;
        }
    }
    uint64_t state = (uint64_t)run->group << 32 | end;
    for (uint32_t slot = run->base; slot < run->wave->slots; slot++) {
        PC_PTX_EACH_LANE(lane, run->group) {
            state = (state ^ state >> 29 ^ run->wave->registers[slot].of[lane]) * 0x9e3779b97f4a7c15;
        }
    }
    const bool same = state == run->wave->loop_state;
    run->wave->loop_state = state;
    return same;
}

static void branch(pc_ptx_run *run, uint32_t target, uint32_t lanes, uint32_t *loops) {
    if (lanes != run->group) {
        pc_sim_split_lanes(pc_sim.wave, lanes);
        pc_ptx_park(run, run->group & ~lanes, pc_ptx_place_of(run->base, run->next));
        pc_ptx_park(run, lanes, pc_ptx_place_of(run->base, target));
        return;
    }
    const uint32_t end = run->next;
    *loops += target < end;
    run->next = target;
    if (*loops == SLICE_LOOPS) {
        *loops = 0;
        if (is_idle(run, end)) {
            pc_ptx_become(pc_sim_first_lane(lanes));
            pc_sim_record_idling(SLICE_LOOPS, run->program->code[end - 1].site);
            pc_ptx_yield(run, PC_SIM_YIELD_SPINNING, true);
            return;
        }
        pc_sim.wave->spins = 0;
        pc_ptx_yield(run, PC_SIM_YIELD_TO_WAVES, true);
    }
}

/* Runs the group until it has no lanes, or until it has caught up with others. */
static void run_group(pc_ptx_run *run, pc_ptx_place others, uint32_t *loops) {
    const uint32_t stop = pc_ptx_base_of(others) == run->base ? (uint32_t)others : UINT32_MAX;
    while (run->group != 0 && run->next < stop) {
        const pc_ptx_instruction *instruction = &run->program->code[run->next++];
        uint32_t lanes = run->group;
        if (instruction->guard != 0) {
            lanes = pc_ptx_use(run, instruction->guard, lanes, 1, "a branch", instruction->site);
            lanes &=
                pc_ptx_true_lanes(pc_ptx_register(run, instruction->guard)) ^ -(uint32_t)instruction->negated;
            if (lanes == 0) {
                continue;
            }
        }
        if (instruction->action == PC_PTX_COMPUTE) {
            compute(run, instruction, lanes);
        } else if (instruction->action == PC_PTX_BRANCH) {
            branch(run, (uint32_t)instruction->number, lanes, loops);
        } else {
            actions[instruction->action](run, instruction, lanes);
        }
    }
    pc_ptx_park(run, run->group, pc_ptx_place_of(run->base, run->next));
}

static void run_turn(void) {
    pc_ptx_run run = pc_ptx_begin_turn();
    pc_ptx_finish_meetings(&run);
    pc_ptx_finish_votes(&run);
    uint32_t loops = 0;
    while (run.left != 0) {
        const pc_ptx_place others = pc_ptx_gather_group(&run, run.left);
        run_group(&run, others, &loops);
    }
}

static void return_to_host(void) {
    longjmp(host, 1);
}

static void run_turns(void) {
    if (setjmp(host) == 0) {
        while (pc_sim_start_turn()) {
            run_turn();
        }
    }
}

void pc_ptx_run_grid(const pc_sim_kernel *kernel, bool cooperative) {
    pc_sim_region *workspace = NULL;
    if (cooperative) {
        pc_ptx_workspace = 0;
        workspace = pc_sim_add_variable(&(pc_sim_symbol){.start = (uintptr_t)&pc_ptx_workspace,
                                                         .bytes = sizeof pc_ptx_workspace,
                                                         .name = (char *)"the grid's barrier"});
    }
    pc_sim_begin_launch(kernel, cooperative);
    if (!pc_sim.stopped) {
        pc_sim.abandon_launch = return_to_host;
        pc_sim_begin_schedule();
        run_turns();
        pc_sim_end_schedule();
        pc_sim.abandon_launch = NULL;
    }
    /* A store of an undefined value to an output halts no thread. */
    pc_sim.stopped |= pc_sim_has_provisional_fault();
    pc_sim_end_launch();
    pc_ptx_reset_device_runtime();
    if (workspace != NULL) {
        pc_sim_remove_region(workspace);
    }
}
