#include "triage/analysis/outliers.h"

#include "base/memory.h"

#include <stdlib.h>

/* A device stands out if it disagrees more than this many times as often as the one that disagrees least. */
enum {
    STANDING_OUT = 4
};

typedef struct votes {
    size_t passed;
    size_t failed;
} votes;

/* A known issue explains its failure, so that has no vote. */
static void vote(votes *self, const pc_row *row) {
    self->passed += pc_row_passed(row);
    self->failed += pc_is_failure(row->status);
}

/* The rows are those of one subject and case. `by_model` is zero before and after. */
static void hold_vote(const pc_table *table, const pc_row *first, const pc_row *end, votes *by_model,
                      pc_outliers *outliers) {
    votes all = {0};
    for (const pc_row *row = first; row < end; row++) {
        vote(&all, row);
        vote(&by_model[table->devices[row->device].model], row);
    }
    for (const pc_row *row = first; row < end && all.passed + all.failed > 1; row++) {
        pc_outlier *self = &outliers->items[row->device];
        const votes model = by_model[table->devices[row->device].model];
        const bool has_twin = model.passed + model.failed > 1;
        const votes others = has_twin ? model : all;
        if (pc_row_passed(row) || pc_is_failure(row->status)) {
            self->device = &table->devices[row->device];
            self->has_twin |= has_twin;
        }
        outliers->by_model |= model.failed > 0 && model.passed == 0 && all.passed > 0;
        if (pc_is_failure(row->status) && others.passed > 0) {
            self->outvoted += others.failed <= others.passed;
            self->among_most += others.failed > others.passed;
            if (self->example == NULL ||
                pc_traits_of(table, row)->n < pc_traits_of(table, self->example)->n) {
                self->example = row;
            }
        }
    }
    for (const pc_row *row = first; row < end; row++) {
        by_model[table->devices[row->device].model] = (votes){0};
    }
}

static int by_votes_against(const void *left, const void *right) {
    const pc_outlier *a = left;
    const pc_outlier *b = right;
    return a->outvoted != b->outvoted
               ? (a->outvoted > b->outvoted ? -1 : 1)
               : (a->device->index > b->device->index) - (a->device->index < b->device->index);
}

pc_outliers pc_find_outliers(const pc_table *table) {
    pc_outliers self = {.items = pc_allocate(table->device_count, sizeof *self.items)};
    votes *by_model = pc_allocate(table->names->words.count, sizeof *by_model);
    const pc_row *rows = table->rows;
    for (size_t first = 0, end = 0; first < table->count; first = end) {
        while (end < table->count && rows[end].case_number == rows[first].case_number &&
               rows[end].subject == rows[first].subject) {
            end++;
        }
        hold_vote(table, &rows[first], &rows[end], by_model, &self);
    }
    free(by_model);
    for (size_t i = 0; i < table->device_count; i++) {
        self.compared += self.items[i].device != NULL;
        if (self.items[i].example != NULL) {
            self.items[self.count++] = self.items[i];
        }
    }
    qsort(self.items, self.count, sizeof *self.items, by_votes_against);
    self.scattered = self.count > 1 && self.count == self.compared &&
                     self.items[0].outvoted <= STANDING_OUT * self.items[self.count - 1].outvoted;
    return self;
}
