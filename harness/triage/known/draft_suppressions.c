#include "base/json.h"
#include "base/memory.h"
#include "result/fault_record.h"
#include "result/symptoms.h"
#include "triage/known/draft.h"
#include "triage/known/patterns.h"
#include "triage/known/settings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_finding(const char *check, const pc_wrong_items *wrong) {
    return pc_checks[pc_check_named(check)].suppressible && wrong->array[0] == '\0';
}

/* Whether the kernel went on past its findings to a right output. */
static bool has_only_findings(const pc_fault_record *record) {
    bool only = record->status == PC_FAILED && !record->partial && record->others.unlisted_checks == 0 &&
                is_finding(record->check, &record->wrong) &&
                strstr(record->detail.text, "\nits value matters") == NULL;
    for (uint32_t i = 0; i < record->others.count; i++) {
        only &= is_finding(record->others.items[i].check, &record->others.items[i].wrong);
    }
    return only;
}

/* To silence either line of a race is enough. The last that its text names is that of the later access. */
static void count_finding(json_t *entries, const char *check, const char *text, const char *version,
                          bool harmless) {
    pc_symptom symptom = {0};
    pc_next_symptom(&(pc_result){.check = check, .detail = text}, &symptom);
    if (symptom.place_count == 0 || !pc_checks[pc_check_named(check)].suppressible) {
        return;
    }
    const pc_place *place =
        &symptom.places[pc_check_named(check) == PC_CHECK_RACE ? symptom.place_count - 1 : 0];
    char *file = pc_format("%.*s", place->file_length, place->text);
    char *key = pc_format("%s %" PRIu32 " %s\n%s", check, place->line, file, version);
    if (strpbrk(file, "*\\") == NULL && place->line > 0) {
        if (json_object_get(entries, key) == NULL) {
            json_object_set_new(entries, key,
                                json_pack("{s:s, s:s, s:o, s:o}", "check", check, "file", file, "line",
                                          json_sprintf("%" PRIu32, place->line), "versions",
                                          pc_pattern_for_name(version)));
        }
        pc_json_add(json_object_get(entries, key), harmless ? "right" : "other", 1);
    }
    free(key);
    free(file);
}

static void count_findings(json_t *entries, const pc_settings *settings, const pc_result *result) {
    pc_fault_record record;
    pc_setting setting;
    if (strcmp(result->backend, "sim") != 0 || !pc_read_fault_record(result, &record) ||
        !pc_find_setting(settings, result, &setting)) {
        return;
    }
    const bool harmless = has_only_findings(&record);
    count_finding(entries, record.check, record.detail.text, setting.version, harmless);
    for (uint32_t i = 0; i < record.others.count; i++) {
        count_finding(entries, record.others.items[i].check, record.others.items[i].text, setting.version,
                      harmless);
    }
}

json_t *pc_draft_suppressions(pc_table *table) {
    pc_settings settings = pc_settings_from(table->run);
    json_t *entries = json_object();
    for (const pc_row *row = table->rows; row < table->rows + table->count; row++) {
        if (pc_is_failure(row->status)) {
            const pc_result result = pc_result_of(table, row);
            count_findings(entries, &settings, &result);
        }
    }
    json_t *list = json_array();
    for (void *at = json_object_iter(entries); at != NULL; at = json_object_iter_next(entries, at)) {
        json_t *entry = json_object_iter_value(at);
        const uint64_t right = pc_json_count(entry, "right");
        const uint64_t all = right + pc_json_count(entry, "other");
        json_object_del(entry, "right");
        json_object_del(entry, "other");
        if (right > 0) {
            json_object_set_new(entry, "reason",
                                json_sprintf(PC_UNEXPLAINED " The output was seen to be right after %" PRIu64
                                                            " of its %" PRIu64 " findings.",
                                             right, all));
            json_array_append(list, entry);
        }
    }
    json_decref(entries);
    pc_settings_free(&settings);
    return list;
}
