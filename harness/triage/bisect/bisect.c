#include "triage/bisect/bisect.h"

#include <string.h>

/* Whether something shows that they are the same, and nothing that they are not. */
static bool same_text(const char *const a[2], const char *const b[2]) {
    bool compared = false;
    for (size_t i = 0; i < 2; i++) {
        if (a[i] != NULL && b[i] != NULL) {
            if (strcmp(a[i], b[i]) != 0) {
                return false;
            }
            compared = true;
        }
    }
    return compared;
}

static bool share(const pc_build *a, const pc_build *b, pc_factor factor) {
    /* The build gives each compiler flags of its own, which count as part of that compiler. */
    const bool by_request = factor == PC_FLAGS && a->ranks[PC_COMPILER] != b->ranks[PC_COMPILER] &&
                            a->asked[factor] != NULL && b->asked[factor] != NULL;
    return same_text((const char *[]){by_request ? NULL : a->stated[factor], a->asked[factor]},
                     (const char *[]){b->stated[factor], b->asked[factor]});
}

static size_t rank_of(const pc_build *builds, size_t index, pc_factor factor) {
    for (size_t earlier = 0; earlier < index; earlier++) {
        if (share(&builds[earlier], &builds[index], factor)) {
            return builds[earlier].ranks[factor];
        }
    }
    return builds[index].stated[factor] != NULL || builds[index].asked[factor] != NULL ? index + 1 : 0;
}

static bool has_part_of_its_own(const pc_build *builds, size_t count, const pc_build *self) {
    for (pc_factor factor = 0; factor < PC_FACTOR_COUNT; factor++) {
        size_t holders = 0;
        for (size_t i = 0; i < count; i++) {
            holders += builds[i].ranks[factor] == self->ranks[factor];
        }
        if (holders == 1 && self->ranks[factor] != 0) {
            return true;
        }
    }
    return false;
}

void pc_arrange_builds(pc_build *builds, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (pc_factor factor = 0; factor < PC_FACTOR_COUNT; factor++) {
            builds[i].ranks[factor] = rank_of(builds, i, factor);
        }
    }
    size_t reached[PC_FACTOR_COUNT] = {0};
    for (pc_build *self = builds; self < builds + count; self++) {
        bool goes_back = false;
        for (pc_factor factor = 0; factor < PC_FACTOR_COUNT; factor++) {
            goes_back |= self->ranks[factor] != 0 && self->ranks[factor] < reached[factor];
        }
        self->crossing = goes_back && !has_part_of_its_own(builds, count, self);
        for (pc_factor factor = 0; !self->crossing && factor < PC_FACTOR_COUNT; factor++) {
            reached[factor] = self->ranks[factor] != 0 ? self->ranks[factor] : reached[factor];
        }
    }
}

static uint32_t differences(const pc_build *a, const pc_build *b) {
    uint32_t factors = 0;
    for (pc_factor factor = 0; factor < PC_FACTOR_COUNT; factor++) {
        factors |= (uint32_t)(a->ranks[factor] != b->ranks[factor]) << factor;
    }
    return factors;
}

static int size_of(uint32_t factors) {
    return __builtin_popcount(factors);
}

static bool disagree(const pc_build *a, const pc_build *b) {
    return a->showing != PC_UNCHECKED && b->showing != PC_UNCHECKED && a->showing != b->showing;
}

/* Of the pairs that disagree, the first that differs least. */
static size_t find_nearest_pair(const pc_build *builds, size_t count, pc_upgrade *change) {
    int least = PC_FACTOR_COUNT + 1;
    for (const pc_build *after = builds; after < builds + count; after++) {
        for (const pc_build *before = builds; before < after; before++) {
            if (disagree(before, after) && size_of(differences(before, after)) < least) {
                least = size_of(differences(before, after));
                *change = (pc_upgrade){before, after};
            }
        }
    }
    return least <= PC_FACTOR_COUNT;
}

size_t pc_find_changes(const pc_build *builds, size_t count, pc_upgrade *changes) {
    size_t found = 0;
    const pc_build *before = NULL;
    for (const pc_build *self = builds; self < builds + count; self++) {
        if (!self->crossing && self->showing != PC_UNCHECKED) {
            if (before != NULL && disagree(before, self)) {
                changes[found++] = (pc_upgrade){before, self};
            }
            before = self;
        }
    }
    /* If the releases all agree, a crossing may still not. */
    return found > 0 ? found : find_nearest_pair(builds, count, changes);
}

static pc_blame take_apart(const pc_build *builds, size_t count, pc_upgrade across) {
    pc_blame blame = {.across = across, .differing = differences(across.before, across.after)};
    uint32_t changing = 0;
    uint32_t harmless = 0; /* a mixture that changes nothing clears all that it took from the newer build */
    for (const pc_build *self = builds; self < builds + count; self++) {
        const uint32_t taken = differences(across.before, self);
        const bool mixture = self->showing != PC_UNCHECKED && (taken & differences(self, across.after)) == 0;
        for (uint32_t set = 0; mixture && set < PC_FACTOR_SETS; set++) {
            changing |= (uint32_t)(set == taken && disagree(across.before, self)) << set;
            harmless |= (uint32_t)((set & ~taken) == 0 && !disagree(across.before, self)) << set;
        }
    }
    /* If two builds that are described alike disagree, the cause is something else. */
    if (changing & 1) {
        return (pc_blame){.across = across};
    }
    for (int size = 1; size <= PC_FACTOR_COUNT && blame.enough == 0; size++) {
        for (uint32_t set = 1; set < PC_FACTOR_SETS; set++) {
            if (size_of(set) == size && (set & ~blame.differing) == 0) {
                blame.enough |= changing & 1U << set;
                blame.missing |= ~changing & ~harmless & 1U << set;
            }
        }
    }
    return blame;
}

/* The farthest release on one side up to which the case keeps doing the same. */
static const pc_build *end_of_stretch(const pc_build *builds, size_t count, const pc_build *from,
                                      ptrdiff_t step) {
    const pc_build *end = from;
    for (ptrdiff_t i = from - builds; i >= 0 && i < (ptrdiff_t)count; i += step) {
        if (!builds[i].crossing && disagree(from, &builds[i])) {
            break;
        }
        end = &builds[i];
    }
    return end;
}

/* Neighbours may differ in one factor although the fault takes two. So where the crossings allow it, the
 * upgrade that is taken apart is the one around the change in which the most differs. */
pc_blame pc_assign_blame(const pc_build *builds, size_t count, pc_upgrade change) {
    pc_blame best = take_apart(builds, count, change);
    const pc_build *last = end_of_stretch(builds, count, change.after, 1);
    for (const pc_build *before = end_of_stretch(builds, count, change.before, -1); before <= change.before;
         before++) {
        for (const pc_build *after = last; after >= change.after; after--) {
            if (before->crossing || after->crossing || !disagree(before, after)) {
                continue;
            }
            const pc_blame wider = take_apart(builds, count, (pc_upgrade){before, after});
            if (best.differing != 0 && wider.missing == 0 &&
                size_of(wider.differing) > size_of(best.differing)) {
                best = wider;
            }
        }
    }
    return best;
}
