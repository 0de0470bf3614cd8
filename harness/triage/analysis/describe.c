#include "triage/analysis/describe.h"

#include "base/memory.h"
#include "triage/analysis/figure.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_WORK = 32000000,
    DEVICES_NAMED = 4,
    ODDS_AGAINST_CHANCE = 4096 /* that it takes to blame devices which ran other cases than the rest */
};

/* What all the cases of a group share. */
typedef struct conditions {
    const pc_traits *first;          /* the group's first case, which gives the values */
    uint32_t traits[PC_MOST_TRAITS]; /* those that have one value throughout the group */
    uint32_t trait_count;
    uint64_t lowest_n;
    uint64_t highest_n;

    /* A condition is worth stating only if some checked case does not meet it. */
    bool trait_matters[PC_MOST_TRAITS]; /* in the order of `traits` */
    bool n_matters;
} conditions;

static bool is_shared(const pc_table *table, pc_rows group, uint32_t trait, uint16_t code) {
    for (size_t i = 0; i < group.count; i++) {
        if (pc_traits_of(table, group.items[i])->codes[trait] != code) {
            return false;
        }
    }
    return true;
}

static conditions find_conditions(const pc_table *table, pc_rows group) {
    conditions self = {.first = pc_traits_of(table, group.items[0]), .lowest_n = UINT64_MAX};
    for (uint32_t trait = 0; trait < pc_trait_count(&table->names->vocabulary); trait++) {
        const uint16_t code = self.first->codes[trait];
        if (trait != PC_TRAIT_N && code >= PC_FIRST_CODE && is_shared(table, group, trait, code)) {
            self.traits[self.trait_count++] = trait;
        }
    }
    for (size_t i = 0; i < group.count; i++) {
        const uint64_t n = pc_traits_of(table, group.items[i])->n;
        self.lowest_n = n < self.lowest_n ? n : self.lowest_n;
        self.highest_n = n > self.highest_n ? n : self.highest_n;
    }
    return self;
}

/* Tells whether a case meets all the conditions, and marks those that it does not meet as worth stating. */
static bool apply_conditions(conditions *self, const pc_traits *traits) {
    bool met = traits->n >= self->lowest_n && traits->n <= self->highest_n;
    self->n_matters |= !met;
    for (uint32_t i = 0; i < self->trait_count; i++) {
        if (traits->codes[self->traits[i]] != self->first->codes[self->traits[i]]) {
            self->trait_matters[i] = true;
            met = false;
        }
    }
    return met;
}

/* Call it with rising case numbers, and with `next` at 0 the first time. */
static bool has_case(pc_rows group, size_t *next, uint32_t case_number) {
    while (*next < group.count && group.items[*next]->case_number < case_number) {
        ++*next;
    }
    return *next < group.count && group.items[*next]->case_number == case_number;
}

/* The fault depends on the device if an unaffected device passed one of the group's cases. Where the devices
 * shared the cases out, it does so if the group is unlikely to have missed the other devices by chance. */
static bool depends_on_device(pc_rows all, pc_rows group, const bool *affected) {
    size_t passes = 0;
    size_t passes_on_affected = 0;
    size_t next = 0;
    for (size_t i = 0; i < all.count; i++) {
        const pc_row *row = all.items[i];
        if (!pc_row_passed(row)) {
            continue;
        }
        if (!affected[row->device] && has_case(group, &next, row->case_number)) {
            return true;
        }
        passes++;
        passes_on_affected += affected[row->device];
    }
    double odds = 1;
    for (size_t i = 1; i <= group.count && odds <= ODDS_AGAINST_CHANCE; i++) {
        odds *= (double)(passes + i) / (double)(passes_on_affected + i);
    }
    return odds > ODDS_AGAINST_CHANCE;
}

/* How a subject did with one case, on all the devices that count. */
typedef struct case_outcome {
    bool passed;
    bool passed_without_note;
    bool failed;
} case_outcome;

/* Reads the rows of one case, from `next` on, and moves `next` past them. */
static case_outcome read_case(pc_rows all, size_t *next, const bool *affected, bool by_device) {
    case_outcome outcome = {0};
    const uint32_t case_number = all.items[*next]->case_number;
    for (; *next < all.count && all.items[*next]->case_number == case_number; ++*next) {
        const pc_row *row = all.items[*next];
        if (!by_device || affected[row->device]) {
            outcome.passed |= pc_row_passed(row);
            outcome.passed_without_note |= row->status == PC_PASS;
            outcome.failed |= pc_row_failed(row);
        }
    }
    return outcome;
}

static void count_cases(pc_description *self, conditions *shared, const pc_table *table, pc_rows group,
                        const bool *affected) {
    const pc_rows all = table->by_subject[group.items[0]->subject];
    size_t next_in_group = 0;
    for (size_t next = 0; next < all.count;) {
        const pc_row *row = all.items[next];
        const case_outcome outcome = read_case(all, &next, affected, self->by_device);
        if (has_case(group, &next_in_group, row->case_number)) {
            self->cases++;
            self->mixed += outcome.passed_without_note;
            continue;
        }
        if (!outcome.passed && !outcome.failed) {
            continue;
        }
        const bool within = apply_conditions(shared, pc_traits_of(table, row));
        if (outcome.failed) {
            self->failing_outside++;
        } else if (within) {
            self->passing_within++;
        } else {
            self->passing_without++;
        }
    }
}

static void put_conditions(FILE *stream, const conditions *self, const pc_vocabulary *vocabulary) {
    const char *separator = "";
    for (uint32_t i = 0; i < self->trait_count; i++) {
        const uint32_t trait = self->traits[i];
        if (self->trait_matters[i]) {
            fprintf(stream, "%s%s=%s", separator, pc_text_of(&vocabulary->traits, trait),
                    pc_code_text(vocabulary, trait, self->first->codes[trait]));
            separator = ", ";
        }
    }
    if (self->n_matters && self->lowest_n == self->highest_n) {
        fprintf(stream, "%sn = %s", separator, pc_figure_of(self->lowest_n).text);
    } else if (self->n_matters) {
        fprintf(stream, "%sn from %s to %s", separator, pc_figure_of(self->lowest_n).text,
                pc_figure_of(self->highest_n).text);
    }
}

static const char *text_without_conditions(const pc_description *self) {
    if (self->passing_within > 0) {
        return "no shared parameter";
    }
    return self->failing_outside > 0 ? "every case that does not fail in another way" : "every case";
}

static void put_devices(FILE *stream, const pc_table *table, const bool *affected) {
    size_t count = 0;
    for (size_t i = 0; i < table->device_count; i++) {
        count += affected[i];
        if (affected[i] && count <= DEVICES_NAMED) {
            fprintf(stream, "%s%s:%" PRIu32, count == 1 ? ", only on " : " and ", table->devices[i].backend,
                    table->devices[i].index);
        }
    }
    if (count > DEVICES_NAMED) {
        fprintf(stream, " and %zu more", count - DEVICES_NAMED);
    }
}

pc_description pc_describe(const pc_table *table, pc_rows group, uint64_t *work) {
    if (*work >= MOST_WORK) {
        return (pc_description){0};
    }
    const pc_rows all = table->by_subject[group.items[0]->subject];
    *work += all.count;

    bool *affected = pc_allocate(table->device_count, sizeof *affected);
    for (size_t i = 0; i < group.count; i++) {
        affected[group.items[i]->device] = true;
    }
    pc_description self = {.by_device = depends_on_device(all, group, affected)};
    conditions shared = find_conditions(table, group);
    count_cases(&self, &shared, table, group, affected);

    size_t length = 0;
    FILE *text = open_memstream(&self.text, &length);
    put_conditions(text, &shared, &table->names->vocabulary);
    self.has_conditions = ftell(text) > 0;
    if (!self.has_conditions) {
        fputs(text_without_conditions(&self), text);
    }
    if (self.by_device) {
        put_devices(text, table, affected);
    }
    fclose(text);
    free(affected);
    return self;
}

void pc_description_free(pc_description *description) {
    free(description->text);
}
