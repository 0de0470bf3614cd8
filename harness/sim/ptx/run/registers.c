#include "sim/ptx/run/registers.h"

static const uint64_t lane_bits[PC_PTX_LANES] = {
    1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
    1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
    1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
    1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31,
};

PC_PTX_VECTORISED static uint32_t true_lanes(const pc_ptx_lanes *predicate) {
    uint64_t lanes = 0;
    for (uint32_t lane = 0; lane < PC_PTX_LANES; lane++) {
        lanes |= -(predicate->of[lane] & 1) & lane_bits[lane];
    }
    return (uint32_t)lanes;
}

uint32_t pc_ptx_true_lanes(const pc_ptx_lanes *predicate) {
    return true_lanes(predicate);
}

PC_PTX_VECTORISED static void blend(pc_ptx_lanes *restrict to, uint32_t lanes,
                                    const pc_ptx_lanes *restrict from) {
    for (uint32_t lane = 0; lane < PC_PTX_LANES; lane++) {
        const uint64_t kept = (uint64_t)((lanes & lane_bits[lane]) != 0) - 1;
        to->of[lane] = (to->of[lane] & kept) | (from->of[lane] & ~kept);
    }
}

void pc_ptx_set(const pc_ptx_run *run, pc_ptx_slot slot, uint32_t lanes, const pc_ptx_lanes *values) {
    if (slot == 0) {
        return;
    }
    blend(pc_ptx_register(run, slot), lanes, values);
    if (run->wave->has_undefined) {
        run->wave->undefined[run->base + slot].lanes &= ~lanes;
    }
}

void pc_ptx_set_all(const pc_ptx_run *run, pc_ptx_slot slot, uint32_t lanes, uint64_t value) {
    pc_ptx_lanes values;
    for (uint32_t lane = 0; lane < PC_PTX_LANES; lane++) {
        values.of[lane] = value;
    }
    pc_ptx_set(run, slot, lanes, &values);
}

void pc_ptx_add_undefined(pc_ptx_undefined *into, uint32_t lane, uint64_t bits, pc_sim_cause cause) {
    if ((into->lanes >> lane & 1) != 0) {
        into->bits[lane] |= bits;
    } else if (bits != 0) {
        into->lanes |= 1U << lane;
        into->bits[lane] = bits;
        into->causes[lane] = cause;
    }
}

void pc_ptx_gather_undefined(const pc_ptx_run *run, pc_ptx_slot slot, uint32_t lane, uint64_t mask,
                             pc_ptx_undefined *into, uint32_t to_lane) {
    if ((pc_ptx_undefined_lanes(run, slot) >> lane & 1) != 0) {
        const pc_ptx_undefined *own = &run->wave->undefined[run->base + slot];
        pc_ptx_add_undefined(into, to_lane, own->bits[lane] & mask, own->causes[lane]);
    }
}

void pc_ptx_set_undefined(const pc_ptx_run *run, pc_ptx_slot slot, const pc_ptx_undefined *undefined) {
    if (undefined->lanes == 0 || slot == 0) {
        return;
    }
    if (!run->wave->has_undefined) {
        run->wave->has_undefined = true;
        pc_ptx_define_slots(run->wave, 0);
    }
    PC_PTX_EACH_LANE(lane, undefined->lanes) {
        pc_ptx_add_undefined(&run->wave->undefined[run->base + slot], lane, undefined->bits[lane],
                             undefined->causes[lane]);
    }
}

void pc_ptx_move(const pc_ptx_run *to, pc_ptx_slot to_slot, const pc_ptx_run *from, pc_ptx_slot from_slot,
                 uint32_t lanes) {
    pc_ptx_undefined undefined;
    undefined.lanes = 0;
    PC_PTX_EACH_LANE(lane, lanes & pc_ptx_undefined_lanes(from, from_slot)) {
        pc_ptx_gather_undefined(from, from_slot, lane, UINT64_MAX, &undefined, lane);
    }
    pc_ptx_set(to, to_slot, lanes, pc_ptx_value(from, from_slot));
    pc_ptx_set_undefined(to, to_slot, &undefined);
}

bool pc_ptx_allow_use(pc_ptx_run *run, uint32_t lane, pc_sim_cause cause, const char *use, uint32_t site) {
    pc_ptx_become(lane);
    if (!pc_sim_report_use(cause, use, site)) {
        return true;
    }
    pc_sim.wave->halted |= 1U << lane;
    pc_ptx_wait(run, 1U << lane, site);
    return false;
}

uint32_t pc_ptx_use(pc_ptx_run *run, pc_ptx_slot slot, uint32_t lanes, uint64_t mask, const char *use,
                    uint32_t site) {
    PC_PTX_EACH_LANE(lane, lanes & pc_ptx_undefined_lanes(run, slot)) {
        const pc_ptx_undefined *own = &run->wave->undefined[run->base + slot];
        if ((own->bits[lane] & mask) != 0 && !pc_ptx_allow_use(run, lane, own->causes[lane], use, site)) {
            lanes &= ~(1U << lane);
        }
    }
    return lanes;
}

/* Computes the formula again with the undefined bits of each set of sources inverted, or else cleared. A bit
 * of a result that ever changes is undefined. So a mask, a choice or a product with 0 discards such bits, as
 * it should. */
static void trace_bits(const pc_ptx_formula *formula, const pc_ptx_lanes *const *sources,
                       const pc_ptx_undefined *given, uint32_t doubtful, const pc_ptx_lanes *results,
                       bool inverts, pc_ptx_undefined *made) {
    pc_ptx_lanes altered[PC_PTX_MOST_SOURCES];
    PC_PTX_EACH_LANE(index, doubtful) {
        altered[index] = *sources[index];
        PC_PTX_EACH_LANE(lane, given[index].lanes) {
            altered[index].of[lane] ^=
                given[index].bits[lane] & (inverts ? UINT64_MAX : sources[index]->of[lane]);
        }
    }
    /* Single sources come before the sets that hold them, so that the cause is one that matters. */
    for (uint32_t set = doubtful & -doubtful; set != 0; set = (set - doubtful) & doubtful) {
        const pc_ptx_lanes *tried[PC_PTX_MOST_SOURCES];
        for (uint32_t index = 0; index < PC_PTX_MOST_SOURCES; index++) {
            tried[index] = (set >> index & 1) != 0 ? &altered[index] : sources[index];
        }
        pc_ptx_lanes other[2];
        formula->compute(formula, (pc_ptx_lanes *[]){&other[0], &other[1]}, tried);
        const pc_ptx_undefined *blamed = &given[pc_sim_first_lane(set)];
        for (uint32_t result = 0; result < formula->result_count; result++) {
            PC_PTX_EACH_LANE(lane, blamed->lanes) {
                const uint64_t changed = other[result].of[lane] ^ results[result].of[lane];
                pc_ptx_add_undefined(&made[result], lane,
                                     changed & pc_ptx_low_bits(formula->result_bits[result]),
                                     blamed->causes[lane]);
            }
        }
    }
}

static void trace_undefined(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                            const pc_ptx_lanes *const *sources, const pc_ptx_lanes *results,
                            pc_ptx_undefined *made) {
    const pc_ptx_formula *formula = instruction->formula;
    pc_ptx_undefined given[PC_PTX_MOST_SOURCES];
    uint32_t doubtful = 0;
    uint32_t doubtful_lanes = 0;
    for (uint32_t index = 0; index < formula->source_count; index++) {
        const pc_ptx_slot slot = instruction->sources[index];
        given[index].lanes = 0;
        PC_PTX_EACH_LANE(lane, lanes & pc_ptx_undefined_lanes(run, slot)) {
            pc_ptx_gather_undefined(run, slot, lane, pc_ptx_low_bits(formula->source_bits[index]),
                                    &given[index], lane);
        }
        doubtful |= (uint32_t)(given[index].lanes != 0) << index;
        doubtful_lanes |= given[index].lanes;
    }
    if (doubtful != 0 && formula->bitwise) {
        trace_bits(formula, sources, given, doubtful, results, true, made);
        /* A large count shifts all bits out, and so does its inverse. */
        if ((doubtful_lanes & ~made->lanes) != 0) {
            trace_bits(formula, sources, given, doubtful, results, false, made);
        }
        return;
    }
    PC_PTX_EACH_LANE(index, doubtful) {
        for (uint32_t result = 0; result < formula->result_count; result++) {
            PC_PTX_EACH_LANE(lane, given[index].lanes) {
                pc_ptx_add_undefined(&made[result], lane, pc_ptx_low_bits(formula->result_bits[result]),
                                     given[index].causes[lane]);
            }
        }
    }
}

void pc_ptx_compute_lanes(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    const pc_ptx_lanes *sources[PC_PTX_MOST_SOURCES];
    uint32_t doubtful_lanes = 0;
    for (uint32_t index = 0; index < PC_PTX_MOST_SOURCES; index++) {
        sources[index] = pc_ptx_value(run, instruction->sources[index]);
        doubtful_lanes |= pc_ptx_undefined_lanes(run, instruction->sources[index]);
    }
    pc_ptx_lanes results[2];
    instruction->formula->compute(instruction->formula, (pc_ptx_lanes *[]){&results[0], &results[1]},
                                  sources);
    if ((doubtful_lanes & lanes) == 0) {
        pc_ptx_set(run, instruction->results[0], lanes, &results[0]);
        pc_ptx_set(run, instruction->results[1], lanes, &results[1]);
        return;
    }
    pc_ptx_undefined made[2];
    made[0].lanes = 0;
    made[1].lanes = 0;
    trace_undefined(run, instruction, lanes, sources, results, made);
    for (uint32_t result = 0; result < 2; result++) {
        pc_ptx_set(run, instruction->results[result], lanes, &results[result]);
        pc_ptx_set_undefined(run, instruction->results[result], &made[result]);
    }
}
