#include "sim/detect/barrier.h"

#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/further.h"
#include "sim/detect/lines.h"
#include "sim/detect/suppression.h"

void pc_sim_report_different_barriers(const pc_sim_thread *first, const pc_sim_thread *thread) {
    pc_sim_line first_line;
    pc_sim_line line;
    pc_sim_find_fork(first, thread, &first_line, &line);
    const uintptr_t first_site = pc_sim_add_site(first_line, 0);
    const uintptr_t site = pc_sim_add_site(line, 0);
    if (!pc_sim_site_suppressed("barrier", first_site) && !pc_sim_site_suppressed("barrier", site) &&
        !pc_sim_is_listed("barrier", first_site, site)) {
        pc_sim_passable_fault(
            "barrier", first_site, site,
            "threads of one block wait at different barriers%s\n%s waits at %s\n%s waits at %s",
            pc_sim_compare_paths(first, thread) == 0 ? ": two on one line, or in two rounds of a loop" : "",
            pc_sim_thread_text(first->id).text, pc_sim_line_text(first_line).text,
            pc_sim_thread_text(thread->id).text, pc_sim_line_text(line).text);
    }
}

/* The compiler may copy a call, so different addresses can still be the same barrier in the source. */
void pc_sim_check_same_barrier(const pc_sim_thread *first, const pc_sim_thread *thread) {
    if (pc_sim_compare_paths(first, thread) != 0) {
        pc_sim_report_different_barriers(first, thread);
    }
}

static bool is_live(const pc_sim_block *block, uint32_t number) {
    return (block->waves[number / pc_sim.wave_size].live >> number % pc_sim.wave_size & 1) != 0;
}

void pc_sim_note_early_return(const pc_sim_block *block) {
    const pc_sim_line line = pc_sim_waiting_line(block->first_arrival);
    if (pc_sim_suppressed("barrier", line)) {
        return;
    }
    uint32_t gone = 0;
    while (is_live(block, gone)) {
        gone++;
    }
    pc_sim_note("barrier", "%u of %u threads returned before a barrier\n%s returned\n%s waits at %s",
                block->grid->threads - block->live, block->grid->threads,
                pc_sim_thread_text(block->first_id + gone).text,
                pc_sim_thread_text(block->first_arrival->id).text, pc_sim_line_text(line).text);
}

/* Returns a lane of `waiter`'s mask that is not in the same operation. */
static const pc_sim_thread *missing_lane(const pc_sim_wave *wave, const pc_sim_thread *waiter) {
    for (uint64_t lanes = waiter->mask & wave->live;; lanes &= lanes - 1) {
        const pc_sim_thread *other = &wave->threads[pc_sim_first_lane(lanes)];
        if ((wave->masked & pc_sim_lane_bit(other)) == 0 || other->op != waiter->op ||
            ((other->mask ^ waiter->mask) & wave->live) != 0) {
            return other;
        }
    }
}

/* Names the first waiting thread, and one that waits elsewhere or has returned, if there is one. */
static void report_too_few(const pc_sim_block *block) {
    const pc_sim_thread *waiter = block->threads;
    while (!is_live(block, (uint32_t)(waiter - block->threads))) {
        waiter++;
    }
    pc_sim_text other = {""};
    for (uint32_t number = 0; number < block->grid->threads && other.text[0] == '\0'; number++) {
        const pc_sim_thread *thread = &block->threads[number];
        if (!is_live(block, number)) {
            other = pc_sim_format("\n%s returned", pc_sim_thread_text(block->first_id + number).text);
        } else if (pc_sim_compare_paths(waiter, thread) != 0) {
            other = pc_sim_format("\n%s waits at %s", pc_sim_thread_text(thread->id).text,
                                  pc_sim_line_text(pc_sim_waiting_line(thread)).text);
        }
    }
    pc_sim_fault("barrier", "threads wait at a barrier that too few of them reach\n%s waits at %s%s",
                 pc_sim_thread_text(waiter->id).text, pc_sim_line_text(pc_sim_waiting_line(waiter)).text,
                 other.text);
}

void pc_sim_report_deadlock(const pc_sim_block *block) {
    /* The block may only be waiting for the thread that was halted. */
    if (pc_sim_has_provisional_fault()) {
        return;
    }
    const pc_sim_wave *wave = block->waves;
    while (wave->masked == 0) {
        if (++wave == block->waves + block->wave_count) {
            report_too_few(block);
            return;
        }
    }
    const pc_sim_thread *waiter = &wave->threads[pc_sim_first_lane(wave->masked)];
    const pc_sim_thread *other = missing_lane(wave, waiter);
    pc_sim_fault("barrier",
                 "a wave operation waits for a lane that never comes to it with the same mask\n"
                 "%s waits at %s with mask %#lx\n%s waits at %s",
                 pc_sim_thread_text(waiter->id).text, pc_sim_line_text(pc_sim_waiting_line(waiter)).text,
                 waiter->mask & wave->live, pc_sim_thread_text(other->id).text,
                 pc_sim_line_text(pc_sim_waiting_line(other)).text);
}

void pc_sim_report_bad_mask(uint64_t mask, uintptr_t site) {
    pc_sim_fault("barrier", "a lane is missing from the mask of its own wave operation\n%s passes %#lx at %s",
                 pc_sim_thread_text(pc_sim.thread->id).text, mask, pc_sim_site_text(site).text);
}
