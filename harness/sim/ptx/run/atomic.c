/* Atomics, volatile accesses and fences, for all the lanes of a group. */
#include "sim/execute/atomic.h"
#include "sim/detect/progress.h"
#include "sim/ptx/run/actions.h"
#include "sim/ptx/run/memory.h"
#include "sim/ptx/run/registers.h"
#include "sim/ptx/run/transfer.h"

static pc_sim_bits combine_floats(const pc_sim_atomic_call *call, pc_sim_bits before) {
    const pc_ptx_instruction *instruction = call->context;
    const uint32_t bits = 8U * instruction->access.item_bytes;
    pc_ptx_lanes old = {0};
    pc_ptx_lanes given = {0};
    for (uint32_t item = 0; item < instruction->access.items; item++) {
        old.of[item] = (uint64_t)(before >> item * bits);
        given.of[item] = (uint64_t)(call->value >> item * bits);
    }
    instruction->formula->compute(instruction->formula, (pc_ptx_lanes *[]){&old, &given},
                                  (const pc_ptx_lanes *[]){&old, &given, &given, &given, &given});
    pc_sim_bits after = 0;
    for (uint32_t item = 0; item < instruction->access.items; item++) {
        after |= (pc_sim_bits)(old.of[item] & pc_ptx_low_bits(bits)) << item * bits;
    }
    return after;
}

typedef struct atomic_work {
    pc_ptx_transfer operand;
    pc_ptx_transfer expected;
    pc_ptx_transfer result;
    bool polls;                  /* no lane has changed memory */
    const pc_sim_region *region; /* of any lane */
} atomic_work;

/* A load, a store or an exchange only moves a value. Any other operation uses its operands and the old one.
 */
static void run_atomic(pc_ptx_run *run, const pc_ptx_instruction *instruction, uintptr_t address,
                       uint32_t lane, atomic_work *work) {
    const pc_ptx_access *access = &instruction->access;
    const pc_sim_atomic_op op = instruction->variant;
    const uint32_t bytes = pc_ptx_bytes_of(access);
    pc_ptx_become(lane);
    pc_ptx_check_alignment(instruction, address, bytes);
    const pc_ptx_target target = pc_ptx_locate(
        run, instruction, address, bytes, op == PC_SIM_LOAD ? PC_SIM_ATOMIC : PC_SIM_ATOMIC | PC_SIM_WRITE);
    pc_ptx_put_bits(&work->result, lane, pc_ptx_fill_bits);
    if (target.memory == NULL) {
        return;
    }
    if (target.region != NULL && op != PC_SIM_STORE) {
        pc_ptx_add_undefined_bytes(&work->result, lane,
                                   pc_sim_find_undefined(target.region, address, bytes, instruction->site));
    }
    const bool moves = op == PC_SIM_LOAD || op == PC_SIM_STORE || op == PC_SIM_EXCHANGE;
    const pc_sim_atomic_call call = {
        .op = op,
        .address = target.memory,
        .bytes = bytes,
        .value = op == PC_SIM_LOAD ? 0 : pc_ptx_bits_in(&work->operand, access, lane),
        .expected = op == PC_SIM_COMPARE_EXCHANGE ? pc_ptx_bits_in(&work->expected, access, lane) : 0,
        .order = access->order,
        .site = instruction->site,
        .scope = access->scope,
        .is_volatile = access->is_volatile,
        .combine = instruction->formula != NULL ? combine_floats : NULL,
        .context = instruction,
    };
    work->polls &= pc_sim_is_poll(&call);
    const pc_sim_seen seen = target.region != NULL ? pc_sim_run_atomic(&call, target.region)
                                                   : (pc_sim_seen){pc_sim_apply_atomic(&call), false};
    pc_ptx_put_bits(&work->result, lane, seen.value);
    if (seen.unwritten) {
        pc_ptx_add_undefined_bytes(
            &work->result, lane,
            pc_sim_read_unwritten(target.region, address, (1U << bytes) - 1, instruction->site));
    }
    if (target.region == NULL) {
        return;
    }
    work->region = target.region;
    const pc_ptx_transfer *inputs[] = {&work->operand, &work->expected, &work->result};
    for (size_t index = 0; index < (moves ? 1 : 3); index++) {
        const pc_sim_undefined undefined = pc_ptx_undefined_bytes(inputs[index], lane);
        if (undefined.bytes != 0 && moves) {
            pc_sim_store_undefined(target.region, address, undefined, instruction->site);
        } else if (undefined.bytes != 0 &&
                   !pc_ptx_allow_use(run, lane, undefined.cause, "an atomic", instruction->site)) {
            return;
        }
    }
}

void pc_ptx_atomic(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    const pc_ptx_access *access = &instruction->access;
    const bool compares = instruction->variant == PC_SIM_COMPARE_EXCHANGE;
    const uint32_t leader = pc_sim_first_lane(lanes);
    /* Other threads get the chance to outdate the value that it expects. */
    if (compares && !pc_sim.tame && pc_sim_random_below(PC_SIM_YIELD_ODDS) == 0) {
        run->next--;
        pc_ptx_yield(run, PC_SIM_YIELD_TO_BLOCKS, false);
        return;
    }
    pc_ptx_lanes addresses;
    atomic_work work;
    work.operand.doubtful = 0;
    work.expected.doubtful = 0;
    work.result.doubtful = 0;
    memset(work.result.words, 0, sizeof work.result.words);
    work.polls = true;
    work.region = NULL;
    lanes = pc_ptx_find_addresses(run, instruction, lanes, &addresses);
    if (compares) {
        pc_ptx_pack(run, access, &instruction->sources[1], lanes, &work.expected);
    }
    if (instruction->variant != PC_SIM_LOAD) {
        pc_ptx_pack(run, access, &instruction->sources[compares ? 1 + access->items : 1], lanes,
                    &work.operand);
    }
    /* The lanes go in the turn's order. */
    const uint32_t order = pc_sim_turn.rotation ^ (pc_sim_turn.downwards ? PC_PTX_LANES - 1 : 0);
    uintptr_t spread = 0;
    for (uint32_t step = 0; step < PC_PTX_LANES; step++) {
        const uint32_t lane = step ^ order;
        if ((lanes >> lane & 1) != 0) {
            run_atomic(run, instruction, addresses.of[lane], lane, &work);
            spread += addresses.of[lane] - addresses.of[leader];
        }
    }
    pc_ptx_read_marks(run, access, lanes, &addresses, &work.result);
    if (instruction->variant != PC_SIM_LOAD) {
        pc_ptx_write_marks(run, access, lanes, &addresses, &work.operand);
    }
    pc_ptx_unpack(run, instruction, lanes, &work.result);
    if (work.region != NULL) {
        pc_ptx_become(leader);
        pc_sim_trace_access(spread);
        pc_ptx_yield(
            run, pc_sim_yield_before_atomic(work.region, addresses.of[leader], work.polls, instruction->site),
            work.polls);
    }
}

void pc_ptx_fence(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    (void)run;
    const pc_ptx_access *access = &instruction->access;
    PC_PTX_EACH_LANE(lane, lanes) {
        pc_ptx_become(lane);
        pc_sim_order_fence(access->scope, access->order != __ATOMIC_RELEASE,
                           access->order != __ATOMIC_ACQUIRE);
    }
}
