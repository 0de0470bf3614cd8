#include "triage/analysis/describe.h"

#include "base/memory.h"
#include "triage/analysis/figure.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_WORK = 16000000,
    DEVICES_NAMED = 4,
    ODDS_AGAINST_CHANCE = 4096 /* that it takes to blame devices which ran other cases than the rest */
};

/* A group, and the results that it is set against. */
typedef struct evidence {
    const pc_table *table;
    pc_rows group;
    pc_rows all;                /* of its subject */
    bool *affected;             /* by device: whether the group has a result there */
    bool by_device;             /* only the affected devices count */
    bool has_op[PC_MOST_CODES]; /* by code: whether the group has a case of that op */
} evidence;

/* What all the cases of a group share, and some checked case does not. */
typedef struct conditions {
    const pc_traits *first;         /* the group's first case, which gives the values */
    bool has_trait[PC_MOST_TRAITS]; /* that of PC_TRAIT_N stands for the range of n */
    uint32_t trait_count;
    uint64_t lowest_n;
    uint64_t highest_n;
} conditions;

static bool counts(const evidence *from, const pc_row *row) {
    return (pc_row_passed(row) || pc_row_failed(row)) && (!from->by_device || from->affected[row->device]);
}

static bool meets(const conditions *self, uint32_t trait, const pc_traits *traits) {
    if (trait == PC_TRAIT_N) {
        return traits->n >= self->lowest_n && traits->n <= self->highest_n;
    }
    return traits->codes[trait] == self->first->codes[trait];
}

static bool meets_all(const conditions *self, const pc_traits *traits) {
    for (uint32_t trait = 0; trait < self->trait_count; trait++) {
        if (self->has_trait[trait] && !meets(self, trait, traits)) {
            return false;
        }
    }
    return true;
}

static conditions find_shared(const evidence *from) {
    conditions self = {.first = pc_traits_of(from->table, from->group.items[0]),
                       .trait_count = pc_trait_count(&from->table->names->vocabulary),
                       .lowest_n = UINT64_MAX};
    for (uint32_t trait = 0; trait < self.trait_count; trait++) {
        self.has_trait[trait] = trait == PC_TRAIT_N || self.first->codes[trait] >= PC_FIRST_CODE;
    }
    for (size_t i = 0; i < from->group.count; i++) {
        const pc_traits *traits = pc_traits_of(from->table, from->group.items[i]);
        self.lowest_n = traits->n < self.lowest_n ? traits->n : self.lowest_n;
        self.highest_n = traits->n > self.highest_n ? traits->n : self.highest_n;
        for (uint32_t trait = 0; trait < self.trait_count; trait++) {
            self.has_trait[trait] &= meets(&self, trait, traits);
        }
    }
    return self;
}

/* Drops what all checked cases share, and a value that over four in five have if the group would probably
 * share it by chance. A parameter is compared only within the group's own ops, since other ops may not even
 * have it. */
static void drop_commonplace(conditions *self, const evidence *from) {
    size_t compared[PC_MOST_TRAITS] = {0};
    size_t sharing[PC_MOST_TRAITS] = {0};
    for (size_t i = 0; i < from->all.count; i++) {
        if (!counts(from, from->all.items[i])) {
            continue;
        }
        const pc_traits *traits = pc_traits_of(from->table, from->all.items[i]);
        const uint32_t count = from->has_op[traits->codes[PC_TRAIT_OP]] ? self->trait_count : PC_TRAIT_OP + 1;
        for (uint32_t trait = 0; trait < count; trait++) {
            compared[trait]++;
            sharing[trait] += meets(self, trait, traits);
        }
    }
    for (uint32_t trait = 0; trait < self->trait_count; trait++) {
        const double share = compared[trait] > 0 ? (double)sharing[trait] / (double)compared[trait] : 1;
        const bool by_chance =
            trait > PC_TRAIT_N && share > 0.8 && pow(share, (double)from->group.count) > 0.5;
        self->has_trait[trait] &= share < 1 && !by_chance;
    }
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
static case_outcome read_case(const evidence *from, size_t *next) {
    const pc_rows all = from->all;
    case_outcome outcome = {0};
    const uint32_t case_number = all.items[*next]->case_number;
    for (; *next < all.count && all.items[*next]->case_number == case_number; ++*next) {
        const pc_row *row = all.items[*next];
        if (counts(from, row)) {
            outcome.passed |= pc_row_passed(row);
            outcome.passed_without_note |= row->status == PC_PASS;
            outcome.failed |= pc_row_failed(row);
        }
    }
    return outcome;
}

static void count_cases(pc_description *self, const conditions *shared, const evidence *from) {
    size_t next_in_group = 0;
    for (size_t next = 0; next < from->all.count;) {
        const pc_row *row = from->all.items[next];
        const case_outcome outcome = read_case(from, &next);
        if (has_case(from->group, &next_in_group, row->case_number)) {
            self->cases++;
            self->mixed += outcome.passed_without_note;
        } else if (outcome.failed) {
            self->failing_outside++;
        } else if (outcome.passed && meets_all(shared, pc_traits_of(from->table, row))) {
            self->passing_within++;
        } else if (outcome.passed) {
            self->passing_without++;
        }
    }
}

static void put_conditions(FILE *stream, const conditions *self, const pc_vocabulary *vocabulary) {
    const char *separator = "";
    for (uint32_t trait = 0; trait < self->trait_count; trait++) {
        if (trait != PC_TRAIT_N && self->has_trait[trait]) {
            fprintf(stream, "%s%s=%s", separator, pc_text_of(&vocabulary->traits, trait),
                    pc_code_text(vocabulary, trait, self->first->codes[trait]));
            separator = ", ";
        }
    }
    if (self->has_trait[PC_TRAIT_N] && self->lowest_n == self->highest_n) {
        fprintf(stream, "%sn = %s", separator, pc_figure_of(self->lowest_n).text);
    } else if (self->has_trait[PC_TRAIT_N]) {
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
    evidence from = {.table = table,
                     .group = group,
                     .all = table->by_subject[group.items[0]->subject],
                     .affected = pc_allocate(table->device_count, sizeof(bool))};
    *work += from.all.count;
    for (size_t i = 0; i < group.count; i++) {
        from.affected[group.items[i]->device] = true;
        from.has_op[pc_traits_of(table, group.items[i])->codes[PC_TRAIT_OP]] = true;
    }
    from.by_device = depends_on_device(from.all, group, from.affected);

    conditions shared = find_shared(&from);
    drop_commonplace(&shared, &from);
    pc_description self = {.by_device = from.by_device};
    count_cases(&self, &shared, &from);

    size_t length = 0;
    FILE *text = open_memstream(&self.text, &length);
    put_conditions(text, &shared, &table->names->vocabulary);
    self.has_conditions = ftell(text) > 0;
    if (!self.has_conditions) {
        fputs(text_without_conditions(&self), text);
    }
    if (self.by_device) {
        put_devices(text, table, from.affected);
    }
    fclose(text);
    free(from.affected);
    return self;
}

void pc_description_free(pc_description *description) {
    free(description->text);
}
