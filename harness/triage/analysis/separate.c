/* Each distinct symptom of a subject is a node. Nodes that their clues tie together form a set, and a set
 * with a leading symptom is a fault. Only one result is read again for each distinct list of symptoms. */
#include "triage/analysis/separate.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "triage/analysis/clues.h"
#include "triage/analysis/join.h"

#include <stdlib.h>
#include <string.h>

/* A kind of wrong answer is taken for a stray form of the subject's commonest if that is so many times more
 * common. */
enum {
    RARER = 8
};

typedef struct node {
    uint32_t parent; /* towards the root of its set */
    uint32_t subject;
    uint32_t check;                  /* among the table's words */
    uint32_t places[PC_MOST_PLACES]; /* likewise */
    uint32_t place_count;
    uint64_t name;   /* as in pc_group */
    uint64_t site;   /* likewise; 0 unless it is a finding */
    uint64_t wanted; /* it joins the first node that has offered this; 0 for nothing */
    bool wrong_answer;
    bool leads;
    size_t results;

    /* Of a root. */
    bool is_fault;
    uint32_t example; /* the node of its group's example */
    size_t group;     /* its number + 1, once it has one */
} node;

/* The symptoms that some results of one subject have alike. */
typedef struct pattern {
    uint32_t nodes[PC_MOST_SYMPTOMS];
    uint32_t count;
} pattern;

/* Gives the first node that came with each of a subject's keys. */
typedef struct node_index {
    pc_dictionary keys;
    uint32_t *nodes;
} node_index;

typedef struct separation {
    pc_table *table;
    node *nodes;
    uint32_t node_count;
    node_index by_identity;
    node_index by_key;
    node_index by_offer;
    pattern *patterns;
    pc_dictionary pattern_keys;
    pc_groups found;
    pc_set further; /* each group and set that `further` has */
} separation;

static uint32_t first_with(node_index *index, uint32_t subject, uint64_t key, uint32_t otherwise) {
    uint32_t count = index->keys.count;
    const uint32_t number = pc_number_of(&index->keys, (uint64_t[]){subject, key}, 2 * sizeof key);
    if (number == count) {
        *PC_PUSH(index->nodes, count) = otherwise;
    }
    return index->nodes[number];
}

static uint32_t root_of(separation *self, uint32_t number) {
    node *nodes = self->nodes;
    while (nodes[number].parent != number) {
        nodes[number].parent = nodes[nodes[number].parent].parent;
        number = nodes[number].parent;
    }
    return number;
}

static void unite(separation *self, uint32_t a, uint32_t b) {
    const uint32_t root = root_of(self, b);
    self->nodes[root_of(self, a)].parent = root;
}

/* Two files may have one name, so their contents count too where the result has them. */
static uint64_t site_of(const pc_clues *clues, const pc_result *result) {
    uint64_t site = clues->identity;
    for (uint32_t i = 0; i < clues->symptom.place_count; i++) {
        json_t *source = pc_source_at(result, &clues->symptom.places[i]);
        site += pc_hash_text(pc_json_text(source, "file_digest"), 0);
        json_decref(source);
    }
    return site;
}

/* Two symptoms say less than others. A barrier's lines have no callers, so it joins a finding on one of those
 * lines. A guard region knows no line, so its stray write joins a finding of that check in that array. */
static void add_finding(separation *self, uint32_t number, const pc_clues *clues, const pc_result *result) {
    node *made = &self->nodes[number];
    pc_dictionary *words = &self->table->names->words;
    const bool barrier = pc_check_named(clues->symptom.check) == PC_CHECK_BARRIER;
    for (; made->place_count < clues->symptom.place_count; made->place_count++) {
        const pc_place *place = &clues->symptom.places[made->place_count];
        made->places[made->place_count] = pc_number_of(words, place->text, (size_t)place->length);
        if (!barrier) {
            first_with(&self->by_offer, made->subject, made->places[made->place_count], number);
        }
    }
    made->name = pc_hash_pair(pc_hash_text(clues->symptom.check, 0), clues->array);
    made->site = site_of(clues, result);
    made->wanted = 0;
    first_with(&self->by_offer, made->subject, made->name, number);
}

static uint32_t node_for(separation *self, uint32_t subject, const pc_clues *clues, const pc_result *result) {
    const uint32_t number = first_with(&self->by_identity, subject, clues->identity, self->node_count);
    if (number < self->node_count) {
        return number;
    }
    *PC_PUSH(self->nodes, self->node_count) =
        (node){.parent = number,
               .subject = subject,
               .check = pc_number_of_text(&self->table->names->words, clues->symptom.check),
               .name = clues->identity,
               .wanted = clues->array != 0 ? clues->identity : 0,
               .wrong_answer = clues->wrong_answer};
    if (clues->line_count > 0) {
        add_finding(self, number, clues, result);
    }
    for (uint32_t i = 0; i < clues->key_count; i++) {
        unite(self, number, first_with(&self->by_key, subject, clues->keys[i], number));
    }
    return number;
}

static const pattern *pattern_of(separation *self, const pc_row *row) {
    uint32_t count = self->pattern_keys.count;
    const uint64_t key[] = {row->subject, row->symptoms};
    const uint32_t number = pc_number_of(&self->pattern_keys, key, sizeof key);
    if (number == count) {
        pattern *made = PC_PUSH(self->patterns, count);
        const pc_result result = pc_result_of(self->table, row);
        pc_clues clues[PC_MOST_SYMPTOMS];
        made->count = pc_read_clues(&result, clues);
        for (uint32_t i = 0; i < made->count; i++) {
            made->nodes[i] = node_for(self, row->subject, &clues[i], &result);
            self->nodes[made->nodes[i]].leads |= clues[i].leads;
        }
    }
    return &self->patterns[number];
}

static void meet_wishes(separation *self) {
    const pc_dictionary *words = &self->table->names->words;
    for (uint32_t number = 0; number < self->node_count; number++) {
        const node *at = &self->nodes[number];
        if (at->wanted != 0) {
            unite(self, number, first_with(&self->by_offer, at->subject, at->wanted, number));
        }
        const bool barrier = pc_check_named(pc_text_of(words, at->check)) == PC_CHECK_BARRIER;
        for (uint32_t i = 0; barrier && i < at->place_count; i++) {
            unite(self, number, first_with(&self->by_offer, at->subject, at->places[i], number));
        }
    }
}

/* A rare kind does not lead, and so is listed in the commonest kind's group. */
static void demote_rare_wrong_answers(separation *self, uint32_t *commonest) {
    for (uint32_t number = 0; number < self->node_count; number++) {
        const node *at = &self->nodes[number];
        uint32_t *best = &commonest[at->subject];
        if (at->wrong_answer && at->leads && (*best == 0 || at->results > self->nodes[*best - 1].results)) {
            *best = number + 1;
        }
    }
    for (node *at = self->nodes; at < self->nodes + self->node_count; at++) {
        if (at->wrong_answer && at->leads) {
            at->leads = at->results * RARER > self->nodes[commonest[at->subject] - 1].results;
        }
    }
}

static pc_group *group_of(separation *self, uint32_t root) {
    node *at = &self->nodes[root];
    if (at->group == 0) {
        (void)PC_PUSH(self->found.items, self->found.count);
        at->group = self->found.count;
    }
    return &self->found.items[at->group - 1];
}

static void add_to_fault(separation *self, uint32_t number, pc_instance instance) {
    pc_group *group = group_of(self, root_of(self, number));
    if (group->rows.count > 0 && group->rows.items[group->rows.count - 1] == instance.row) {
        return;
    }
    pc_add_row(&group->rows, instance.row);
    /* The best example starts with the group's own symptom. */
    const bool first = instance.symptom == 0;
    if (group->example == NULL ||
        (first != (group->symptom == 0) ? first
                                        : pc_is_better_example(self->table, instance.row, group->example))) {
        group->example = instance.row;
        group->symptom = instance.symptom;
        group->name = self->nodes[number].name;
        self->nodes[root_of(self, number)].example = number;
    }
}

static void add_further(separation *self, uint32_t fault, uint32_t number, pc_instance instance) {
    const uint32_t root = root_of(self, fault);
    pc_group *group = group_of(self, root);
    if (group->further_count < PC_MOST_FURTHER &&
        pc_set_add(&self->further, pc_hash_pair(root, root_of(self, number)))) {
        group->further[group->further_count++] = instance;
    }
}

static void place_row(separation *self, const pc_row *row, const uint32_t *commonest) {
    const pattern *symptoms = pattern_of(self, row);
    /* The first symptom is in no fault only if it is a rare kind of wrong answer. */
    uint32_t latest = symptoms->nodes[0];
    if (!self->nodes[root_of(self, latest)].is_fault) {
        latest = commonest[row->subject] - 1;
        add_to_fault(self, latest, (pc_instance){row, PC_MOST_SYMPTOMS});
    }
    for (uint32_t i = 0; i < symptoms->count; i++) {
        const uint32_t number = symptoms->nodes[i];
        if (self->nodes[root_of(self, number)].is_fault) {
            add_to_fault(self, number, (pc_instance){row, i});
            latest = number;
        } else {
            add_further(self, latest, number, (pc_instance){row, i});
        }
    }
}

static void add_once(pc_numbers *list, uint32_t number) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == number) {
            return;
        }
    }
    *PC_PUSH(list->items, list->count) = number;
}

static void list_clues(separation *self) {
    for (uint32_t number = 0; number < self->node_count; number++) {
        const node *at = &self->nodes[number];
        const node *root = &self->nodes[root_of(self, number)];
        if (!root->is_fault || (!at->leads && root->example != number)) {
            continue;
        }
        pc_group *group = group_of(self, root_of(self, number));
        add_once(&group->checks, at->check);
        for (uint32_t i = 0; i < at->place_count && group->places.count < PC_MOST_LISTED_PLACES; i++) {
            add_once(&group->places, at->places[i]);
        }
        if (at->site != 0) {
            *PC_PUSH(group->sites, group->site_count) = at->site;
        }
    }
}

static void add_incidents(pc_groups *groups, pc_rows failures, uint32_t kind) {
    const size_t first = groups->count;
    pc_dictionary incidents = {0};
    for (size_t i = 0; i < failures.count; i++) {
        const pc_row *row = failures.items[i];
        if (!row->incident) {
            continue;
        }
        const size_t number = first + pc_number_of(&incidents, &row->symptoms, sizeof row->symptoms);
        if (number == groups->count) {
            *PC_PUSH(groups->items, groups->count) =
                (pc_group){.kind = kind, .example = row, .incident = true, .name = row->symptoms};
        }
        pc_add_row(&groups->items[number].rows, row);
    }
    pc_dictionary_free(&incidents);
}

static void separation_free(separation *self) {
    node_index *indexes[] = {&self->by_identity, &self->by_key, &self->by_offer};
    for (size_t i = 0; i < PC_COUNT(indexes); i++) {
        pc_dictionary_free(&indexes[i]->keys);
        free(indexes[i]->nodes);
    }
    pc_dictionary_free(&self->pattern_keys);
    pc_set_free(&self->further);
    free(self->patterns);
    free(self->nodes);
    free(self->found.items);
}

void pc_group_by_fault(pc_groups *groups, pc_table *table, pc_rows failures, uint32_t kind) {
    separation self = {.table = table};
    for (size_t i = 0; i < failures.count; i++) {
        const pattern *symptoms = failures.items[i]->incident ? NULL : pattern_of(&self, failures.items[i]);
        for (uint32_t s = 0; symptoms != NULL && s < symptoms->count; s++) {
            self.nodes[symptoms->nodes[s]].results++;
        }
    }
    meet_wishes(&self);
    uint32_t *commonest = pc_allocate(table->subject_count, sizeof *commonest);
    demote_rare_wrong_answers(&self, commonest);
    for (uint32_t number = 0; number < self.node_count; number++) {
        self.nodes[root_of(&self, number)].is_fault |= self.nodes[number].leads;
    }
    for (size_t i = 0; i < failures.count; i++) {
        if (!failures.items[i]->incident) {
            place_row(&self, failures.items[i], commonest);
        }
    }
    list_clues(&self);
    for (size_t i = 0; i < self.found.count; i++) {
        self.found.items[i].kind = kind;
    }
    pc_join_subjects(groups, table, self.found.items, self.found.count);
    add_incidents(groups, failures, kind);
    free(commonest);
    separation_free(&self);
}
