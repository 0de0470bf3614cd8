#include "triage/analysis/group.h"

#include "base/memory.h"

#include <stdlib.h>

bool pc_is_better_example(const pc_table *table, const pc_row *row, const pc_row *example) {
    if ((row->status == PC_FLAKY) != (example->status == PC_FLAKY)) {
        return example->status == PC_FLAKY;
    }
    return pc_traits_of(table, row)->n < pc_traits_of(table, example)->n;
}

void pc_add_to_group(pc_groups *groups, const pc_table *table, const pc_row *row, uint32_t kind,
                     bool by_subject) {
    const uint32_t key[] = {kind, by_subject ? row->subject : 0, row->check, row->reason, row->fails_run};
    const uint32_t number = pc_number_of(&groups->keys, key, sizeof key);
    if (number == groups->count) {
        *PC_PUSH(groups->items, groups->count) = (pc_group){.kind = kind, .example = row};
    }
    pc_group *group = &groups->items[number];
    pc_add_row(&group->rows, row);
    group->example = pc_is_better_example(table, row, group->example) ? row : group->example;
}

static int by_rank(const void *left, const void *right) {
    const pc_group *a = left;
    const pc_group *b = right;
    return a->kind != b->kind               ? (a->kind < b->kind ? -1 : 1)
           : a->rows.count != b->rows.count ? (a->rows.count > b->rows.count ? -1 : 1)
           : a->example != b->example       ? (a->example < b->example ? -1 : 1)
                                            : (a->symptom > b->symptom) - (a->symptom < b->symptom);
}

void pc_rank_groups(pc_groups *groups) {
    pc_dictionary_free(&groups->keys);
    if (groups->count > 0) {
        qsort(groups->items, groups->count, sizeof *groups->items, by_rank);
    }
}

void pc_describe_group(pc_group *group, const pc_table *table, uint64_t *work) {
    if (!group->incident) {
        group->description = pc_describe(table, group->rows, work);
    }
    for (size_t i = 0; i < group->joined_count; i++) {
        group->joined[i].description = pc_describe(table, group->joined[i].rows, work);
    }
}

/* How many subjects checked one case on one device, and how many passed it. */
typedef struct tally {
    uint32_t checked;
    uint32_t passed;
} tally;

void pc_ask_peers(pc_group *groups, size_t count, const pc_table *table) {
    if (count == 0) {
        return;
    }
    tally *by_row = pc_allocate(table->count, sizeof *by_row);
    tally *by_device = pc_allocate(table->device_count, sizeof *by_device);
    const pc_row *rows = table->rows;
    for (size_t first = 0, end = 0; first < table->count; first = end) {
        for (; end < table->count && rows[end].case_number == rows[first].case_number; end++) {
            by_device[rows[end].device].checked += pc_row_passed(&rows[end]) || pc_row_failed(&rows[end]);
            by_device[rows[end].device].passed += pc_row_passed(&rows[end]);
        }
        for (size_t i = first; i < end; i++) {
            by_row[i] = by_device[rows[i].device];
        }
        for (size_t i = first; i < end; i++) {
            by_device[rows[i].device] = (tally){0};
        }
    }
    for (pc_group *group = groups; group < groups + count; group++) {
        for (size_t i = 0; i < group->rows.count; i++) {
            const tally all = by_row[group->rows.items[i] - rows];
            group->peers.checked += all.checked > 1;
            group->peers.passed += all.passed > 0;
        }
    }
    free(by_device);
    free(by_row);
}

pc_symptom pc_symptom_at(const pc_result *result, uint32_t place) {
    pc_symptom symptom = {0};
    for (uint32_t i = 0; pc_next_symptom(result, &symptom) && i < place;) {
        i++;
    }
    return symptom;
}

pc_group *pc_groups_of_kind(const pc_groups *groups, uint32_t kind, size_t *count) {
    pc_group *first = NULL;
    *count = 0;
    for (size_t i = 0; i < groups->count && groups->items[i].kind <= kind; i++) {
        if (groups->items[i].kind == kind && (*count)++ == 0) {
            first = &groups->items[i];
        }
    }
    return first;
}

static void free_parts(pc_group *group) {
    free(group->rows.items);
    free(group->checks.items);
    free(group->places.items);
    free(group->sites);
    pc_description_free(&group->description);
}

void pc_groups_free(pc_groups *groups) {
    for (pc_group *group = groups->items; group < groups->items + groups->count; group++) {
        for (size_t i = 0; i < group->joined_count; i++) {
            free_parts(&group->joined[i]);
        }
        free(group->joined);
        free_parts(group);
    }
    free(groups->items);
    pc_dictionary_free(&groups->keys);
}
