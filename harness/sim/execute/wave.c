#include "sim/execute/wave.h"

#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/lines.h"
#include "sim/detect/order.h"
#include "sim/detect/rules.h"
#include "sim/detect/suppression.h"
#include "sim/execute/random.h"

/* What a shuffle gives when its source lane takes no part. */
static const uint64_t undefined_value = PC_SIM_FILL_BYTE * UINT64_C(0x0101010101010101);

static uint64_t lanes_holding(const uint64_t *values, uint64_t group, uint64_t value) {
    uint64_t holding = 0;
    for (uint64_t lanes = group; lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = pc_sim_first_lane(lanes);
        holding |= (uint64_t)(values[lane] == value) << lane;
    }
    return holding;
}

static void complete(pc_sim_wave *wave, uint64_t group, pc_sim_wave_op op) {
    uint64_t values[PC_SIM_MOST_LANES];
    uint64_t yes_votes = 0;
    for (uint64_t lanes = group; lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = pc_sim_first_lane(lanes);
        values[lane] = wave->threads[lane].value;
        yes_votes |= (uint64_t)(values[lane] != 0) << lane;
    }
    const uint64_t ballot = op == PC_SIM_BALLOT ? yes_votes : group;
    for (uint64_t lanes = group; lanes != 0; lanes &= lanes - 1) {
        pc_sim_thread *thread = &wave->threads[pc_sim_first_lane(lanes)];
        if (op == PC_SIM_SHUFFLE) {
            thread->value = (group >> thread->source & 1) != 0 ? values[thread->source] : undefined_value;
        } else {
            thread->value = op == PC_SIM_SCATTER ? 0 : ballot;
        }
    }
    for (uint64_t lanes = op == PC_SIM_SCATTER ? group : 0; lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = pc_sim_first_lane(lanes);
        const uint32_t receiver = wave->threads[lane].source;
        if ((group >> receiver & 1) != 0) {
            wave->threads[receiver].value = values[lane];
        }
    }
    for (uint64_t left = op == PC_SIM_MATCH ? group : 0; left != 0;) {
        const uint64_t alike = lanes_holding(values, left, values[pc_sim_first_lane(left)]);
        for (uint64_t lanes = alike; lanes != 0; lanes &= lanes - 1) {
            wave->threads[pc_sim_first_lane(lanes)].value = alike;
        }
        left &= ~alike;
    }
    wave->masked &= ~group;
    wave->converging &= ~group;
    wave->ready |= group;
}

/* As in CUDA, lanes meet by operation and mask wherever they are, and only a wave barrier orders stores. */
static void release_masked(pc_sim_wave *wave) {
    for (uint64_t left = wave->masked; left != 0;) {
        const pc_sim_thread *leader = &wave->threads[pc_sim_first_lane(left)];
        const uint64_t wanted = leader->mask & wave->live;
        uint64_t group = 0;
        for (uint64_t lanes = wanted & left; lanes != 0; lanes &= lanes - 1) {
            const uint32_t lane = pc_sim_first_lane(lanes);
            const pc_sim_thread *thread = &wave->threads[lane];
            group |= (uint64_t)(thread->op == leader->op && (thread->mask & wave->live) == wanted) << lane;
        }
        left &= ~group;
        if (group == wanted) {
            if (leader->op == PC_SIM_WAVE_BARRIER) {
                pc_sim_order_lanes(wave, group);
            } else {
                pc_sim_order_reads(wave, group);
            }
            complete(wave, group, leader->op);
        }
    }
}

/* Returns the lanes, among `left`, at the same place in the source as the first. `mask` holds a lane's path
 * key. */
static uint64_t group_by_path(const pc_sim_wave *wave, uint64_t left) {
    const pc_sim_thread *leader = &wave->threads[pc_sim_first_lane(left)];
    uint64_t group = 0;
    for (; left != 0; left &= left - 1) {
        const uint32_t lane = pc_sim_first_lane(left);
        const pc_sim_thread *thread = &wave->threads[lane];
        if (thread->op == leader->op &&
            (thread->mask == leader->mask || pc_sim_compare_paths(leader, thread) == 0)) {
            group |= UINT64_C(1) << lane;
        }
    }
    return group;
}

/* Whether the group's results are the same whether or not the lanes that wait elsewhere are still to come. */
static bool is_independent(const pc_sim_wave *wave, uint64_t group, pc_sim_wave_op op) {
    uint64_t needed = op == PC_SIM_BALLOT ? UINT64_MAX : 0;
    const bool names_lanes = op == PC_SIM_SHUFFLE || op == PC_SIM_SCATTER;
    for (uint64_t lanes = names_lanes ? group : 0; lanes != 0; lanes &= lanes - 1) {
        needed |= UINT64_C(1) << wave->threads[pc_sim_first_lane(lanes)].source;
    }
    return (needed & (wave->converging | wave->masked) & ~group) == 0;
}

/* Lanes that wait elsewhere, where the paths of the two part. */
typedef struct fork_lines {
    const pc_sim_thread *other;
    pc_sim_line first_line;
    pc_sim_line other_line;
} fork_lines;

static fork_lines find_fork(const pc_sim_wave *wave, uint64_t group) {
    const uint64_t others = (wave->converging | wave->masked) & ~group;
    fork_lines fork = {.other = &wave->threads[pc_sim_first_lane(others)]};
    pc_sim_find_fork(&wave->threads[pc_sim_first_lane(group)], fork.other, &fork.first_line,
                     &fork.other_line);
    return fork;
}

static void report_divergence(const pc_sim_wave *wave) {
    const pc_sim_thread *first = &wave->threads[pc_sim_first_lane(wave->converging)];
    const fork_lines fork = find_fork(wave, group_by_path(wave, wave->converging));
    pc_sim_fail("sim cannot tell which lanes take part in a wave operation without a mask in divergent code\n"
                "%s waits at %s\n%s waits at %s",
                pc_sim_thread_text(first->id).text, pc_sim_line_text(fork.first_line).text,
                pc_sim_thread_text(fork.other->id).text, pc_sim_line_text(fork.other_line).text);
}

static void own_up_to_guess(const pc_sim_wave *wave, uint64_t group) {
    pc_sim_text *words = pc_sim_take_guess();
    if (words != NULL) {
        const fork_lines fork = find_fork(wave, group);
        *words =
            pc_sim_format("sim had to guess that the lanes at %s take no part in the shuffle at %s",
                          pc_sim_line_text(fork.other_line).text, pc_sim_line_text(fork.first_line).text);
    }
}

uint64_t pc_sim_active_lanes(pc_sim_wave *wave, uint64_t group) {
    const pc_sim_thread *first = &wave->threads[pc_sim_first_lane(group)];
    const uint64_t bit = pc_sim_lane_bit(first);
    uint64_t part = group;
    for (uint32_t index = 0; index < wave->split_count && index < PC_SIM_KEPT_SPLITS; index++) {
        part &= (wave->splits[index] & bit) != 0 ? wave->splits[index] : ~wave->splits[index];
    }
    if (pc_sim.spec_rules && wave->split_count > 0) {
        part &= pc_sim_random() | bit;
    }
    if (part == group || !pc_sim_dares()) {
        pc_sim_reunite_lanes(wave, group);
        return group;
    }
    const pc_sim_line line = pc_sim_waiting_line(first);
    pc_sim_text *words = pc_sim_take_liberty(PC_SIM_FEWER_LANES, line.number);
    if (words != NULL) {
        *words = pc_sim_format(
            "__activemask at %s gave %#lx, not %#lx: after a branch, lanes need not run together "
            "until a __syncwarp",
            pc_sim_line_text(line).text, part, group);
    }
    return part;
}

/* Native code does not tell of its branches. But there was one if a lane is missing from the group, or has
 * made another number of accesses. */
static void infer_splits(pc_sim_wave *wave, uint64_t group) {
    const uint32_t threads = pc_sim.block->grid->threads - (uint32_t)(wave->threads - pc_sim.block->threads);
    uint64_t alike = 0;
    for (uint64_t lanes = group; lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = pc_sim_first_lane(lanes);
        alike |= (uint64_t)(wave->threads[lane].path == wave->threads[pc_sim_first_lane(group)].path) << lane;
    }
    if ((uint32_t)__builtin_popcountll(alike) < (threads < pc_sim.wave_size ? threads : pc_sim.wave_size)) {
        pc_sim_split_lanes(wave, alike);
    }
}

/* Returns the lanes that may go ahead, or 0. Lanes further on in the source may be waiting where the others
 * will join them, so the earliest go first. With `guess`, a shuffle may go without lanes that it reads. */
static uint64_t choose_group(const pc_sim_wave *wave, bool guess) {
    const pc_sim_thread *earliest = NULL;
    uint64_t chosen = 0;
    for (uint64_t left = wave->converging; left != 0;) {
        const pc_sim_thread *leader = &wave->threads[pc_sim_first_lane(left)];
        const uint64_t group = group_by_path(wave, left);
        left &= ~group;
        const bool alone = group == (wave->converging | wave->masked);
        if (alone || ((guess ? leader->op == PC_SIM_SHUFFLE : is_independent(wave, group, leader->op)) &&
                      (earliest == NULL || pc_sim_compare_paths(leader, earliest) < 0))) {
            earliest = leader;
            chosen = group;
        }
    }
    return chosen;
}

static void release_converged(pc_sim_wave *wave) {
    uint64_t chosen = choose_group(wave, false);
    /* Logical warps that have parted read across their borders, and drop what they get. */
    if (chosen == 0) {
        chosen = choose_group(wave, true);
        if (chosen == 0) {
            report_divergence(wave);
            return;
        }
        own_up_to_guess(wave, chosen);
    }
    const pc_sim_thread *earliest = &wave->threads[pc_sim_first_lane(chosen)];
    /* These operations belong to hardware whose lanes run in lockstep. __activemask promises nothing. */
    if (earliest->op != PC_SIM_ACTIVE) {
        pc_sim_order_lanes(wave, chosen);
    } else if (earliest->value == PC_SIM_INDEPENDENT_LANES) {
        infer_splits(wave, chosen);
        chosen = pc_sim_active_lanes(wave, chosen);
    }
    complete(wave, chosen, earliest->op);
}

void pc_sim_release_lanes(pc_sim_wave *wave) {
    release_masked(wave);
    if (wave->converging != 0 && wave->ready == 0 && wave->halted == 0) {
        release_converged(wave);
    }
}
