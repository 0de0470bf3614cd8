#include "triage/analysis/group.h"

#include "base/memory.h"

#include <stdlib.h>

static bool is_better_example(const pc_table *table, const pc_row *row, const pc_row *example) {
    if ((row->status == PC_FLAKY) != (example->status == PC_FLAKY)) {
        return example->status == PC_FLAKY;
    }
    return pc_traits_of(table, row)->n < pc_traits_of(table, example)->n;
}

void pc_add_to_group(pc_groups *groups, const pc_table *table, const pc_row *row, uint32_t kind,
                     bool by_subject) {
    const uint32_t key[] = {kind, by_subject ? row->subject : 0, row->check, row->reason};
    const uint32_t number = pc_number_of(&groups->keys, key, sizeof key);
    if (number == groups->count) {
        *PC_PUSH(groups->items, groups->count) = (pc_group){.kind = kind, .example = row};
    }
    pc_group *group = &groups->items[number];
    pc_add_row(&group->rows, row);
    group->example = is_better_example(table, row, group->example) ? row : group->example;
}

static int by_rank(const void *left, const void *right) {
    const pc_group *a = left;
    const pc_group *b = right;
    return a->kind != b->kind               ? (a->kind < b->kind ? -1 : 1)
           : a->rows.count != b->rows.count ? (a->rows.count > b->rows.count ? -1 : 1)
                                            : (a->example > b->example) - (a->example < b->example);
}

void pc_rank_groups(pc_groups *groups) {
    pc_dictionary_free(&groups->keys);
    if (groups->count > 0) {
        qsort(groups->items, groups->count, sizeof *groups->items, by_rank);
    }
}

static bool adds_finding(pc_set *seen, pc_table *table, const pc_row *row) {
    const pc_result result = pc_result_of(table, row);
    return pc_add_findings(seen, &result);
}

void pc_choose_further_examples(pc_group *groups, size_t count, pc_table *table) {
    pc_set seen = {0};
    for (size_t g = 0; g < count; g++) {
        adds_finding(&seen, table, groups[g].example);
    }
    /* Only sim names lines, so most large runs have no need to read their failures again. */
    for (size_t g = 0; seen.count > 0 && g < count; g++) {
        pc_group *group = &groups[g];
        for (size_t i = 0; i < group->rows.count && group->further.count < PC_FURTHER_EXAMPLES; i++) {
            if (adds_finding(&seen, table, group->rows.items[i])) {
                pc_add_row(&group->further, group->rows.items[i]);
            }
        }
    }
    pc_set_free(&seen);
}

/* How the subjects fared with one case on one device. */
typedef struct tally {
    uint32_t passed;
    uint32_t failed;
    uint32_t subjects[PC_PEERS_NAMED + 2]; /* the first that failed, each once */
} tally;

static void name_peer(pc_peers *peers, uint32_t subject) {
    bool named = peers->subject_count == PC_COUNT(peers->subjects);
    for (uint32_t i = 0; i < peers->subject_count; i++) {
        named |= peers->subjects[i] == subject;
    }
    if (!named) {
        peers->subjects[peers->subject_count++] = subject;
    }
}

static void count_row(tally *self, const pc_row *row) {
    self->passed += pc_row_passed(row);
    const bool again = self->failed > 0 && self->subjects[self->failed - 1] == row->subject;
    if (pc_row_failed(row) && !again && self->failed < PC_COUNT(self->subjects)) {
        self->subjects[self->failed++] = row->subject;
    }
}

static void add_tally(pc_peers *peers, const tally *all, const pc_row *row) {
    peers->passed += all->passed > 0;
    peers->failed += all->failed > 1;
    peers->unanimous += all->failed > 1 && all->passed == 0;
    for (uint32_t i = 0; i < all->failed; i++) {
        if (all->subjects[i] != row->subject) {
            name_peer(peers, all->subjects[i]);
        }
    }
}

void pc_ask_peers(pc_group *groups, size_t count, const pc_table *table) {
    pc_peers **asking = pc_allocate(table->count, sizeof(pc_peers *));
    for (size_t g = 0; g < count; g++) {
        for (size_t i = 0; i < groups[g].rows.count; i++) {
            asking[groups[g].rows.items[i] - table->rows] = &groups[g].peers;
        }
    }
    tally *tallies = pc_allocate(table->device_count, sizeof *tallies);
    const pc_row *rows = table->rows;
    for (size_t first = 0, end = 0; count > 0 && first < table->count; first = end) {
        for (; end < table->count && rows[end].case_number == rows[first].case_number; end++) {
            count_row(&tallies[rows[end].device], &rows[end]);
        }
        for (size_t i = first; i < end; i++) {
            if (asking[i] != NULL) {
                add_tally(asking[i], &tallies[rows[i].device], &rows[i]);
            }
        }
        for (size_t i = first; i < end; i++) {
            tallies[rows[i].device] = (tally){0};
        }
    }
    free(tallies);
    free(asking);
}

static uint64_t place_of(const pc_row *row) {
    return (uint64_t)row->case_number << 32 | row->device;
}

/* The one among the rows that has this row's case and device, or NULL. `next` only moves on. */
static const pc_row *find_beside(pc_rows rows, size_t *next, const pc_row *row) {
    while (*next < rows.count && place_of(rows.items[*next]) < place_of(row)) {
        ++*next;
    }
    return *next < rows.count && place_of(rows.items[*next]) == place_of(row) ? rows.items[*next] : NULL;
}

bool pc_fails_alike(const pc_group *group, const pc_table *table, uint32_t peer) {
    const pc_rows theirs = table->by_subject[peer];
    size_t next[2] = {0, 0};
    size_t shared = 0;
    size_t apart = 0;
    for (size_t i = 0; i < theirs.count; i++) {
        const pc_row *row = theirs.items[i];
        if (find_beside(group->rows, &next[0], row) != NULL) {
            shared += pc_row_failed(row);
            apart += pc_row_passed(row);
        } else if (pc_row_failed(row)) {
            const pc_row *own = find_beside(table->by_subject[group->example->subject], &next[1], row);
            apart += own != NULL && pc_row_passed(own);
        }
    }
    return shared > apart;
}

size_t pc_count_distinct(const pc_group *groups, size_t count) {
    pc_dictionary seen = {0};
    for (const pc_group *group = groups; group < groups + count; group++) {
        uint64_t *key = pc_allocate(group->rows.count + 1, sizeof *key);
        key[0] = group->example->check;
        for (size_t i = 0; i < group->rows.count; i++) {
            key[i + 1] = place_of(group->rows.items[i]);
        }
        pc_number_of(&seen, key, (group->rows.count + 1) * sizeof *key);
        free(key);
    }
    const size_t distinct = seen.count;
    pc_dictionary_free(&seen);
    return distinct;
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

void pc_groups_free(pc_groups *groups) {
    for (size_t i = 0; i < groups->count; i++) {
        free(groups->items[i].rows.items);
        free(groups->items[i].further.items);
        pc_description_free(&groups->items[i].description);
    }
    free(groups->items);
    pc_dictionary_free(&groups->keys);
}
