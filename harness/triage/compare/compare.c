#include "triage/compare/compare.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/redact.h"
#include "base/set.h"
#include "triage/analysis/separate.h"
#include "triage/compare/loss.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    OLD,
    NEW
};

/* A sample is much thinner than another if it has less than a third of the results, and lacks more than the
 * few that depend on which cases were running as the time ran out. */
enum {
    THINNER = 3,
    SLACK_IN_ALL = 8,
    SLACK_IN_A_PART = 16
};

/* Of several results of one subject, case and model, the last in this order counts. */
typedef enum standing {
    ABSENT,
    UNCHECKED,
    PASSED,
    KNOWN,
    FAILED
} standing;

typedef struct outcome {
    standing standing;
    const pc_row *row;
    uint32_t checks;  /* that any of the results fails */
    uint32_t endings; /* a bit for each of PC_FAILED, PC_CRASH and PC_TIMEOUT that any has */
} outcome;

/* Results are matched within a "place": a model of device that both runs have, or the pool of all the models
 * that only one run has. */
typedef struct matching {
    pc_comparison *comparison;
    const pc_table *tables[2];
    uint32_t *places[2];    /* by device */
    outcome (*outcomes)[2]; /* by place; all absent between one subject and case and the next */
    pc_dictionary parts;    /* numbers each subject, op and place */
    pc_set intermittent[2]; /* each subject and check that has an intermittent known issue in that run */
    pc_set sampled;         /* the parts of which the new run has a fair sample, each by its number + 1 */
    pc_rows failures[PC_CHANGE_NO_LONGER_KNOWN + 1]; /* the new ones, by change */
    bool old_has_one_check; /* release 0.1 recorded only the first check that a result failed */
} matching;

static standing standing_of(const pc_row *row) {
    if (pc_is_failure(row->status)) {
        return FAILED;
    }
    if (row->status == PC_KNOWN) {
        return KNOWN;
    }
    return pc_row_passed(row) ? PASSED : UNCHECKED;
}

static void assign_places(matching *self) {
    const uint32_t pool = self->comparison->names.words.count;
    bool(*present)[2] = pc_allocate(pool, sizeof *present);
    bool unmatched[2] = {false, false};
    for (uint32_t run = OLD; run <= NEW; run++) {
        for (size_t i = 0; i < self->tables[run]->device_count; i++) {
            present[self->tables[run]->devices[i].model][run] = true;
        }
    }
    self->outcomes = pc_allocate(pool + 1, sizeof *self->outcomes);

    for (uint32_t run = OLD; run <= NEW; run++) {
        self->places[run] = pc_allocate(self->tables[run]->device_count, sizeof(uint32_t));
        for (size_t i = 0; i < self->tables[run]->device_count; i++) {
            const uint32_t model = self->tables[run]->devices[i].model;
            self->places[run][i] = present[model][!run] ? model : pool;
            unmatched[run] |= !present[model][!run];
        }
    }
    self->comparison->pooled = unmatched[OLD] && unmatched[NEW];
    free(present);
}

/* One record may spell out a home folder for which the other has "~". */
static bool have_one_suite(const json_t *old, const json_t *new) {
    char *names[] = {pc_redact_homes(pc_json_text(old, "suite"), NULL),
                     pc_redact_homes(pc_json_text(new, "suite"), NULL)};
    const bool same = strcmp(names[OLD], names[NEW]) == 0;
    free(names[OLD]);
    free(names[NEW]);
    return same;
}

/* How far a budget reaches varies from run to run, which between two samples of one suite is no loss, unless
 * the new one is much thinner. */
static bool are_samples(const json_t *old, const json_t *new) {
    const json_t *shards[] = {json_object_get(old, "shard"), json_object_get(new, "shard")};
    return json_object_get(old, "budget_seconds") != NULL && json_object_get(new, "budget_seconds") != NULL &&
           json_number_value(json_object_get(new, "share")) < 1 && have_one_suite(old, new) &&
           (shards[OLD] == shards[NEW] || json_equal(shards[OLD], shards[NEW]));
}

static uint32_t part_of(matching *self, uint32_t run, const pc_row *row) {
    const uint32_t key[] = {row->subject, pc_traits_of(self->tables[run], row)->codes[PC_TRAIT_OP],
                            self->places[run][row->device]};
    return pc_number_of(&self->parts, key, sizeof key);
}

static bool is_thinner(const uint64_t *checked, uint64_t slack) {
    return checked[NEW] == 0 ||
           (checked[NEW] * THINNER < checked[OLD] && checked[OLD] - checked[NEW] > slack);
}

static void find_fair_samples(matching *self) {
    uint64_t(*by_part)[2] = NULL;
    size_t part_count = 0;
    uint64_t in_all[2] = {0, 0};
    for (uint32_t run = OLD; run <= NEW; run++) {
        const pc_table *table = self->tables[run];
        for (const pc_row *row = table->rows; row < table->rows + table->count; row++) {
            if (standing_of(row) == UNCHECKED) {
                continue;
            }
            const uint32_t part = part_of(self, run, row);
            if (part >= part_count) {
                by_part = pc_grow(by_part, part_count++, sizeof *by_part);
            }
            by_part[part][run]++;
            in_all[run]++;
        }
    }
    const bool thinner = is_thinner(in_all, SLACK_IN_ALL);
    if (thinner) {
        json_array_append_new(self->comparison->losses,
                              json_sprintf("the sample fell from %" PRIu64 " checked results to %" PRIu64,
                                           in_all[OLD], in_all[NEW]));
    }
    for (size_t part = 0; !thinner && part < part_count; part++) {
        if (!is_thinner(by_part[part], SLACK_IN_A_PART)) {
            pc_set_add(&self->sampled, part + 1);
        }
    }
    free(by_part);
}

/* A known issue's result does not say how it ended. */
static bool has_changed_kind(const matching *self, outcome before, outcome after) {
    if (before.endings != 0 && (after.endings & ~before.endings) != 0) {
        return true;
    }
    if (self->old_has_one_check) {
        return before.checks != after.checks && (after.checks & before.checks) == 0;
    }
    return (after.checks & ~before.checks) != 0;
}

static pc_change change_of_checked(const matching *self, outcome before, outcome after) {
    if (before.standing != PASSED && after.standing != PASSED && has_changed_kind(self, before, after)) {
        return PC_CHANGE_OTHER_KIND;
    }
    if (before.row->file_digest != after.row->file_digest && before.row->file_digest != 0 &&
        after.row->file_digest != 0) {
        return after.standing == FAILED && before.standing != FAILED ? PC_CHANGE_FIRST_TRY : PC_CHANGE_INPUT;
    }
    if (before.standing != PASSED) {
        if (after.standing == PASSED) {
            return PC_CHANGE_FIXED;
        }
        return before.standing == KNOWN && after.standing == FAILED ? PC_CHANGE_NO_LONGER_KNOWN
                                                                    : PC_CHANGE_STILL_FAILS;
    }
    if (after.standing != PASSED) {
        return PC_CHANGE_BROKE;
    }
    if (before.row->has_digest && after.row->has_digest && before.row->digest != after.row->digest) {
        return PC_CHANGE_OUTPUT;
    }
    return after.row->status == PC_NOTE && before.row->status != PC_NOTE ? PC_CHANGE_NOTED
                                                                         : PC_CHANGE_STILL_PASSES;
}

static uint64_t subject_and_check(const pc_row *row) {
    return ((uint64_t)row->check + 1) << 32 | row->subject;
}

/* An intermittent issue fails different cases in each run, so that is no change if both runs show the issue.
 */
static bool is_intermittent_in_both(const matching *self, outcome passed, outcome failed,
                                    uint32_t passed_run) {
    return passed.standing == PASSED && failed.row->intermittent &&
           pc_set_has(&self->intermittent[passed_run], subject_and_check(failed.row));
}

static pc_change change_at(matching *self, uint32_t place) {
    const outcome before = self->outcomes[place][OLD];
    const outcome after = self->outcomes[place][NEW];
    if (before.standing <= UNCHECKED) {
        if (after.standing == FAILED) {
            return PC_CHANGE_FIRST_TRY;
        }
        return after.standing > UNCHECKED ? PC_CHANGE_ADDED : PC_CHANGE_NEVER_CHECKED;
    }
    if (after.standing == ABSENT) {
        return self->sampled.count > 0 && pc_set_has(&self->sampled, part_of(self, OLD, before.row) + 1)
                   ? PC_CHANGE_UNSAMPLED
                   : PC_CHANGE_LOST;
    }
    if (is_intermittent_in_both(self, before, after, OLD) ||
        is_intermittent_in_both(self, after, before, NEW)) {
        return PC_CHANGE_STILL_FAILS;
    }
    return after.standing == UNCHECKED ? PC_CHANGE_SKIPPED : change_of_checked(self, before, after);
}

static void settle(matching *self, uint32_t place) {
    pc_comparison *comparison = self->comparison;
    outcome *both = self->outcomes[place];
    if (both[OLD].standing == ABSENT && both[NEW].standing == ABSENT) {
        return;
    }
    const pc_change change = change_at(self, place);
    comparison->counts[change]++;
    comparison->in_common += both[OLD].standing > UNCHECKED && both[NEW].standing > UNCHECKED;
    if (change <= PC_CHANGE_NO_LONGER_KNOWN) {
        pc_add_row(&self->failures[change], both[NEW].row);
    } else if (change <= PC_CHANGE_NOTED) {
        const pc_table *table = pc_table_for(comparison, change);
        pc_add_to_group(&comparison->groups, table, both[table == &comparison->new].row, change, true);
    }
    both[OLD] = both[NEW] = (outcome){.standing = ABSENT};
}

static uint64_t key_at(const pc_table *table, size_t index) {
    return index < table->count ? (uint64_t)table->rows[index].case_number << 32 | table->rows[index].subject
                                : UINT64_MAX;
}

static void add_row(outcome *kept, const pc_row *row) {
    /* The digest breaks ties, so that the order of the devices does not. */
    const standing found = standing_of(row);
    if (found > kept->standing || (found == kept->standing && row->digest < kept->row->digest)) {
        kept->standing = found;
        kept->row = row;
    }
    if (found >= KNOWN) {
        kept->checks |= row->failed_checks;
    }
    if (found == FAILED) {
        kept->endings |= 1U << (row->status == PC_FLAKY ? PC_FAILED : row->status);
    }
}

/* Takes the next subject and case from both tables, which have one order. */
static void match_next(matching *self, size_t *next) {
    const uint64_t keys[] = {key_at(self->tables[OLD], next[OLD]), key_at(self->tables[NEW], next[NEW])};
    const size_t first[] = {next[OLD], next[NEW]};
    for (uint32_t run = OLD; run <= NEW; run++) {
        for (; keys[run] <= keys[!run] && key_at(self->tables[run], next[run]) == keys[run]; next[run]++) {
            const pc_row *row = &self->tables[run]->rows[next[run]];
            add_row(&self->outcomes[self->places[run][row->device]][run], row);
        }
    }
    for (uint32_t run = OLD; run <= NEW; run++) {
        for (size_t i = first[run]; i < next[run]; i++) {
            settle(self, self->places[run][self->tables[run]->rows[i].device]);
        }
    }
}

static bool is_from_first_release(const json_t *run) {
    return strcmp(pc_json_text(run, "primcheck"), "0.1.0") == 0 && json_object_get(run, "scope") == NULL;
}

static int by_address(const void *left, const void *right) {
    const pc_row *a = *(const pc_row *const *)left;
    const pc_row *b = *(const pc_row *const *)right;
    return (a > b) - (a < b);
}

void pc_compare_runs(pc_comparison *self) {
    matching state = {self, .tables = {&self->old, &self->new},
                      .old_has_one_check = is_from_first_release(self->old.run)};
    self->losses = pc_find_losses(&self->old, &self->new);
    assign_places(&state);
    if (are_samples(self->old.run, self->new.run)) {
        find_fair_samples(&state);
    }
    for (uint32_t run = OLD; run <= NEW; run++) {
        const pc_table *table = state.tables[run];
        for (const pc_row *row = table->rows; row < table->rows + table->count; row++) {
            if (row->intermittent) {
                pc_set_add(&state.intermittent[run], subject_and_check(row));
            }
        }
    }
    for (size_t next[2] = {0, 0}; next[OLD] < self->old.count || next[NEW] < self->new.count;) {
        match_next(&state, next);
    }
    free(state.places[OLD]);
    free(state.places[NEW]);
    free(state.outcomes);
    pc_set_free(&state.intermittent[OLD]);
    pc_set_free(&state.intermittent[NEW]);
    pc_set_free(&state.sampled);
    pc_dictionary_free(&state.parts);
    for (pc_change change = 0; change <= PC_CHANGE_NO_LONGER_KNOWN; change++) {
        pc_rows rows = state.failures[change];
        if (rows.count > 0) {
            qsort(rows.items, rows.count, sizeof(const pc_row *), by_address);
        }
        pc_group_by_fault(&self->groups, &self->new, rows, change);
        free(rows.items);
    }
    pc_rank_groups(&self->groups);
    size_t failing = 0;
    while (failing < self->groups.count && self->groups.items[failing].kind <= PC_CHANGE_NO_LONGER_KNOWN) {
        failing++;
    }
    pc_ask_peers(self->groups.items, failing, &self->new);
}

bool pc_comparison_read(pc_comparison *self, const char *old, const char *new, pc_error *error) {
    *self = (pc_comparison){0};
    return pc_table_read(&self->old, old, &self->names, error) &&
           pc_table_read(&self->new, new, &self->names, error);
}

void pc_comparison_free(pc_comparison *self) {
    json_decref(self->losses);
    pc_groups_free(&self->groups);
    pc_table_free(&self->old);
    pc_table_free(&self->new);
    pc_names_free(&self->names);
}

pc_table *pc_table_for(pc_comparison *self, pc_change change) {
    return change == PC_CHANGE_LOST || change == PC_CHANGE_FIXED ? &self->old : &self->new;
}

size_t pc_count_changes(const pc_comparison *self, pc_change first, pc_change last) {
    size_t count = 0;
    for (pc_change change = first; change <= last; change++) {
        count += self->counts[change];
    }
    return count;
}
