#include "triage/qualification/groups.h"

#include "base/json.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OF_A_KIND = 200,
    MOST_NAMED = 64,
    LINE_BYTES = 400
};

const char *const pc_group_kind_names[PC_FOUND_NOTHING] = {"failure", "known", "fixed", "note", "skip"};

/* The last line of a flaky result says how it passed, and so how far its subject is to blame. */
static json_t *summarise(const pc_result *example, uint32_t symptom) {
    const char *issue = pc_issue_in(example);
    const char *text = issue != NULL ? issue : pc_symptom_at(example, symptom).text;
    const size_t length = strcspn(text, "\n");
    const char *last = example->status == PC_FLAKY ? strrchr(text, '\n') : NULL;
    char *line = pc_format("%.*s%s%.*s", length < LINE_BYTES ? (int)length : LINE_BYTES, text,
                           last != NULL ? "; " : "", LINE_BYTES, last != NULL ? last + 1 : "");
    json_t *string = pc_json_printable(line);
    free(line);
    return string;
}

static json_t *describe_group(pc_table *table, const pc_group *group, const char *subject) {
    const pc_result example = pc_result_of(table, group->example);
    return json_pack("{s:s, s:o, s:o, s:o, s:s, s:o, s:i, s:[]}", "kind", pc_group_kind_names[group->kind],
                     "subject", pc_json_printable(subject), "check",
                     pc_json_printable(pc_symptom_at(&example, group->symptom).check), "case",
                     pc_json_printable(example.case_name), "status", pc_status_names[example.status],
                     "detail", summarise(&example, group->symptom), "count", 0, "parts");
}

/* Adds a text to one of the entry's lists, unless that has it. */
static void add_name(json_t *entry, const char *list, const char *text) {
    json_object_update_missing_new(entry, json_pack("{s:[]}", list));
    json_t *names = json_object_get(entry, list);
    json_t *name = pc_json_printable(text);
    bool wanted = json_array_size(names) < MOST_NAMED;
    for (size_t i = 0; i < json_array_size(names); i++) {
        wanted &= !json_equal(json_array_get(names, i), name);
    }
    if (wanted) {
        json_array_append(names, name);
    }
    json_decref(name);
}

static void add_results(json_t *entry, const pc_names *names, const pc_group *group) {
    pc_json_add(entry, "count", group->rows.count);
    for (const pc_group *other = group->joined; other < group->joined + group->joined_count; other++) {
        pc_json_add(entry, "count", other->rows.count);
        add_name(entry, "other_subjects", pc_text_of(&names->subjects, other->example->subject));
    }
    for (size_t i = 0; group->incident && i < group->rows.count; i++) {
        const pc_row *row = group->rows.items[i];
        char *suspect = pc_format("%s on %s", pc_text_of(&names->subjects, row->subject),
                                  pc_text_of(&names->cases, row->case_number));
        add_name(entry, "suspects", suspect);
        free(suspect);
    }
}

void pc_join_groups(json_t *joined, pc_findings *findings, const char *part) {
    const pc_groups *groups = &findings->groups;
    const pc_names *names = &findings->names;
    for (const pc_group *group = groups->items; group < groups->items + groups->count; group++) {
        const pc_row *row = group->example;
        const char *subject =
            group->kind == PC_FOUND_SKIP || group->incident ? "" : pc_text_of(&names->subjects, row->subject);
        char *key = pc_format("%s\n%s\n%s\n%s\n%" PRIx64, pc_group_kind_names[group->kind], subject,
                              group->kind == PC_FOUND_FAILURE ? "" : pc_text_of(&names->words, row->check),
                              pc_text_of(&names->words, row->reason), group->name);
        json_t *entry = json_object_get(joined, key);
        if (entry == NULL) {
            entry = describe_group(&findings->table, group, subject);
            json_object_set_new_nocheck(joined, key, entry);
        }
        add_results(entry, names, group);
        add_name(entry, "parts", part);
        free(key);
    }
}

static int compare_sizes(const void *left, const void *right) {
    const uint64_t a = pc_json_count(*(json_t *const *)left, "count");
    const uint64_t b = pc_json_count(*(json_t *const *)right, "count");
    return (a < b) - (a > b);
}

json_t *pc_list_joined_groups(json_t *joined, uint64_t *omitted) {
    json_t *all = json_array();
    for (void *at = json_object_iter(joined); at != NULL; at = json_object_iter_next(joined, at)) {
        json_array_append(all, json_object_iter_value(at));
    }
    json_t *ranked = pc_json_sorted(all, compare_sizes);
    json_t *listed = json_array();
    for (uint32_t kind = 0; kind < PC_FOUND_NOTHING; kind++) {
        const size_t most = json_array_size(listed) + MOST_OF_A_KIND;
        for (size_t i = 0; i < json_array_size(ranked) && json_array_size(listed) < most; i++) {
            if (strcmp(pc_json_text(json_array_get(ranked, i), "kind"), pc_group_kind_names[kind]) == 0) {
                json_array_append(listed, json_array_get(ranked, i));
            }
        }
    }
    *omitted = json_array_size(all) - json_array_size(listed);
    json_decref(ranked);
    json_decref(all);
    return listed;
}
