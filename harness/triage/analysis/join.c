#include "triage/analysis/join.h"

#include "base/memory.h"
#include "triage/analysis/clues.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TRIES = 16 /* for each group, so that the work grows only with the results */
};

/* The groups that have one piece of evidence form a list, from the latest back. */
typedef struct holder {
    size_t group;
    uint32_t earlier; /* its number + 1, or 0 */
} holder;

typedef struct joining {
    pc_groups *groups;
    const pc_table *table;
    pc_dictionary evidence;
    uint32_t *latest; /* by evidence, as `earlier` */
    holder *holders;
    uint32_t holder_count;
} joining;

static uint64_t place_of(const pc_row *row) {
    return (uint64_t)row->case_number << 32 | row->device;
}

static int by_place(const void *key, const void *item) {
    const uint64_t a = place_of(key);
    const uint64_t b = place_of(*(const pc_row *const *)item);
    return (a > b) - (a < b);
}

/* Among the rows of one subject, the one with this row's case and device; or NULL. */
static const pc_row *find_beside(pc_rows rows, const pc_row *row) {
    const pc_row *const *found = bsearch(row, rows.items, rows.count, sizeof(const pc_row *), by_place);
    return found != NULL ? *found : NULL;
}

static bool is_wrong_answer(const pc_group *group, const pc_table *table) {
    return pc_check_named(pc_text_of(&table->names->words, group->checks.items[0])) == PC_CHECK_REFERENCE;
}

/* Over the cases of two groups that both subjects checked on one device. */
typedef struct agreement {
    size_t alike;
    size_t unlike;
} agreement;

static void hold_against(agreement *self, const pc_table *table, const pc_group *group,
                         const pc_group *other) {
    const bool by_output = is_wrong_answer(group, table);
    for (size_t i = 0; i < group->rows.count && !(by_output && self->unlike > 0); i++) {
        const pc_row *row = group->rows.items[i];
        const pc_row *twin = find_beside(other->rows, row);
        if (twin == NULL) {
            const pc_row *beside = find_beside(table->by_subject[other->example->subject], row);
            self->unlike += beside != NULL && (pc_row_passed(beside) || pc_row_failed(beside));
        } else if (!by_output) {
            self->alike++;
        } else if (row->has_digest && twin->has_digest) {
            self->alike += row->digest == twin->digest;
            self->unlike += row->digest != twin->digest;
        }
    }
}

/* Wrong answers must agree in every case. A line of a library may be reached by the faults of two callers, so
 * findings on the same lines must come in mostly the same cases too. */
static bool show_one_fault(const pc_table *table, const pc_group *group, const pc_group *leader) {
    if (group->example->subject == leader->example->subject) {
        return false;
    }
    agreement found = {0};
    hold_against(&found, table, group, leader);
    hold_against(&found, table, leader, group);
    return is_wrong_answer(group, table) ? found.alike > 0 && found.unlike == 0
                                         : found.alike > 2 * found.unlike;
}

static size_t count_evidence(const pc_group *group, const pc_table *table) {
    return is_wrong_answer(group, table) ? group->rows.count : group->site_count;
}

/* One of its sites, or the wrong output of one of its cases. */
static uint64_t evidence_at(const pc_group *group, size_t index) {
    if (group->site_count > 0) {
        return group->sites[index];
    }
    return pc_hash_pair(place_of(group->rows.items[index]), group->rows.items[index]->digest);
}

static pc_group *find_leader(const joining *self, const pc_group *group) {
    pc_set tried = {0};
    pc_group *leader = NULL;
    const size_t count = count_evidence(group, self->table);
    for (size_t i = 0; i < count && leader == NULL && tried.count < MOST_TRIES; i++) {
        const uint64_t key = evidence_at(group, i);
        const uint32_t number = pc_look_up(&self->evidence, &key, sizeof key);
        for (uint32_t at = number < self->evidence.count ? self->latest[number] : 0;
             at != 0 && leader == NULL && tried.count < MOST_TRIES; at = self->holders[at - 1].earlier) {
            const size_t candidate = self->holders[at - 1].group;
            if (pc_set_add(&tried, candidate + 1) &&
                show_one_fault(self->table, group, &self->groups->items[candidate])) {
                leader = &self->groups->items[candidate];
            }
        }
    }
    pc_set_free(&tried);
    return leader;
}

static void offer_evidence(joining *self, size_t leader) {
    const pc_group *group = &self->groups->items[leader];
    const size_t count = count_evidence(group, self->table);
    for (size_t i = 0; i < count; i++) {
        const uint64_t key = evidence_at(group, i);
        uint32_t known = self->evidence.count;
        const uint32_t number = pc_number_of(&self->evidence, &key, sizeof key);
        if (number == known) {
            *PC_PUSH(self->latest, known) = 0;
        }
        *PC_PUSH(self->holders, self->holder_count) = (holder){leader, self->latest[number]};
        self->latest[number] = self->holder_count;
    }
}

static int by_subject(const void *left, const void *right, void *subjects) {
    const pc_group *a = left;
    const pc_group *b = right;
    const int order =
        strverscmp(pc_text_of(subjects, a->example->subject), pc_text_of(subjects, b->example->subject));
    return order != 0 ? order : (a->example > b->example) - (a->example < b->example);
}

void pc_join_subjects(pc_groups *groups, const pc_table *table, pc_group *found, size_t count) {
    if (count == 0) {
        return;
    }
    qsort_r(found, count, sizeof *found, by_subject, &table->names->subjects);
    joining self = {.groups = groups, .table = table};
    for (const pc_group *group = found; group < found + count; group++) {
        pc_group *leader = find_leader(&self, group);
        if (leader != NULL) {
            *PC_PUSH(leader->joined, leader->joined_count) = *group;
            continue;
        }
        *PC_PUSH(groups->items, groups->count) = *group;
        if (group->example->subject != found[count - 1].example->subject) {
            offer_evidence(&self, groups->count - 1);
        }
    }
    pc_dictionary_free(&self.evidence);
    free(self.latest);
    free(self.holders);
}
