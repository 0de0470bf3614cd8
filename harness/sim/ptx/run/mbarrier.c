#include "sim/ptx/run/mbarrier.h"

#include "sim/detect/shadow.h"
#include "sim/execute/atomic.h"
#include "sim/ptx/run/memory.h"

enum {
    MOST_COUNT = (1 << 20) - 1
};

/* PTX leaves the layout to the implementation. */
typedef union state {
    uint64_t word;
    __extension__ struct {
        uint64_t expected : 20;
        uint64_t pending : 20;
        uint64_t bytes : 21; /* they may come before they are expected, so this wraps */
        uint64_t phase : 3;
    };
} state;

static state changed(state now, pc_ptx_mbarrier_call call, uint32_t site) {
    const uint32_t count = (uint32_t)call.operand;
    const bool arrives = call.op == PC_PTX_MBARRIER_ARRIVE || call.op == PC_PTX_MBARRIER_DROP;
    if (count > (arrives ? now.pending : MOST_COUNT) || (call.op == PC_PTX_MBARRIER_INIT && count == 0)) {
        pc_ptx_fail(1U << pc_sim.thread_id % PC_PTX_LANES, site,
                    "the count is out of range for its mbarrier");
    }
    if (call.op == PC_PTX_MBARRIER_INIT) {
        return (state){.expected = count & MOST_COUNT, .pending = count & MOST_COUNT};
    }
    if (call.op == PC_PTX_MBARRIER_DROP) {
        now.expected = (now.expected - count) & MOST_COUNT;
    }
    if (arrives) {
        now.pending = (now.pending - count) & MOST_COUNT;
    } else {
        now.bytes = (now.bytes + (call.op == PC_PTX_MBARRIER_EXPECT ? count : -count)) & (2 * MOST_COUNT + 1);
    }
    if (now.pending == 0 && now.bytes == 0) {
        now.pending = now.expected;
        now.phase++;
    }
    return now;
}

uint64_t pc_ptx_run_mbarrier(const pc_ptx_run *run, const pc_ptx_instruction *instruction,
                             pc_ptx_mbarrier_call call) {
    state now = {0};
    if (call.op == PC_PTX_MBARRIER_INIT) {
        now = changed(now, call, instruction->site);
        pc_ptx_check_alignment(instruction, call.address, sizeof now);
        pc_ptx_write(run, instruction, call.address, sizeof now, &now, (pc_sim_undefined){0});
        return 0;
    }
    const pc_ptx_target target = pc_ptx_locate(run, instruction, call.address, sizeof now, PC_SIM_ATOMIC);
    if (target.region == NULL) {
        return 1;
    }
    const pc_sim_undefined undefined =
        pc_sim_find_undefined(target.region, call.address, sizeof now, instruction->site);
    if (undefined.bytes != 0 && pc_sim_report_use(undefined.cause, "an mbarrier", instruction->site)) {
        pc_sim_stop();
    }
    memcpy(&now, target.memory, sizeof now);
    pc_sim_atomic_call atomic = {.op = PC_SIM_LOAD,
                                 .address = target.memory,
                                 .bytes = sizeof now,
                                 .order = call.order,
                                 .site = instruction->site,
                                 .scope = PC_SIM_BLOCK_SCOPE};
    uint64_t result = now.word;
    if (call.op >= PC_PTX_MBARRIER_TEST) {
        const uint64_t phase = call.op == PC_PTX_MBARRIER_TEST ? (state){call.operand}.phase : call.operand;
        result = (now.phase ^ phase) & 1;
        atomic.order = result != 0 ? call.order : __ATOMIC_RELAXED;
    } else {
        atomic.op = PC_SIM_COMPARE_EXCHANGE;
        atomic.expected = now.word;
        atomic.value = changed(now, call, instruction->site).word;
    }
    pc_sim_run_atomic(&atomic, target.region);
    return result;
}
