/* Passes over n. None takes a smaller case that passes to mean that still smaller ones do. */
#include "base/clock.h"
#include "base/memory.h"
#include "input/bits.h"
#include "triage/shrink/search.h"

#include <stdlib.h>

enum {
    FEWEST = 8,             /* every n up to this is a landmark */
    CUTS = 8,               /* of a gap, in one batch */
    FIRST_EFFORT = 1 << 12, /* items for each octave, in the comb's first round */
    MOST_TEETH = 1 << 10    /* that a round adds to an octave */
};

typedef struct sizes {
    uint64_t *items;
    size_t count;
} sizes;

static void add(sizes *list, uint64_t n) {
    *PC_PUSH(list->items, list->count) = n;
}

static int compare_sizes(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Tries those below the best n, from the smallest up, and empties the list. Raises `passed` to the largest
 * that is still below the best. */
static bool try_sizes(pc_search *self, sizes *list, double deadline, uint64_t *passed) {
    pc_batch batch = {0};
    pc_case candidate = pc_best(self)->named;
    if (list->count > 0) {
        qsort(list->items, list->count, sizeof *list->items, compare_sizes);
    }
    for (size_t i = 0; i < list->count && list->items[i] < pc_best_n(self); i++) {
        if (i == 0 || list->items[i] != list->items[i - 1]) {
            candidate.n.number = list->items[i];
            pc_propose(self, &batch, candidate);
        }
    }
    const bool found = pc_try_batch(self, &batch, deadline);
    for (size_t i = 0; i < list->count && list->items[i] < pc_best_n(self); i++) {
        *passed = list->items[i] > *passed ? list->items[i] : *passed;
    }
    free(list->items);
    *list = (sizes){0};
    return found;
}

/* A tile's edge, and n as it would be with no whole tile, or with one. */
static void add_tile(sizes *list, uint64_t n, uint64_t tile) {
    add(list, tile + 1);
    add(list, n % tile);
    add(list, n % tile + tile);
}

static sizes landmarks(const pc_case *named) {
    const uint64_t n = (uint64_t)named->n.number;
    sizes list = {0};
    for (uint64_t few = 0; few <= FEWEST; few++) {
        add(&list, few);
    }
    for (uint64_t power = 1; power < n; power *= 2) {
        add(&list, power - 1);
        add(&list, power);
        add(&list, n / power);
        add_tile(&list, n, power);
        add_tile(&list, n, 3 * power);
        /* Some subjects take only whole rows. */
        if (named->segments.choice != NULL && named->segments.choice->form == PC_SUFFIXED &&
            named->segments.number * power < n) {
            add(&list, (uint64_t)named->segments.number * power);
        }
    }
    for (uint64_t power = 10; power < n; power *= 10) {
        add_tile(&list, n, power);
    }
    return list;
}

/* Closes in on the best n from one that passes. The steps are powers of two, counted down from the best, so
 * the early ones keep its remainders. */
static void close_gap(pc_search *self, uint64_t passed) {
    while (passed + 1 < pc_best_n(self) && !pc_search_is_over(self)) {
        const uint64_t gap = pc_best_n(self) - passed;
        const uint64_t step = gap < CUTS ? 1 : UINT64_C(1) << pc_log2(gap / (CUTS / 2));
        sizes list = {0};
        for (uint64_t cut = step; cut < gap; cut += step) {
            add(&list, pc_best_n(self) - cut);
        }
        try_sizes(self, &list, self->deadline, &passed);
    }
}

bool pc_shrink_size(pc_search *self) {
    const uint64_t before = pc_best_n(self);
    uint64_t passed = 0;
    sizes list = landmarks(&pc_best(self)->named);
    try_sizes(self, &list, self->deadline, &passed);
    close_gap(self, passed);
    return pc_best_n(self) < before;
}

/* Each round doubles the items spent on each octave, until every smaller n was tried or the time is up. */
bool pc_comb_sizes(pc_search *self) {
    const uint64_t before = pc_best_n(self);
    const double deadline = pc_short_deadline(self);
    uint64_t teeth[64] = {0};
    bool more = true;
    for (uint64_t effort = FIRST_EFFORT; more && pc_seconds() < deadline && !pc_search_is_over(self);
         effort += effort < UINT64_MAX / 2 ? effort : 0) {
        sizes list = {0};
        more = false;
        for (uint64_t octave = 1; octave < pc_best_n(self); octave *= 2) {
            /* An odd stride near the golden section meets each n of the octave once, well spread. */
            const uint64_t stride = (octave * 89 / 144) | 1;
            uint64_t *taken = &teeth[pc_log2(octave)];
            for (uint32_t added = 0; added < MOST_TEETH && *taken < octave && *taken < effort / octave;
                 added++) {
                add(&list, octave + ++*taken * stride % octave);
            }
            more |= *taken < octave;
        }
        try_sizes(self, &list, deadline, &(uint64_t){0});
    }
    return pc_best_n(self) < before;
}
