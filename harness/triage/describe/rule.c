#include "triage/describe/rule.h"

#include <stdlib.h>

enum {
    SAMPLE = 400, /* of the failing cases, of the passing ones that meet the rule, and of the others */
    PROBES = 6    /* failing cases whose traits suggest where to split a clause */
};

/* A further clause must save this much, since the search for it has many tries at chance. */
static const double clause_bits = 16;

static uint32_t first_met(const pc_rule *rule, const pc_traits *traits) {
    uint32_t index = 0;
    while (index < rule->count && pc_unmet(&rule->clauses[index], traits) != 0) {
        index++;
    }
    return index;
}

static void score(pc_rule *rule, pc_cases failing, pc_cases passing) {
    size_t counts[2][PC_MOST_CLAUSES + 1] = {0};
    for (size_t i = 0; i < failing.count + passing.count; i++) {
        const bool passed = i >= failing.count;
        counts[passed][first_met(rule, passed ? passing.items[i - failing.count] : failing.items[i])]++;
    }
    rule->bits = 0;
    for (uint32_t index = 0; index < rule->count; index++) {
        const pc_clause *clause = &rule->clauses[index];
        rule->failing[index] = counts[0][index];
        rule->passing[index] = counts[1][index];
        rule->bits += clause_bits + pc_bits_to_pick((double)counts[0][index], (double)counts[1][index]);
        for (uint32_t i = 0; i < clause->count; i++) {
            rule->bits += clause->conditions[i].bits;
        }
    }
}

/* Fits one clause anew, to the failing cases that the others leave. False if they leave none. */
static bool refit(pc_fitter *fitter, pc_rule *rule, uint32_t index, pc_cases failing, pc_cases passing) {
    pc_rule others = *rule;
    others.clauses[index] = others.clauses[--others.count];
    pc_cases left = pc_room_for_cases(failing.count);
    for (size_t i = 0; i < failing.count; i++) {
        left.items[left.count] = failing.items[i];
        left.count += first_met(&others, failing.items[i]) == others.count;
    }
    if (left.count > 0) {
        rule->clauses[index] = pc_fit_clause(fitter, left, passing);
    }
    free(left.items);
    return left.count > 0;
}

/* The seed takes some cases from a clause, and the two then settle in turn. */
static void try_split(pc_fitter *fitter, pc_rule rule, uint32_t index, pc_condition seed, pc_cases failing,
                      pc_cases passing, pc_rule *best) {
    const uint32_t fresh = rule.count++;
    rule.clauses[fresh] = (pc_clause){{seed}, 1};
    if (refit(fitter, &rule, index, failing, passing) && refit(fitter, &rule, fresh, failing, passing) &&
        refit(fitter, &rule, index, failing, passing)) {
        score(&rule, failing, passing);
        *best = rule.bits < best->bits ? rule : *best;
    }
}

/* Tries the sizes, and the commoner values, of a few failing cases as seeds. */
static pc_rule best_split(pc_fitter *fitter, pc_rule rule, pc_cases failing, pc_cases passing,
                          uint64_t most_work) {
    score(&rule, failing, passing);
    pc_rule best = rule;
    const pc_traits *probes[PROBES];
    for (size_t p = 0; p < PROBES && fitter->work < most_work; p++) {
        const pc_traits *probe = probes[p] = failing.items[(2 * p + 1) * failing.count / PROBES / 2];
        const uint32_t index = first_met(&rule, probe);
        const pc_condition larger = {PC_AT_LEAST, PC_TRAIT_N, .low = probe->n, .high = UINT64_MAX};
        const pc_condition smaller = {PC_AT_MOST, PC_TRAIT_N, .high = probe->n};
        const pc_condition alike = {PC_REMAINDER, PC_TRAIT_N, .modulus = 32, .low = probe->n % 32,
                                    .high = probe->n % 32};
        try_split(fitter, rule, index, larger, failing, passing, &best);
        try_split(fitter, rule, index, smaller, failing, passing, &best);
        try_split(fitter, rule, index, alike, failing, passing, &best);
        for (uint32_t trait = 0; trait < pc_trait_count(fitter->vocabulary); trait++) {
            bool tried = false;
            for (size_t earlier = 0; earlier < p; earlier++) {
                tried |= probes[earlier]->codes[trait] == probe->codes[trait];
            }
            if (!tried) {
                const pc_condition same = {PC_ONE_OF, trait, {probe->codes[trait]}, .code_count = 1};
                try_split(fitter, rule, index, same, failing, passing, &best);
            }
        }
    }
    return best;
}

/* Adds up to SAMPLE of the cases that meet the rule, or that do not, by reservoir sampling. */
static void add_sample(pc_cases *sample, pc_cases cases, const pc_rule *rule, bool meeting) {
    unsigned short state[3] = {0};
    size_t seen = 0;
    for (size_t i = 0; i < cases.count; i++) {
        if ((first_met(rule, cases.items[i]) < rule->count) == meeting) {
            const size_t place = seen < SAMPLE ? seen : (size_t)nrand48(state) % (seen + 1);
            seen++;
            if (place < SAMPLE) {
                sample->items[sample->count + place] = cases.items[i];
            }
        }
    }
    sample->count += seen < SAMPLE ? seen : SAMPLE;
}

/* Whether a case would meet the condition, once that was stretched to take in the stray. */
static bool meets_stretched(const pc_condition *condition, const pc_traits *stray, const pc_traits *traits) {
    if (pc_meets(condition, traits) || pc_meets(condition, stray)) {
        return pc_meets(condition, traits);
    }
    if (condition->test == PC_ONE_OF || condition->test == PC_NONE_OF) {
        return traits->codes[condition->trait] == stray->codes[condition->trait];
    }
    return condition->test == PC_REMAINDER || (stray->n <= traits->n && traits->n < condition->low) ||
           (condition->high < traits->n && traits->n <= stray->n);
}

/* The first clause that a case meets, or else the one that lets in the fewest passing cases along with it. */
static uint32_t clause_for(const pc_rule *rule, const pc_traits *traits, pc_cases passing) {
    uint32_t chosen = first_met(rule, traits);
    size_t fewest = chosen < rule->count ? 0 : SIZE_MAX;
    for (uint32_t index = 0; fewest > 0 && index < rule->count; index++) {
        const pc_clause *clause = &rule->clauses[index];
        size_t let_in = 0;
        for (size_t i = 0; i < passing.count; i++) {
            bool meets = true;
            for (uint32_t c = 0; meets && c < clause->count; c++) {
                meets = meets_stretched(&clause->conditions[c], traits, passing.items[i]);
            }
            let_in += meets && pc_unmet(clause, passing.items[i]) != 0;
        }
        chosen = let_in < fewest ? index : chosen;
        fewest = let_in < fewest ? let_in : fewest;
    }
    return chosen;
}

/* Fits a rule that came from a sample to all cases. */
static bool extend(pc_fitter *fitter, pc_rule *rule, pc_cases failing, pc_cases passing,
                   pc_cases some_passing) {
    const pc_rule sampled = *rule;
    pc_cases share = pc_room_for_cases(failing.count);
    bool ok = true;
    for (uint32_t index = 0; ok && index < rule->count; index++) {
        share.count = 0;
        for (size_t i = 0; i < failing.count; i++) {
            share.items[share.count] = failing.items[i];
            share.count += clause_for(&sampled, failing.items[i], some_passing) == index;
        }
        ok = share.count > 0;
        rule->clauses[index] = ok ? pc_fit_clause(fitter, share, passing) : rule->clauses[index];
    }
    free(share.items);
    for (uint32_t index = 0; ok && index < rule->count; index++) {
        ok = refit(fitter, rule, index, failing, passing);
    }
    /* A clause without conditions would take in every case. */
    for (uint32_t index = 0; index < rule->count; index++) {
        ok = ok && rule->clauses[index].count > 0;
    }
    score(rule, failing, passing);
    return ok;
}

static bool lets_passes_in(const pc_rule *rule) {
    return rule->passing[0] + rule->passing[1] + rule->passing[2] > 0;
}

pc_rule pc_fit_rule(pc_fitter *fitter, pc_cases failing, pc_cases passing, uint64_t most_work) {
    pc_rule rule = {.clauses = {pc_fit_clause(fitter, failing, passing)}, .count = 1};
    score(&rule, failing, passing);
    pc_rule split = rule;
    for (uint32_t count = 1; count < PC_MOST_CLAUSES && lets_passes_in(&split) && fitter->work < most_work;
         count++) {
        pc_cases some_failing = pc_room_for_cases(SAMPLE);
        pc_cases some_passing = pc_room_for_cases(2 * (size_t)SAMPLE);
        add_sample(&some_failing, failing, &split, true);
        add_sample(&some_passing, passing, &split, true);
        add_sample(&some_passing, passing, &split, false);
        split = best_split(fitter, split, some_failing, some_passing, most_work);
        const bool found = split.count > count && extend(fitter, &split, failing, passing, some_passing);
        free(some_failing.items);
        free(some_passing.items);
        if (!found) {
            break;
        }
        rule = split.bits < rule.bits ? split : rule;
    }
    return rule;
}
