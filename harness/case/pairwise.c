/* A greedy pairwise table: each row starts from a pair that has not met, and gathers as many more as it can.
 */
#include "base/memory.h"
#include "case/group.h"

#include <stdlib.h>
#include <string.h>

/* A pair that none of these random rows can hold is taken to be invalid in any case. */
enum {
    COMPLETION_ATTEMPTS = 1500
};

typedef struct cover {
    pc_group *group;
    size_t first[PC_MOST_AXES]; /* each axis's place among all values */
    size_t values;
    bool *met; /* values by values */
    uint64_t random;
    uint64_t invalid; /* pairs */
    uint64_t most_invalid;
} cover;

static bool *met(const cover *state, size_t a, uint32_t a_pick, size_t b, uint32_t b_pick) {
    return &state->met[(state->first[a] + a_pick) * state->values + state->first[b] + b_pick];
}

static bool is_valid(const cover *state, const uint32_t *picks) {
    pc_case ignored;
    return pc_group_combine(state->group, picks, &ignored, NULL);
}

/* Finds values for the axes other than a and b. It leans to first values, which mostly go with anything. */
static bool complete(cover *state, uint32_t *picks, size_t a, size_t b) {
    const pc_group *group = state->group;
    for (uint32_t attempt = 0; attempt < COMPLETION_ATTEMPTS; attempt++) {
        for (size_t other = 0; other < group->axis_count; other++) {
            if (other != a && other != b) {
                const bool varied = pc_draw(&state->random, 2) == 0;
                picks[other] = varied ? pc_draw(&state->random, group->axes[other].count) : 0;
            }
        }
        if (is_valid(state, picks)) {
            return true;
        }
    }
    return false;
}

static size_t new_pairs(const cover *state, const uint32_t *picks, size_t axis) {
    size_t count = 0;
    for (size_t other = state->group->product_count; other < state->group->axis_count; other++) {
        count += other != axis && !*met(state, axis, picks[axis], other, picks[other]);
    }
    return count;
}

static void improve(const cover *state, uint32_t *picks, size_t axis) {
    uint32_t best = picks[axis];
    size_t best_gain = new_pairs(state, picks, axis);
    for (picks[axis] = 0; picks[axis] < state->group->axes[axis].count; picks[axis]++) {
        const size_t gain = new_pairs(state, picks, axis);
        if (gain > best_gain && is_valid(state, picks)) {
            best = picks[axis];
            best_gain = gain;
        }
    }
    picks[axis] = best;
}

static void add_row(cover *state, size_t a, uint32_t a_pick, size_t b, uint32_t b_pick) {
    pc_group *group = state->group;
    uint32_t picks[PC_MOST_AXES] = {0};
    picks[a] = a_pick;
    picks[b] = b_pick;
    if (*met(state, a, a_pick, b, b_pick) || state->invalid > state->most_invalid) {
        return;
    }
    if (!complete(state, picks, a, b)) {
        state->invalid++;
        return;
    }
    for (uint32_t sweep = 0; sweep < 2; sweep++) {
        for (size_t other = group->product_count; other < group->axis_count; other++) {
            if (other != a && other != b) {
                improve(state, picks, other);
            }
        }
    }
    for (size_t x = group->product_count; x < group->axis_count; x++) {
        for (size_t y = group->product_count; y < group->axis_count; y++) {
            *met(state, x, picks[x], y, picks[y]) = true;
        }
    }
    memcpy(PC_PUSH(group->table, group->rows), picks, sizeof picks);
}

static void cover_axes(cover *state, size_t a, size_t b) {
    for (uint32_t a_pick = 0; a_pick < state->group->axes[a].count; a_pick++) {
        const size_t end = a == b ? a_pick + 1 : state->group->axes[b].count;
        for (uint32_t b_pick = a == b ? a_pick : 0; b_pick < end; b_pick++) {
            add_row(state, a, a_pick, b, b_pick);
        }
    }
}

uint64_t pc_group_cover_pairs(pc_group *group, uint64_t most_invalid) {
    cover state = {.group = group, .random = group->seed, .most_invalid = most_invalid};
    /* The longest axes go first: their rows are needed anyway, and carry the short axes' pairs along. */
    size_t order[PC_MOST_AXES];
    size_t count = 0;
    for (size_t a = group->product_count; a < group->axis_count; a++) {
        state.first[a] = state.values;
        state.values += group->axes[a].count;
        size_t place = count++;
        for (; place > 0 && group->axes[order[place - 1]].count < group->axes[a].count; place--) {
            order[place] = order[place - 1];
        }
        order[place] = a;
    }
    state.met = pc_allocate(state.values * state.values, sizeof *state.met);
    group->rows = 0;
    for (size_t i = 0; i < count; i++) {
        /* A lone axis pairs with itself. */
        for (size_t j = count == 1 ? 0 : i + 1; j < count; j++) {
            cover_axes(&state, order[i], order[j]);
        }
    }
    free(state.met);
    return state.invalid;
}
