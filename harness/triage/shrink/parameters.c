/* Passes over the parameters other than n and calls. */
#include "base/memory.h"
#include "ops/common/given.h"
#include "triage/shrink/search.h"

#include <string.h>

enum {
    OTHER_SEEDS = 4
};

static bool same_value(pc_value a, pc_value b) {
    return a.choice == b.choice && a.number == b.number && a.upper == b.upper;
}

static void propose_value(const pc_search *self, pc_batch *batch, const pc_parameter *parameter,
                          pc_value value) {
    pc_case candidate = pc_best(self)->named;
    pc_case_put(&candidate, parameter, value);
    /* Other segments or another init can make a user's sums inexact. */
    if (!pc_has_file(&candidate) ||
        (candidate.grammar->settle(&candidate, NULL) && pc_open_file(&candidate, NULL))) {
        pc_propose(self, batch, candidate);
    }
}

/* False once it comes to the value that the best case has. */
static bool propose_words(const pc_search *self, pc_batch *batch, const pc_parameter *parameter) {
    pc_case scratch = pc_best(self)->named;
    const pc_value present = pc_case_get(&scratch, parameter);
    for (const char *const *word = parameter->simplest; word != NULL && *word != NULL; word++) {
        if (!pc_case_set(&scratch, parameter, *word, NULL)) {
            continue;
        }
        if (same_value(pc_case_get(&scratch, parameter), present)) {
            return false;
        }
        propose_value(self, batch, parameter, pc_case_get(&scratch, parameter));
    }
    const bool is_default = same_value(pc_value_of(parameter->choices), present);
    if (!is_default && batch->count == 0) {
        propose_value(self, batch, parameter, pc_value_of(parameter->choices));
    }
    return !is_default;
}

/* 0, and the powers of two nearer to it. A window keeps its width. */
static void propose_numbers(const pc_search *self, pc_batch *batch, const pc_parameter *parameter) {
    const pc_value present = pc_case_get(&pc_best(self)->named, parameter);
    const pc_number sign = present.number < 0 ? -1 : 1;
    for (pc_number size = 0; size < sign * present.number && size <= pc_best_n(self) + 256;
         size += size > 0 ? size : 1) {
        pc_value value = present;
        value.number = sign * size;
        value.upper -= present.choice->form == PC_WINDOW ? (uint32_t)(present.number - size) : 0;
        if (value.number >= present.choice->lowest) {
            propose_value(self, batch, parameter, value);
        }
    }
}

/* Each list of segment lengths that lacks one. */
static void propose_lengths(const pc_search *self, pc_batch *batch) {
    const pc_case *best = &pc_best(self)->named;
    for (size_t gone = (size_t)best->segments.number; gone-- > 0;) {
        pc_case candidate = *best;
        const size_t count = (size_t)--candidate.segments.number;
        memmove(&candidate.lengths[gone], &candidate.lengths[gone + 1],
                (count - gone) * sizeof *best->lengths);
        uint32_t any = 0;
        for (size_t i = 0; i < count; i++) {
            any |= candidate.lengths[i];
        }
        if (any != 0 && pc_open_file(&candidate, NULL)) {
            pc_propose(self, batch, candidate);
        }
    }
}

/* A file stays the input, and keeps its types. */
static bool may_change(const pc_case *named, const pc_parameter *parameter) {
    const size_t offset = parameter->offset;
    const bool describes_file = offset == offsetof(pc_case, input) || offset == offsetof(pc_case, key) ||
                                offset == offsetof(pc_case, type);
    return offset != offsetof(pc_case, n) && offset != offsetof(pc_case, calls) &&
           !(describes_file && pc_has_file(named));
}

static bool simplify(pc_search *self, const pc_parameter *parameter) {
    pc_batch batch = {0};
    if (propose_words(self, &batch, parameter)) {
        const pc_form form = pc_case_get(&pc_best(self)->named, parameter).choice->form;
        if (form == PC_LENGTHS) {
            propose_lengths(self, &batch);
        } else if (form != PC_WORD) {
            propose_numbers(self, &batch, parameter);
        }
    }
    return pc_try_batch(self, &batch, self->deadline);
}

bool pc_simplify_parameters(pc_search *self) {
    const pc_parameter *const *parameters = pc_best(self)->named.grammar->parameters;
    size_t count = 0;
    while (parameters[count] != NULL) {
        count++;
    }
    /* Backwards, since the later ones limit the types. */
    bool found = false;
    while (count-- > 0 && !pc_search_is_over(self)) {
        found |= may_change(&pc_best(self)->named, parameters[count]) && simplify(self, parameters[count]);
    }
    return found;
}

/* What takes many random items to happen may take few of another pattern. */
bool pc_halve_with_other_data(pc_search *self) {
    pc_case half = pc_best(self)->named;
    if (half.n.number < 2 || pc_has_file(&half)) {
        return false;
    }
    half.n.number /= 2;
    pc_batch batch = {0};
    for (const pc_parameter *const *parameter = half.grammar->parameters; *parameter != NULL; parameter++) {
        for (const pc_choice *choice = (*parameter)->choices;
             !(*parameter)->adaptable && choice->name != NULL && choice->form == PC_WORD; choice++) {
            pc_case candidate = half;
            pc_case_put(&candidate, *parameter, pc_value_of(choice));
            pc_propose(self, &batch, candidate);
        }
    }
    for (half.seed.number = 0; half.seed.number < OTHER_SEEDS; half.seed.number++) {
        pc_propose(self, &batch, half);
    }
    return pc_try_batch(self, &batch, pc_short_deadline(self));
}
