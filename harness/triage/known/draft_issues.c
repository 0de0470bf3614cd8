/* A symptom here is one way in which a subject fails on one kind of device: a check, an array, and a text but
 * for its numbers. Each gets an entry for just the cases that have it, so that none excuses the others'
 * cases. Entries that differ only in their text or their architecture are then joined. */
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "ops/common/data.h"
#include "ops/op.h"
#include "result/fault_record.h"
#include "triage/known/draft.h"
#include "triage/known/patterns.h"
#include "triage/known/settings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The widest that the wrong items of an array have been. */
typedef struct extent {
    uint64_t count;
    int64_t from_start[2], from_end[2]; /* the first index and the last */
    pc_damage damage;
    json_t *values[2]; /* the patterns of those expected, and of those got, as keys */
    bool any_values;
} extent;

typedef struct symptom {
    size_t fault; /* the number of its group */
    pc_setting setting;
    pc_check check;
    char array[16];
    char *text; /* its first */
    uint64_t varying;
    bool redacted;
    pc_rows rows;
    extent wrong;
} symptom;

typedef struct drafter {
    pc_table *table;
    pc_settings settings;
    pc_set taken; /* the rows' offsets, each plus 1 */
    pc_dictionary keys;
    symptom *symptoms; /* by their keys' numbers */
    size_t symptom_count;
    pc_drafted drafted;
} drafter;

static void widen_range(int64_t range[2], int64_t first, int64_t last, bool fresh) {
    range[0] = fresh || first < range[0] ? first : range[0];
    range[1] = fresh || last > range[1] ? last : range[1];
}

static void widen(extent *self, const pc_wrong_items *wrong) {
    const bool fresh = self->values[0] == NULL;
    if (fresh) {
        *self = (extent){.values = {json_object(), json_object()}};
    }
    self->count = wrong->count > self->count ? wrong->count : self->count;
    widen_range(self->from_start, (int64_t)wrong->first, (int64_t)wrong->last, fresh);
    widen_range(self->from_end, (int64_t)(wrong->first - wrong->length),
                (int64_t)(wrong->last - wrong->length), fresh);
    self->damage = wrong->damage > self->damage ? wrong->damage : self->damage;
    self->any_values |= wrong->more_pairs;
    for (const pc_item_pair *pair = wrong->pairs; pair < wrong->pairs + wrong->pair_count; pair++) {
        json_object_set(self->values[0], pc_print_item(wrong->type, pair->expected).text, json_null());
        json_object_set(self->values[1], pc_print_item(wrong->type, pair->got).text, json_null());
    }
}

/* `model` has all but the fault's own check, array and text. */
static void add_symptom(drafter *self, symptom model, const pc_row *row, const char *check, const char *text,
                        const pc_wrong_items *wrong) {
    char *shape = pc_pattern_for_fault(text, UINT64_MAX, model.redacted);
    char *key = pc_format("%zu %" PRIu32 " %s\n%s\n%s %s %s", model.fault, row->subject,
                          model.setting.architecture, model.setting.driver, check, wrong->array, shape);
    const uint32_t number = pc_number_of_text(&self->keys, key);
    free(key);
    free(shape);
    if (number == self->symptom_count) {
        model.check = pc_check_named(check);
        model.text = pc_format("%s", text);
        memcpy(model.array, wrong->array, sizeof model.array);
        *PC_PUSH(self->symptoms, self->symptom_count) = model;
    }
    symptom *found = &self->symptoms[number];
    found->varying |= pc_differing_numbers(found->text, text);
    pc_add_row(&found->rows, row);
    if (found->check == PC_CHECK_REFERENCE && wrong->array[0] != '\0') {
        widen(&found->wrong, wrong);
    }
}

/* A result that is in two groups goes with the first. */
static void take_row(drafter *self, const pc_row *row) {
    if (!pc_set_add(&self->taken, row->offset + 1)) {
        return;
    }
    const pc_result result = pc_result_of(self->table, row);
    symptom model = {.fault = self->drafted.faults};
    pc_fault_record record;
    pc_case parsed;
    if (strncmp(result.subject, "own/", 4) == 0) {
        self->drafted.omitted[PC_OMITTED_OWN]++;
        return;
    }
    if (!pc_read_fault_record(&result, &record) || pc_check_named(record.check) == PC_CHECK_NONE ||
        !pc_find_setting(&self->settings, &result, &model.setting) ||
        !pc_case_parse_in(pc_grammars, result.case_name, NULL, &parsed, NULL)) {
        self->drafted.omitted[PC_OMITTED_UNSTORED]++;
        return;
    }
    self->drafted.partial += record.partial;
    model.redacted = record.redacted;
    add_symptom(self, model, row, record.check, record.detail.text, &record.wrong);
    for (const pc_fault *fault = record.others.items; fault < record.others.items + record.others.count;
         fault++) {
        add_symptom(self, model, row, fault->check, fault->text, &fault->wrong);
    }
    for (uint32_t checks = record.others.unlisted_checks; checks != 0; checks &= checks - 1) {
        add_symptom(self, model, row, pc_checks[pc_first_check(checks)].name, pc_unlisted_text,
                    &(pc_wrong_items){0});
    }
}

static void take_group(drafter *self, const pc_group *group) {
    if (group->incident) {
        self->drafted.omitted[PC_OMITTED_INCIDENT] += group->rows.count;
        return;
    }
    const size_t before = self->symptom_count;
    for (size_t part = 0; part <= group->joined_count; part++) {
        const pc_rows *rows = part == 0 ? &group->rows : &group->joined[part - 1].rows;
        for (size_t i = 0; i < rows->count; i++) {
            take_row(self, rows->items[i]);
        }
    }
    self->drafted.faults += self->symptom_count > before;
}

static json_t *describe_range(const int64_t range[2]) {
    return range[0] == range[1] ? json_sprintf("%" PRId64, range[0])
                                : json_sprintf("%" PRId64 "..%" PRId64, range[0], range[1]);
}

static json_t *describe_values(const extent *wrong, size_t side) {
    if (wrong->any_values || json_object_size(wrong->values[side]) == 0) {
        return NULL;
    }
    json_t *list = json_array();
    for (void *at = json_object_iter(wrong->values[side]); at != NULL;
         at = json_object_iter_next(wrong->values[side], at)) {
        json_array_append_new(list, pc_pattern_for_text(json_object_iter_key(at)));
    }
    return list;
}

static json_t *describe_wrong(const symptom *self) {
    static const char *const only[] = {
        [PC_TIES_REORDERED] = "ties", [PC_REORDERED] = "order", [PC_CHANGED] = NULL};
    const extent *wrong = &self->wrong;
    if (wrong->values[0] == NULL) {
        return NULL;
    }
    const bool near_end = wrong->from_end[1] < 0 && wrong->from_end[1] - wrong->from_end[0] <
                                                        wrong->from_start[1] - wrong->from_start[0];
    return json_pack("{s:s, s:o, s:o, s:o*, s:o*, s:s*}", "array", self->array, "at-most",
                     json_sprintf("%" PRIu64, wrong->count > 0 ? wrong->count : 1), "at",
                     describe_range(near_end ? wrong->from_end : wrong->from_start), "expected",
                     describe_values(wrong, 0), "got", describe_values(wrong, 1), "only",
                     only[wrong->damage]);
}

/* The subject's results on the devices that the entry is for. */
static pc_rows rows_in_setting(const drafter *self, const symptom *found) {
    const pc_rows *all = &self->table->by_subject[found->rows.items[0]->subject];
    pc_rows rows = {0};
    for (size_t i = 0; i < all->count; i++) {
        const pc_device_record *device = &self->table->devices[all->items[i]->device].record;
        if (strcmp(device->architecture, found->setting.architecture) == 0 &&
            strcmp(device->driver, found->setting.driver) == 0) {
            pc_add_row(&rows, all->items[i]);
        }
    }
    return rows;
}

/* The smallest that failed each time, since an example that passes fails the run. If there is none, the entry
 * is intermittent. */
static const pc_row *choose_example(const pc_table *table, pc_rows failed, pc_rows tried,
                                    bool *intermittent) {
    pc_set unsteady = {0};
    for (size_t i = 0; i < tried.count; i++) {
        if (pc_row_passed(tried.items[i]) || tried.items[i]->status == PC_FLAKY) {
            pc_set_add(&unsteady, (uint64_t)tried.items[i]->case_number + 1);
        }
    }
    const pc_row *best = NULL;
    for (size_t i = 0; i < failed.count; i++) {
        const pc_row *row = failed.items[i];
        const bool wavers = pc_set_has(&unsteady, (uint64_t)row->case_number + 1);
        if (best == NULL || (*intermittent && !wavers) ||
            (*intermittent == wavers && pc_traits_of(table, row)->n < pc_traits_of(table, best)->n)) {
            best = row;
            *intermittent = wavers;
        }
    }
    pc_set_free(&unsteady);
    return best;
}

static int compare_names(const void *left, const void *right) {
    return strverscmp(json_string_value(*(json_t *const *)left), json_string_value(*(json_t *const *)right));
}

static json_t *name_cases(const pc_table *table, pc_rows rows) {
    json_t *names = json_array();
    pc_set seen = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const uint32_t number = rows.items[i]->case_number;
        if (pc_set_add(&seen, (uint64_t)number + 1)) {
            json_array_append_new(names, json_string(pc_text_of(&table->names->cases, number)));
        }
    }
    json_t *sorted = pc_json_sorted(names, compare_names);
    json_decref(names);
    pc_set_free(&seen);
    return sorted;
}

static json_t *describe_symptom(const drafter *self, const symptom *found, json_t *cause) {
    const pc_table *table = self->table;
    const pc_rows tried = rows_in_setting(self, found);
    bool intermittent = false;
    const pc_row *example = choose_example(table, found->rows, tried, &intermittent);
    char *detail = pc_pattern_for_fault(found->text, found->varying, found->redacted);
    const pc_setting *setting = &found->setting;
    json_t *entry =
        json_pack("{s:o, s:O, s:o, s:o, s:o, s:[o], s:o, s:o, s:s, s:[s], s:o*, s:s, s:s*, s:o}", "fault",
                  json_sprintf("fault-%zu", found->fault + 1), "cause", cause, "subject",
                  pc_pattern_for_name(pc_text_of(&table->names->subjects, example->subject)), "versions",
                  pc_pattern_for_name(setting->version), "backend",
                  pc_pattern_for_name(table->devices[example->device].backend), "architecture",
                  pc_pattern_for_name(setting->architecture), "driver", pc_pattern_for_text(setting->driver),
                  "compiler", pc_pattern_for_text(setting->compiler), "check", pc_checks[found->check].name,
                  "detail", detail, "wrong", describe_wrong(found), "example",
                  pc_text_of(&table->names->cases, example->case_number), "intermittent",
                  intermittent ? "true" : NULL, "cases", name_cases(table, found->rows));
    free(detail);
    free(tried.items);
    return entry;
}

/* Makes one of those entries that are alike but for this list. Takes `entries` over. */
static json_t *join_entries(json_t *entries, const char *key) {
    json_t *joined = json_array();
    pc_dictionary rests = {0};
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        json_t *rest = json_copy(entry);
        json_object_del(rest, key);
        char *text = json_dumps(rest, JSON_COMPACT);
        json_t *alike = json_array_get(joined, pc_number_of_text(&rests, text));
        if (alike != NULL) {
            json_array_extend(json_object_get(alike, key), json_object_get(entry, key));
        } else {
            json_array_append(joined, entry);
        }
        free(text);
        json_decref(rest);
    }
    pc_dictionary_free(&rests);
    json_decref(entries);
    return joined;
}

pc_drafted pc_draft_issues(pc_findings *findings) {
    drafter self = {.table = &findings->table, .settings = pc_settings_from(findings->table.run)};
    size_t count = 0;
    const pc_group *groups = pc_groups_of_kind(&findings->groups, PC_FOUND_FAILURE, &count);
    for (size_t i = 0; i < count; i++) {
        take_group(&self, &groups[i]);
    }
    /* The entries of one fault share their cause, so that the user writes it once. */
    json_t *causes = json_array();
    json_t *entries = json_array();
    for (symptom *found = self.symptoms; found < self.symptoms + self.symptom_count; found++) {
        if (found->fault == json_array_size(causes)) {
            json_array_append_new(causes, json_string(PC_UNEXPLAINED));
        }
        json_array_append_new(entries, describe_symptom(&self, found, json_array_get(causes, found->fault)));
        json_decref(found->wrong.values[0]);
        json_decref(found->wrong.values[1]);
        free(found->rows.items);
        free(found->text);
    }
    self.drafted.issues = join_entries(join_entries(entries, "detail"), "architecture");
    json_decref(causes);
    free(self.symptoms);
    pc_dictionary_free(&self.keys);
    pc_set_free(&self.taken);
    pc_settings_free(&self.settings);
    return self.drafted;
}
