#include "triage/describe/outline.h"

#include "triage/describe/sizes.h"

/* The share of the passing cases that must lack a value, for it to be worth saying. */
static const double lacking_a_default = 0.5;
static const double lacking_another_value = 0.05;

static size_t count_meeting(const pc_clause *clause, pc_cases cases) {
    size_t count = 0;
    for (size_t i = 0; i < cases.count; i++) {
        count += pc_unmet(clause, cases.items[i]) == 0;
    }
    return count;
}

static double share_lacking(pc_condition condition, pc_cases cases) {
    const pc_clause alone = {{condition}, 1};
    return (double)(cases.count - count_meeting(&alone, cases)) / (double)cases.count;
}

static bool narrows(pc_clause clause, pc_condition condition, pc_cases cases) {
    const size_t before = count_meeting(&clause, cases);
    clause.conditions[clause.count++] = condition;
    return count_meeting(&clause, cases) < before;
}

static bool has_room_for(const pc_clause *clause, uint32_t trait) {
    bool room = clause->count < PC_MOST_CONDITIONS;
    for (uint32_t i = 0; i < clause->count; i++) {
        room = room && clause->conditions[i].trait != trait;
    }
    return room;
}

static bool all_have(pc_cases cases, uint32_t trait, uint16_t code) {
    size_t count = 0;
    while (count < cases.count && cases.items[count]->codes[trait] == code) {
        count++;
    }
    return count == cases.count;
}

/* Adds the value that all the failing cases have and the most passing ones lack, if there is one. */
static bool add_value(const pc_vocabulary *vocabulary, pc_cases failing, pc_cases passing,
                      pc_clause *clause) {
    const pc_traits *first = failing.items[0];
    const pc_traits *defaults = &vocabulary->defaults[first->codes[PC_TRAIT_OP]];
    double most = 0;
    pc_condition best = {0};
    for (uint32_t trait = 0; trait < pc_trait_count(vocabulary); trait++) {
        const uint16_t code = first->codes[trait];
        if (trait == PC_TRAIT_N || pc_is_seed(vocabulary, trait) || code < PC_FIRST_CODE ||
            !has_room_for(clause, trait) || !all_have(failing, trait, code)) {
            continue;
        }
        const pc_condition same = {PC_ONE_OF, trait, {code}, .code_count = 1};
        const double lacking = share_lacking(same, passing);
        const bool telling = code == defaults->codes[trait]
                                 ? lacking > lacking_a_default && narrows(*clause, same, passing)
                                 : lacking > lacking_another_value;
        if (telling && lacking > most) {
            best = same;
            most = lacking;
        }
    }
    if (most > 0) {
        clause->conditions[clause->count++] = best;
    }
    return most > 0;
}

bool pc_outline(const pc_vocabulary *vocabulary, pc_cases failing, pc_cases passing, pc_rule *rule) {
    pc_clause clause = rule->clauses[0];
    const pc_condition band = pc_band_of(failing);
    const double outside = share_lacking(band, passing);
    /* Any few cases lie in some band, but seldom close under a power of two. */
    const bool near = band.test == PC_NEAR && outside > 0;
    if (!near && failing.count == 1) {
        return false;
    }
    if (has_room_for(&clause, PC_TRAIT_N) && (near || (clause.count == 0 && outside > 0.5))) {
        clause.conditions[clause.count++] = band;
    }
    while (add_value(vocabulary, failing, passing, &clause)) {
    }
    const size_t within = count_meeting(&clause, passing);
    if (clause.count == rule->clauses[0].count || (!near && 2 * within >= passing.count)) {
        return false;
    }
    rule->clauses[0] = clause;
    rule->passing[0] = within;
    return true;
}
