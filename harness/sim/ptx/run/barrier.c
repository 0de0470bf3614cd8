/* A block's barriers. The scheduler keeps the one for all its threads. Those for a count of threads are kept
 * here, and order accesses as a release and an acquire do. */
#include "sim/execute/barrier.h"
#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/order.h"
#include "sim/detect/progress.h"
#include "sim/ptx/run/actions.h"
#include "sim/ptx/run/registers.h"

static void release(pc_ptx_barrier *barrier) {
    pc_sim_block *block = pc_sim.block;
    uint32_t waiting = 0;
    for (uint32_t index = 0; index < block->wave_count; index++) {
        waiting += (uint32_t)__builtin_popcount(barrier->waiting[index]);
    }
    const bool whole_block = waiting == block->live;
    for (uint32_t index = 0; index < block->wave_count; index++) {
        pc_sim_wave *wave = &block->waves[index];
        PC_PTX_EACH_LANE(lane, barrier->waiting[index]) {
            pc_sim_thread *thread = &wave->threads[lane];
            thread->value = (uint64_t)barrier->votes.no << 32 | barrier->votes.yes;
            if (!whole_block) {
                thread->view.acquired = pc_sim_join(thread->view.acquired, barrier->history);
            }
        }
        wave->ready |= barrier->waiting[index];
    }
    if (whole_block) {
        pc_sim_order_block(block);
        pc_sim_share_spins(block);
        pc_sim.sync_time = pc_sim.wave->sync_time;
        pc_sim.barrier_time = block->barrier_time;
    } else {
        block->has_views = true;
    }
}

/* A wave counts as 32 threads, once all its lanes that have not exited have arrived. */
void pc_ptx_release_barriers(const pc_ptx_run *run) {
    const pc_sim_block *block = pc_sim.block;
    PC_PTX_EACH_LANE(number, run->block->used_barriers) {
        pc_ptx_barrier *barrier = &run->block->barriers[number];
        uint32_t threads = 0;
        uint32_t arrived = 0;
        for (uint32_t index = 0; index < block->wave_count; index++) {
            const bool whole = (block->waves[index].live & ~(uint64_t)barrier->arrived[index]) == 0;
            threads += whole && barrier->arrived[index] != 0 ? PC_PTX_LANES : 0;
            arrived += whole;
        }
        const bool for_all = barrier->threads >= block->grid->threads;
        if (threads >= barrier->threads || (for_all && arrived == block->wave_count)) {
            release(barrier);
            run->block->used_barriers &= ~(1U << number);
        }
    }
}

static void arrive_with_count(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                              uint32_t yes) {
    const uint32_t leader = pc_sim_first_lane(lanes);
    const uint32_t number = (uint32_t)pc_ptx_value(run, instruction->sources[0])->of[leader];
    const uint32_t threads = (uint32_t)pc_ptx_value(run, instruction->sources[1])->of[leader];
    if (number >= PC_PTX_BARRIERS || threads == 0 || threads % PC_PTX_LANES != 0) {
        pc_ptx_fail(lanes, instruction->site,
                    "a barrier needs a number below 16, and a count of whole waves");
        return;
    }
    pc_ptx_barrier *barrier = &run->block->barriers[number];
    if ((run->block->used_barriers >> number & 1) == 0) {
        *barrier = (pc_ptx_barrier){.threads = threads};
        run->block->used_barriers |= 1U << number;
    } else if (threads != barrier->threads) {
        pc_sim_fault("barrier", "threads give one barrier different counts\n%s gives %u at %s, and others %u",
                     pc_sim_thread_text(pc_ptx_become(leader)->id).text, threads,
                     pc_sim_site_text(instruction->site).text, barrier->threads);
    }
    PC_PTX_EACH_LANE(lane, lanes) {
        pc_ptx_become(lane);
        barrier->history = pc_sim_join(barrier->history, pc_sim_past());
    }
    const ptrdiff_t wave = run->wave - run->block->waves;
    barrier->arrived[wave] |= lanes;
    barrier->votes.yes += (uint32_t)__builtin_popcount(yes);
    barrier->votes.no += (uint32_t)__builtin_popcount(lanes & ~yes);
    if (instruction->variant != PC_PTX_ARRIVE) {
        barrier->waiting[wave] |= lanes;
        pc_ptx_wait(run, lanes, instruction->site);
    }
    pc_ptx_release_barriers(run);
}

/* All threads must come to an aligned barrier by one instruction, so the compiler never copies it into
 * branches that they take apart. That tells apart barriers on one line, as in a macro or an unrolled loop. So
 * do their numbers. */
static void check_same_barrier(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lane) {
    const uint32_t own = instruction->number != 0 ? run->next : 0;
    const uint32_t number = (uint32_t)pc_ptx_value(run, instruction->sources[0])->of[lane];
    if (pc_sim.block->arrived == 0) {
        run->block->aligned_barrier = own;
        run->block->barrier_number = number;
    } else if (number != run->block->barrier_number ||
               (own != 0 && run->block->aligned_barrier != 0 && own != run->block->aligned_barrier)) {
        pc_sim_report_different_barriers(pc_sim.block->first_arrival, pc_sim.thread);
    }
}

void pc_ptx_arrive(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    uint32_t yes = 0;
    if (instruction->variant >= PC_PTX_COUNT_VOTES) {
        lanes = pc_ptx_use(run, instruction->sources[2], lanes, 1, "a barrier's vote", instruction->site);
        yes = lanes & pc_ptx_true_lanes(pc_ptx_value(run, instruction->sources[2]));
        run->wave->voting |= lanes;
    }
    if (lanes == 0) {
        return;
    }
    if (instruction->sources[1] != 0) {
        arrive_with_count(run, instruction, lanes, yes);
        return;
    }
    pc_ptx_wait(run, lanes, instruction->site);
    pc_ptx_become(pc_sim_first_lane(lanes));
    check_same_barrier(run, instruction, pc_sim_first_lane(lanes));
    pc_sim_arrive(false);
    pc_sim.block->arrived += (uint32_t)__builtin_popcount(lanes) - 1;
    pc_sim.block->yes_votes += (uint32_t)__builtin_popcount(yes);
}

void pc_ptx_finish_votes(pc_ptx_run *run) {
    while ((run->wave->voting & run->left) != 0) {
        pc_ptx_gather_group(run, run->wave->voting & run->left);
        const pc_ptx_instruction *instruction = &run->program->code[run->next - 1];
        const uint64_t counted = pc_sim.wave->threads[pc_sim_first_lane(run->group)].value;
        const pc_sim_votes votes = instruction->sources[1] == 0
                                       ? pc_sim.block->votes
                                       : (pc_sim_votes){(uint32_t)counted, (uint32_t)(counted >> 32)};
        const bool holds = instruction->variant == PC_PTX_AND_VOTES ? votes.no == 0 : votes.yes != 0;
        pc_ptx_set_all(run, instruction->results[0], run->group,
                       instruction->variant == PC_PTX_COUNT_VOTES ? votes.yes : holds);
        run->wave->voting &= ~run->group;
    }
}
