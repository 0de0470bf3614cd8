#include "sim/detect/work.h"

#include "sim/detect/finding.h"

#include <inttypes.h>

/* The finished blocks stand for the others once there are so many. */
enum {
    FEWEST_BLOCKS = 64
};

/* Roughly half a minute. */
#define MOST_WORK UINT64_C(300000000)

static bool is_limited;

void primcheck_limit_work(bool limited) {
    is_limited = limited;
}

void pc_sim_count_work(const pc_sim_block *block) {
    pc_sim_grid *grid = block->grid;
    const uint64_t finished = grid->started - grid->resident + 1;
    grid->finished_work += block->work;
    if (is_limited && finished >= FEWEST_BLOCKS && grid->finished_work > MOST_WORK / 32 &&
        grid->finished_work / finished * (grid->blocks - finished) > MOST_WORK) {
        pc_sim_fault("slow",
                     "too slow for sim, with %" PRIu64 " blocks of %" PRIu64
                     " steps each; --case runs it anyway",
                     grid->blocks, grid->finished_work / finished);
    }
}
