#include "triage/describe/clause.h"

#include "base/memory.h"
#include "triage/describe/sizes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Conditions are weighed on at most so many of the passing cases that are left, and then applied to all. */
enum {
    MOST_WEIGHED = 16384
};

/* Sizes are listed only where they fail in this many cases each, on average. */
enum {
    CASES_FOR_A_LISTED_SIZE = 3
};

/* Naming the trait, and the margin against chance. */
static const double condition_bits = 5;

/* A seed is seldom a cause, and the suites tie it to other things. */
static const double seed_bits = 8;

typedef struct search {
    pc_fitter *fitter;
    uint32_t traits;
    pc_cases failing;
    size_t sizes;      /* that they have */
    pc_condition band; /* that holds those */
    bool lists_sizes;
    pc_cases left;                /* the passing cases that meet the clause so far */
    size_t step;                  /* through those, for weighing */
    bool *failed[PC_MOST_TRAITS]; /* by code: whether a failing case has it */
    pc_condition best;
    double best_saving;
} search;

pc_cases pc_room_for_cases(size_t count) {
    return (pc_cases){pc_allocate(count, sizeof(const pc_traits *)), 0};
}

bool pc_meets(const pc_condition *condition, const pc_traits *traits) {
    if (condition->test == PC_ONE_OF || condition->test == PC_NONE_OF) {
        bool listed = false;
        for (uint32_t i = 0; i < condition->code_count; i++) {
            listed |= condition->codes[i] == traits->codes[condition->trait];
        }
        return listed == (condition->test == PC_ONE_OF);
    }
    const uint64_t value = condition->test == PC_REMAINDER ? traits->n % condition->modulus : traits->n;
    return value >= condition->low && value <= condition->high;
}

uint32_t pc_unmet(const pc_clause *clause, const pc_traits *traits) {
    uint32_t unmet = 0;
    for (uint32_t i = 0; i < clause->count; i++) {
        unmet |= (uint32_t)!pc_meets(&clause->conditions[i], traits) << i;
    }
    return unmet;
}

double pc_bits_to_pick(double chosen, double others) {
    return (lgamma(chosen + others + 1) - lgamma(chosen + 1) - lgamma(others + 1)) / M_LN2;
}

static double saving(const search *self, const pc_condition *condition, double before, double after) {
    const double failing = (double)self->failing.count;
    return pc_bits_to_pick(failing, before) - pc_bits_to_pick(failing, after) -
           self->fitter->doubt * condition->bits;
}

/* A remainder is never taken on a guess, and cases of one size are one piece of evidence for it. */
static bool is_chance_remainder(const search *self, const pc_condition *condition, double before,
                                double after) {
    const double sizes = (double)self->sizes;
    const double scale = sizes / (double)self->failing.count;
    return condition->test == PC_REMAINDER &&
           pc_bits_to_pick(sizes, scale * before) - pc_bits_to_pick(sizes, scale * after) <= condition->bits;
}

/* `kept` counts the weighed cases that meet it. */
static void weigh(search *self, pc_condition condition, size_t kept) {
    const size_t weighed = (self->left.count + self->step - 1) / self->step;
    const double before = (double)self->left.count;
    const double after = before * (double)kept / (double)weighed;
    condition.bits +=
        condition_bits + (pc_is_seed(self->fitter->vocabulary, condition.trait) ? seed_bits : 0);
    const double saved = saving(self, &condition, before, after);
    if (kept < weighed && saved > self->best_saving &&
        !is_chance_remainder(self, &condition, before, after)) {
        self->best = condition;
        self->best_saving = saved;
    }
}

static double bits_to_list(uint32_t listed, uint32_t values) {
    return pc_bits_to_pick(listed, values - listed) + listed - 1;
}

/* Whether a few sizes fail again and again, and lie among more that pass. Otherwise they stand for a band. */
static bool sizes_stand_alone(const search *self, pc_cases passing) {
    if (self->band.test != PC_BETWEEN || self->sizes > PC_MOST_VALUES ||
        self->failing.count < CASES_FOR_A_LISTED_SIZE * self->sizes) {
        return false;
    }
    bool seen[PC_MOST_CODES] = {false};
    size_t between = 0;
    for (size_t i = 0; i < passing.count && between < self->sizes; i++) {
        const uint16_t code = passing.items[i]->codes[PC_TRAIT_N];
        between += !seen[code] && !self->failed[PC_TRAIT_N][code] && pc_meets(&self->band, passing.items[i]);
        seen[code] = true;
    }
    return between == self->sizes;
}

/* The values that failed; and, where that is shorter, the commonest of those that never did. */
static void weigh_values(search *self, uint32_t trait) {
    const uint32_t codes = pc_code_count(self->fitter->vocabulary, trait);
    const bool *failed = self->failed[trait];
    uint32_t *passes = pc_allocate(codes, sizeof *passes);
    size_t kept = 0;
    for (size_t i = 0; i < self->left.count; i += self->step, kept++) {
        passes[self->left.items[i]->codes[trait]]++;
    }
    pc_condition one_of = {.test = PC_ONE_OF, .trait = trait};
    uint32_t values = 0;
    size_t shared = 0;
    for (uint32_t code = 0; code < codes; code++) {
        values += failed[code] || passes[code] > 0;
        if (failed[code]) {
            one_of.codes[one_of.code_count++ % PC_MOST_VALUES] = (uint16_t)code;
            shared += passes[code];
            passes[code] = 0;
        }
    }
    if (one_of.code_count <= PC_MOST_VALUES && !failed[PC_CODE_OTHER] &&
        (trait != PC_TRAIT_N || self->lists_sizes)) {
        one_of.bits = bits_to_list(one_of.code_count, values) + (trait == PC_TRAIT_N ? 4 : 0) +
                      (failed[PC_CODE_ABSENT] ? 4 : 0);
        weigh(self, one_of, shared);
    }
    passes[PC_CODE_OTHER] = 0;
    pc_condition none_of = {.test = PC_NONE_OF, .trait = trait};
    while (kept > shared && none_of.code_count < (trait == PC_TRAIT_N ? 2 : PC_MOST_VALUES)) {
        uint32_t commonest = PC_CODE_OTHER;
        for (uint32_t code = PC_FIRST_CODE; code < codes; code++) {
            commonest = passes[code] > passes[commonest] ? code : commonest;
        }
        if (passes[commonest] == 0) {
            break;
        }
        kept -= passes[commonest];
        passes[commonest] = 0;
        none_of.codes[none_of.code_count++] = (uint16_t)commonest;
        none_of.bits = bits_to_list(none_of.code_count, values) + (trait == PC_TRAIT_N ? 6 : 0.5);
        weigh(self, none_of, kept);
    }
    self->fitter->work += codes / 8;
    free(passes);
}

static bool find_best(search *self) {
    self->step = self->left.count / MOST_WEIGHED + 1;
    self->best_saving = 0;
    for (uint32_t trait = 0; trait < self->traits; trait++) {
        weigh_values(self, trait);
    }
    pc_condition sizes[PC_MOST_SIZE_CONDITIONS];
    size_t count = pc_size_conditions(self->failing, self->left, sizes);
    /* Many sizes can pay for a bound on each side. */
    if (self->band.test == PC_BETWEEN && self->sizes <= PC_MOST_VALUES) {
        sizes[count++] = self->band;
    }
    for (size_t c = 0; c < count; c++) {
        size_t kept = 0;
        for (size_t i = 0; i < self->left.count; i += self->step) {
            kept += pc_meets(&sizes[c], self->left.items[i]);
        }
        weigh(self, sizes[c], kept);
    }
    self->fitter->work += self->left.count / self->step + (self->failing.count + self->left.count) / 4 + 100;
    return self->best_saving > 0;
}

static void keep_those_that_meet(pc_cases *cases, const pc_condition *condition) {
    size_t kept = 0;
    for (size_t i = 0; i < cases->count; i++) {
        cases->items[kept] = cases->items[i];
        kept += pc_meets(condition, cases->items[i]);
    }
    cases->count = kept;
}

/* An early condition may only have stood in for later ones. Drops the one that is least worth its bits, if
 * any. */
static bool drop_needless(const search *self, pc_clause *clause, pc_cases passing) {
    size_t counts[1 << PC_MOST_CONDITIONS] = {0};
    for (size_t i = 0; i < passing.count; i++) {
        counts[pc_unmet(clause, passing.items[i])]++;
    }
    uint32_t worst = clause->count;
    double least = 0;
    for (uint32_t i = 0; i < clause->count; i++) {
        const double saved =
            saving(self, &clause->conditions[i], (double)(counts[0] + counts[1U << i]), (double)counts[0]);
        worst = saved < least ? i : worst;
        least = saved < least ? saved : least;
    }
    if (worst == clause->count) {
        return false;
    }
    clause->conditions[worst] = clause->conditions[--clause->count];
    return true;
}

pc_clause pc_fit_clause(pc_fitter *fitter, pc_cases failing, pc_cases passing) {
    const uint32_t traits = pc_trait_count(fitter->vocabulary);
    search self = {.fitter = fitter,
                   .traits = traits,
                   .failing = failing,
                   .band = pc_band_of(failing),
                   .left = pc_room_for_cases(passing.count)};
    for (uint32_t trait = 0; trait < traits; trait++) {
        self.failed[trait] = pc_allocate(pc_code_count(fitter->vocabulary, trait), sizeof(bool));
    }
    for (size_t i = 0; i < failing.count; i++) {
        for (uint32_t trait = 0; trait < traits; trait++) {
            const uint16_t code = failing.items[i]->codes[trait];
            self.sizes += trait == PC_TRAIT_N && (code == PC_CODE_OTHER || !self.failed[trait][code]);
            self.failed[trait][code] = true;
        }
    }
    self.lists_sizes = sizes_stand_alone(&self, passing);
    self.left.count = passing.count;
    memcpy(self.left.items, passing.items, passing.count * sizeof(const pc_traits *));
    pc_clause clause = {.count = 0};
    while (clause.count < PC_MOST_CONDITIONS && self.left.count > 0 && find_best(&self)) {
        clause.conditions[clause.count++] = self.best;
        keep_those_that_meet(&self.left, &self.best);
    }
    while (clause.count > 1 && drop_needless(&self, &clause, passing)) {
    }
    for (uint32_t trait = 0; trait < traits; trait++) {
        free(self.failed[trait]);
    }
    free(self.left.items);
    return clause;
}
