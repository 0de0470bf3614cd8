#include "sim/execute/delay.h"

#include "sim/detect/order.h"

enum {
    GRANULE_BYTES = 16, /* no atomic crosses the end of one */
    WORDS = GRANULE_BYTES / 4,
    GRANULES = 1024,
};

typedef struct granule {
    uint64_t launch;
    pc_sim_delayed words[WORDS]; /* each store is at its first word */
} granule;

/* A store that loses its place has arrived. */
static struct {
    uint64_t launch;
    granule granules[GRANULES];
} delays;

void pc_sim_forget_delays(void) {
    delays.launch++;
}

/* The place must not depend on where the region lies, or the schedule would. */
static granule *granule_of(const pc_sim_region *region, uintptr_t address) {
    const size_t number = address / GRANULE_BYTES - region->start / GRANULE_BYTES;
    return &delays.granules[(number + region->bytes * 37) % GRANULES];
}

void pc_sim_delay_store(const pc_sim_region *region, const pc_sim_delayed *delayed) {
    granule *place = granule_of(region, delayed->address);
    for (uint32_t word = 0; place->launch != delays.launch && word < WORDS; word++) {
        place->words[word].address = 0;
    }
    place->launch = delays.launch;
    place->words[delayed->address / 4 % WORDS] = *delayed;
}

static bool is_own_blocks(const pc_sim_delayed *delayed) {
    return (delayed->store.thread_id ^ pc_sim.thread_id) < PC_SIM_MOST_THREADS;
}

const pc_sim_delayed *pc_sim_find_delayed(const pc_sim_region *region, uintptr_t address, uint32_t bytes,
                                          bool names_order) {
    const granule *place = granule_of(region, address);
    const pc_sim_delayed *delayed = &place->words[address / 4 % WORDS];
    const bool found =
        place->launch == delays.launch && delayed->address == address && delayed->bytes == bytes;
    return found && !is_own_blocks(delayed) && !pc_sim_must_see(&delayed->store, names_order) ? delayed
                                                                                              : NULL;
}

void pc_sim_end_delays(const pc_sim_region *region, uintptr_t address, uint32_t bytes) {
    granule *place = granule_of(region, address);
    for (uint32_t word = 0; place->launch == delays.launch && word < WORDS; word++) {
        pc_sim_delayed *delayed = &place->words[word];
        if (delayed->address < address + bytes && address < delayed->address + delayed->bytes) {
            delayed->address = 0;
        }
    }
}
