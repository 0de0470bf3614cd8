#include "sim/execute/barrier.h"

#include "sim/detect/barrier.h"
#include "sim/detect/finding.h"
#include "sim/detect/order.h"
#include "sim/detect/progress.h"

void pc_sim_release_barrier(pc_sim_block *block) {
    if (block->live < block->grid->threads && pc_sim_wants_note()) {
        pc_sim_note_early_return(block);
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
