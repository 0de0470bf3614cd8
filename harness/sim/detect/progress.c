#include "sim/detect/progress.h"

#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/region.h"

enum {
    MOST_SPINS = 4096
};

/* Brent's cycle detection: a loop of any number of polls comes back to the one that is watched. A loop that
 * also walks through an array never does, even if its atomics change nothing. */
static bool is_repeat(pc_sim_thread *thread, uintptr_t address) {
    const uint64_t trace = 9 * thread->trace + address;
    thread->trace = 0;
    if (trace == thread->watched_trace) {
        thread->misses = 0;
        return true;
    }
    thread->misses++;
    if (thread->misses > thread->most_misses) {
        thread->watched_trace = trace;
        thread->misses = 0;
        thread->most_misses = 2 * thread->most_misses + 1;
    }
    return false;
}

bool pc_sim_record_poll(uintptr_t address, uintptr_t site) {
    if (!is_repeat(pc_sim.thread, address)) {
        return false;
    }
    pc_sim.wave->spinner_id = pc_sim.thread->id;
    pc_sim.wave->spin_site = site;
    pc_sim.wave->spin_address = address;
    return true;
}

static uint32_t spins_of(const pc_sim_wave *wave) {
    return wave->spin_changes == pc_sim.changes ? wave->spins : 0;
}

void pc_sim_record_idling(uint32_t rounds, uintptr_t site) {
    pc_sim_wave *wave = pc_sim.wave;
    wave->spins = spins_of(wave) + rounds - 1; /* the turn counts too */
    wave->spin_changes = pc_sim.changes;
    wave->spinner_id = pc_sim.thread->id;
    wave->spin_site = site;
    wave->spin_address = UINTPTR_MAX;
}

static pc_sim_text awaited_text(uintptr_t address) {
    if (address == UINTPTR_MAX) {
        return (pc_sim_text){"nothing atomic or volatile"};
    }
    return address == 0 ? (pc_sim_text){"the grid's barrier"}
                        : pc_sim_place_text(pc_sim_nearest_region(address), address);
}

static bool all_spin(void) {
    for (uint32_t slot = 0; slot < pc_sim.resident_count; slot++) {
        const pc_sim_block *block = pc_sim.resident[slot];
        for (uint32_t index = 0; index < block->wave_count; index++) {
            if (block->waves[index].ready != 0 && spins_of(&block->waves[index]) < MOST_SPINS) {
                return false;
            }
        }
    }
    return true;
}

static uint64_t unstarted_blocks(void) {
    uint64_t count = 0;
    for (const pc_sim_grid *grid = pc_sim.grids; grid != NULL; grid = grid->next) {
        count += grid->blocks - grid->started;
    }
    return count;
}

void pc_sim_count_spin(pc_sim_wave *wave) {
    wave->spins = spins_of(wave) + 1;
    wave->spin_changes = pc_sim.changes;
    if (wave->spins < MOST_SPINS || !all_spin()) {
        return;
    }
    pc_sim_fault("progress",
                 "every running thread waits for a change that none of them makes\n%s spins on %s at %s\n"
                 "blocks running: %u; not started, and with no promise to start before these end: %lu",
                 pc_sim_thread_text(wave->spinner_id).text, awaited_text(wave->spin_address).text,
                 pc_sim_site_text(wave->spin_site).text, pc_sim.resident_count, unstarted_blocks());
}

void pc_sim_share_spins(pc_sim_block *block) {
    uint32_t most = 0;
    for (uint32_t index = 0; index < block->wave_count; index++) {
        const uint32_t spins = spins_of(&block->waves[index]);
        most = spins > most ? spins : most;
    }
    for (uint32_t index = 0; most > 0 && index < block->wave_count; index++) {
        block->waves[index].spins = most;
        block->waves[index].spin_changes = pc_sim.changes;
    }
}
