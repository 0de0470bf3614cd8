/* Operations across the lanes of a wave. If all the lanes that a mask names are in the group, they get their
 * results at once. Otherwise they wait, and the scheduler releases them when the others have come. */
#include "sim/execute/wave.h"
#include "sim/detect/barrier.h"
#include "sim/detect/order.h"
#include "sim/ptx/run/actions.h"
#include "sim/ptx/run/registers.h"

enum {
    MEETING = 64 /* added to an op, it makes one for which the scheduler only tells the lanes who came */
};

typedef struct outcome {
    pc_ptx_lanes values[2];
    pc_ptx_undefined undefined[2];
} outcome;

/* Returns the lane to read. That is the lane's own, and `valid` is 0, if the one asked for is out of range.
 */
static uint32_t shuffle_source(uint8_t op, uint32_t lane, uint32_t step, uint32_t control, uint64_t *valid) {
    const uint32_t segment = control >> 8 & 31;
    const int32_t limit = (int32_t)((lane & segment) | (control & 31 & ~segment));
    int32_t source = (int32_t)((lane & segment) | (step & ~segment));
    if (op != PC_PTX_SHUFFLE_INDEX) {
        source = (int32_t)(op == PC_PTX_SHUFFLE_UP     ? lane - step
                           : op == PC_PTX_SHUFFLE_DOWN ? lane + step
                                                       : lane ^ step);
    }
    *valid = op == PC_PTX_SHUFFLE_UP ? source >= limit : source <= limit;
    return *valid != 0 ? (uint32_t)source : lane;
}

static void shuffle(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                    outcome *made) {
    const pc_ptx_slot *slots = instruction->sources;
    const pc_ptx_lanes *values = pc_ptx_value(run, slots[1]);
    const pc_ptx_lanes *steps = pc_ptx_value(run, slots[2]);
    const pc_ptx_lanes *controls = pc_ptx_value(run, slots[3]);
    const uint32_t doubtful = pc_ptx_undefined_lanes(run, slots[1]);
    PC_PTX_EACH_LANE(lane, lanes) {
        const uint32_t source = shuffle_source(instruction->variant, lane, (uint32_t)steps->of[lane] & 31,
                                               (uint32_t)controls->of[lane], &made->values[1].of[lane]);
        made->values[0].of[lane] = values->of[source];
        if ((lanes >> source & 1) == 0) {
            pc_ptx_become(lane);
            made->values[0].of[lane] = UINT32_MAX / UINT8_MAX * PC_SIM_FILL_BYTE;
            pc_ptx_add_undefined(made->undefined, lane, UINT32_MAX,
                                 pc_sim_absent_lane(source, instruction->site));
        } else if ((doubtful >> source & 1) != 0) {
            pc_ptx_gather_undefined(run, slots[1], source, UINT32_MAX, made->undefined, lane);
        }
    }
    PC_PTX_EACH_LANE(lane, lanes & pc_ptx_undefined_lanes(run, slots[2])) {
        pc_ptx_gather_undefined(run, slots[2], lane, 31, made->undefined, lane);
        made->undefined->bits[lane] = UINT32_MAX;
    }
}

/* The lanes whose operand is undefined, among its bits in `mask`. */
static pc_ptx_undefined doubtful_operands(const pc_ptx_run *run, pc_ptx_slot slot, uint32_t lanes,
                                          uint64_t mask) {
    pc_ptx_undefined given;
    given.lanes = 0;
    PC_PTX_EACH_LANE(lane, lanes & pc_ptx_undefined_lanes(run, slot)) {
        pc_ptx_gather_undefined(run, slot, lane, mask, &given, lane);
    }
    return given;
}

/* Gives all the lanes one value, some of whose bits may depend on the undefined operands. */
static void share(uint32_t lanes, uint64_t value, uint64_t undefined_bits, const pc_ptx_undefined *given,
                  pc_ptx_lanes *values, pc_ptx_undefined *undefined) {
    PC_PTX_EACH_LANE(lane, lanes) {
        values->of[lane] = value;
    }
    PC_PTX_EACH_LANE(lane, given->lanes == 0 ? 0 : lanes) {
        pc_ptx_add_undefined(undefined, lane, undefined_bits, given->causes[pc_sim_first_lane(given->lanes)]);
    }
}

static void vote(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                 outcome *made) {
    const pc_ptx_undefined given = doubtful_operands(run, instruction->sources[1], lanes, 1);
    const uint32_t yes = pc_ptx_true_lanes(pc_ptx_value(run, instruction->sources[1])) & lanes;
    const bool surely_yes = (yes & ~given.lanes) != 0;
    const bool surely_no = (lanes & ~yes & ~given.lanes) != 0;
    uint32_t value = yes;
    uint32_t undefined = given.lanes;
    if (instruction->variant == PC_PTX_VOTE_ALL) {
        value = yes == lanes;
        undefined = !surely_no;
    } else if (instruction->variant == PC_PTX_VOTE_ANY) {
        value = yes != 0;
        undefined = !surely_yes;
    } else if (instruction->variant == PC_PTX_VOTE_UNIFORM) {
        value = yes == 0 || yes == lanes;
        undefined = !surely_yes || !surely_no;
    }
    share(lanes, value, undefined, &given, made->values, made->undefined);
}

static void match(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                  outcome *made) {
    const pc_ptx_undefined given =
        doubtful_operands(run, instruction->sources[1], lanes, instruction->number);
    const pc_ptx_lanes *values = pc_ptx_value(run, instruction->sources[1]);
    for (uint32_t left = lanes; left != 0;) {
        const uint64_t sought = values->of[pc_sim_first_lane(left)];
        uint32_t alike = 0;
        PC_PTX_EACH_LANE(lane, left) {
            alike |= (uint32_t)(((values->of[lane] ^ sought) & instruction->number) == 0) << lane;
        }
        if (instruction->variant == PC_PTX_MATCH_ALL) {
            share(lanes, alike == lanes ? lanes : 0, lanes, &given, &made->values[0], &made->undefined[0]);
            share(lanes, alike == lanes, 1, &given, &made->values[1], &made->undefined[1]);
            return;
        }
        share(alike, alike, given.lanes, &given, made->values, made->undefined);
        left &= ~alike;
    }
    PC_PTX_EACH_LANE(lane, given.lanes) {
        pc_ptx_add_undefined(made->undefined, lane, lanes, given.causes[lane]);
    }
}

static void reduce(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                   outcome *made) {
    const pc_ptx_undefined given = doubtful_operands(run, instruction->sources[1], lanes, UINT32_MAX);
    const pc_ptx_lanes *values = pc_ptx_value(run, instruction->sources[1]);
    pc_ptx_lanes partial = {0};
    pc_ptx_lanes upper = {0};
    uint32_t count = 0;
    PC_PTX_EACH_LANE(lane, lanes) {
        partial.of[count++] = values->of[lane];
    }
    /* Each round folds the upper half of the list onto the lower. */
    for (; count > 1; count -= count / 2) {
        const uint64_t middle = partial.of[count / 2];
        memcpy(upper.of, &partial.of[count - count / 2], count / 2 * sizeof *upper.of);
        instruction->formula->compute(instruction->formula, (pc_ptx_lanes *[]){&partial, &made->values[1]},
                                      (const pc_ptx_lanes *[]){&partial, &upper, &upper, &upper, &upper});
        partial.of[count / 2] = middle;
    }
    share(lanes, partial.of[0], UINT32_MAX, &given, made->values, made->undefined);
}

static void perform(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    outcome made;
    made.undefined[0].lanes = 0;
    made.undefined[1].lanes = 0;
    if (instruction->variant <= PC_PTX_SHUFFLE_INDEX) {
        shuffle(run, instruction, lanes, &made);
    } else if (instruction->variant <= PC_PTX_BALLOT) {
        vote(run, instruction, lanes, &made);
    } else if (instruction->variant <= PC_PTX_MATCH_ALL) {
        match(run, instruction, lanes, &made);
    } else if (instruction->variant == PC_PTX_REDUCE) {
        reduce(run, instruction, lanes, &made);
    } else {
        PC_PTX_EACH_LANE(lane, lanes) {
            made.values[0].of[lane] = pc_sim_first_lane(lanes);
            made.values[1].of[lane] = lane == pc_sim_first_lane(lanes);
        }
    }
    for (size_t index = 0; index < 2; index++) {
        pc_ptx_set(run, instruction->results[index], lanes, &made.values[index]);
        pc_ptx_set_undefined(run, instruction->results[index], &made.undefined[index]);
    }
}

/* Lanes may meet from different instructions, so each puts its operands in the kernel's first slots. */
static void wait_for_others(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                            uint32_t mask) {
    const bool is_barrier = instruction->variant == PC_PTX_WAVE_BARRIER;
    pc_ptx_run staging = *run;
    staging.base = 0;
    for (pc_ptx_slot index = 1; !is_barrier && index < PC_PTX_STAGED_RESULTS - PC_PTX_STAGED_SOURCES;
         index++) {
        pc_ptx_move(&staging, PC_PTX_STAGED_SOURCES + index, run, instruction->sources[index], lanes);
    }
    PC_PTX_EACH_LANE(lane, lanes) {
        pc_sim.wave->threads[lane].op = is_barrier ? PC_SIM_WAVE_BARRIER : MEETING + instruction->variant;
        pc_sim.wave->threads[lane].mask = mask;
    }
    pc_sim.wave->masked |= lanes;
    run->wave->meeting |= is_barrier ? 0 : lanes;
    pc_ptx_wait(run, lanes, instruction->site);
}

void pc_ptx_finish_meetings(pc_ptx_run *run) {
    pc_ptx_wave *wave = run->wave;
    while ((wave->meeting & run->left) != 0) {
        const uint32_t leader = pc_sim_first_lane(wave->meeting & run->left);
        const uint32_t lanes = (uint32_t)pc_sim.wave->threads[leader].value;
        pc_ptx_instruction staged = run->program->code[(uint32_t)wave->places[leader] - 1];
        for (pc_ptx_slot index = 0; index < PC_PTX_STAGED_RESULTS - PC_PTX_STAGED_SOURCES; index++) {
            staged.sources[index] = PC_PTX_STAGED_SOURCES + index;
        }
        staged.results[0] = PC_PTX_STAGED_RESULTS;
        staged.results[1] = PC_PTX_STAGED_RESULTS + 1;
        pc_ptx_run staging = *run;
        staging.base = 0;
        perform(&staging, &staged, lanes);
        for (uint32_t left = lanes; left != 0; left &= ~run->group) {
            pc_ptx_gather_group(run, left);
            const pc_ptx_instruction *own = &run->program->code[run->next - 1];
            for (size_t index = 0; index < 2; index++) {
                pc_ptx_move(run, own->results[index], &staging, staged.results[index], run->group);
            }
        }
        wave->meeting &= ~lanes;
    }
}

void pc_ptx_wave_operation(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    const pc_ptx_slot slot = instruction->sources[0];
    const uint32_t live = (uint32_t)pc_sim.wave->live;
    lanes = pc_ptx_use(run, slot, lanes, UINT32_MAX, "a mask of lanes", instruction->site);
    while (lanes != 0) {
        const pc_ptx_lanes *masks = pc_ptx_value(run, slot);
        const uint32_t mask = (uint32_t)masks->of[pc_sim_first_lane(lanes)];
        uint32_t alike = slot >= PC_PTX_CONSTANT ? lanes : 0;
        PC_PTX_EACH_LANE(lane, lanes & ~alike) {
            alike |= (uint32_t)((((uint32_t)masks->of[lane] ^ mask) & live) == 0) << lane;
        }
        lanes &= ~alike;
        if ((alike & ~mask) != 0) {
            pc_ptx_become(pc_sim_first_lane(alike & ~mask));
            pc_sim_report_bad_mask(mask, instruction->site);
        }
        if ((mask & live & ~alike) != 0) {
            wait_for_others(run, instruction, alike, mask | alike);
        } else if (instruction->variant == PC_PTX_WAVE_BARRIER) {
            pc_sim_order_lanes(pc_sim.wave, alike);
            pc_sim.sync_time = pc_sim.wave->sync_time;
        } else {
            pc_sim_order_reads(pc_sim.wave, alike);
            perform(run, instruction, alike);
        }
    }
}

/* The lanes that are left out come to the instruction again, once the others have waited or yielded. */
void pc_ptx_active_mask(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    pc_sim.wave->threads[pc_sim_first_lane(lanes)].site = instruction->site;
    const uint32_t active = (uint32_t)pc_sim_active_lanes(pc_sim.wave, lanes);
    pc_ptx_set_all(run, instruction->results[0], active, active);
    pc_ptx_park(run, lanes & ~active, pc_ptx_place_of(run->base, run->next - 1));
    run->left &= ~(lanes & ~active);
}
