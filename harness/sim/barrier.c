/* __syncthreads, and the `barrier` check. */
#include "sim/detect.h"
#include "sim/execute.h"
#include "sim/report.h"

/* The compiler may copy a call, so different addresses can still be the same barrier in the source. */
static void check_same_barrier(const pc_sim_thread *first, const pc_sim_thread *thread) {
    if (pc_sim_compare_paths(first, thread) == 0) {
        return;
    }
    pc_sim_line first_line;
    pc_sim_line line;
    pc_sim_find_fork(first, thread, &first_line, &line);
    if (!pc_sim_suppressed("barrier", first_line) && !pc_sim_suppressed("barrier", line)) {
        pc_sim_fault("barrier",
                     "threads of one block wait at different barriers\n%s waits at %s\n%s waits at %s",
                     pc_sim_thread_text(first->id).text, pc_sim_line_text(first_line).text,
                     pc_sim_thread_text(thread->id).text, pc_sim_line_text(line).text);
    }
}

pc_sim_votes pc_sim_barrier(bool vote) {
    pc_sim_thread *thread = pc_sim.thread;
    pc_sim_block *block = pc_sim.block;
    thread->frame = PC_SIM_FRAME;
    const uint64_t path = pc_sim_path_key(thread);
    if (block->arrived == 0) {
        block->first_arrival = thread;
        block->first_path = path;
    } else if (path != block->first_path) {
        check_same_barrier(block->first_arrival, thread);
    }
    block->arrived++;
    block->yes_votes += vote;
    pc_sim_wait();
    return block->votes;
}

static void note_early_return(const pc_sim_block *block) {
    const pc_sim_line line = pc_sim_waiting_line(block->first_arrival);
    if (pc_sim_suppressed("barrier", line)) {
        return;
    }
    const pc_sim_thread *gone = block->threads;
    while (gone->fiber != NULL) {
        gone++;
    }
    pc_sim_note("barrier", "%u of %u threads returned before a barrier\n%s returned\n%s waits at %s",
                block->grid->threads - block->live, block->grid->threads, pc_sim_thread_text(gone->id).text,
                pc_sim_thread_text(block->first_arrival->id).text, pc_sim_line_text(line).text);
}

void pc_sim_release_barrier(pc_sim_block *block) {
    if (block->live < block->grid->threads && pc_sim_wants_note()) {
        note_early_return(block);
    }
    pc_sim_order_block(block);
    pc_sim_share_spins(block);
    block->votes = (pc_sim_votes){block->yes_votes, block->live - block->yes_votes};
    block->arrived = 0;
    block->yes_votes = 0;
    for (uint32_t index = 0; index < block->wave_count; index++) {
        block->waves[index].ready = block->waves[index].live;
    }
}

/* A lane of `waiter`'s mask that is not in the same operation. */
static const pc_sim_thread *absentee(const pc_sim_wave *wave, const pc_sim_thread *waiter) {
    for (uint64_t lanes = waiter->mask & wave->live;; lanes &= lanes - 1) {
        const pc_sim_thread *other = &wave->threads[pc_sim_first_lane(lanes)];
        if ((wave->masked & pc_sim_lane_bit(other)) == 0 || other->op != waiter->op ||
            ((other->mask ^ waiter->mask) & wave->live) != 0) {
            return other;
        }
    }
}

void pc_sim_report_deadlock(const pc_sim_block *block) {
    /* The block may only be waiting for the thread that was held. */
    if (pc_sim_has_suspicion()) {
        return;
    }
    const pc_sim_wave *wave = block->waves;
    while (wave->masked == 0) {
        wave++;
    }
    const pc_sim_thread *waiter = &wave->threads[pc_sim_first_lane(wave->masked)];
    const pc_sim_thread *other = absentee(wave, waiter);
    pc_sim_fault("barrier",
                 "a wave operation waits for a lane that never comes to it with the same mask\n"
                 "%s waits at %s with mask %#lx\n%s waits at %s",
                 pc_sim_thread_text(waiter->id).text, pc_sim_line_text(pc_sim_waiting_line(waiter)).text,
                 waiter->mask & wave->live, pc_sim_thread_text(other->id).text,
                 pc_sim_line_text(pc_sim_waiting_line(other)).text);
}
