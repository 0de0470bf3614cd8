#include "triage/analysis/table.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "result/known.h"
#include "result/line.h"
#include "triage/analysis/clues.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *pc_issue_in(const pc_result *result) {
    return result->status == PC_KNOWN || result->status == PC_NOTE ? strstr(result->detail, pc_issue_prefix)
                                                                   : NULL;
}

void pc_reason_of(const pc_result *result, char *reason) {
    const char *issue = pc_issue_in(result);
    const char *text = issue != NULL ? issue : result->status == PC_SKIP ? result->detail : "";
    size_t length = 0;
    for (const char *at = text; *at != '\0' && length + 1 < PC_REASON_BYTES; at++) {
        /* The 32 of "u32" is part of a word. */
        const bool in_word = length > 0 && isalnum((unsigned char)reason[length - 1]);
        if (issue != NULL || !isdigit((unsigned char)*at) || in_word) {
            reason[length++] = *at;
        }
    }
    reason[length] = '\0';
}

static uint32_t device_of(pc_table *self, pc_dictionary *seen, const pc_result *result) {
    pc_dictionary *words = &self->names->words;
    const uint32_t key[] = {pc_number_of_text(words, result->backend), result->device};
    const uint32_t number = pc_number_of(seen, key, sizeof key);
    if (number == self->device_count) {
        const pc_device_record *found = pc_find_device(&self->recorded_devices, result->device);
        const pc_device_record record = found != NULL ? *found : pc_device_from_json(NULL);
        const uint32_t model = pc_number_of_text(words, record.model);
        *PC_PUSH(self->devices, self->device_count) =
            (pc_table_device){pc_text_of(words, key[0]), result->device, model, record};
    }
    return number;
}

static uint32_t case_of(pc_names *names, const char *name) {
    uint32_t count = names->cases.count;
    const uint32_t number = pc_number_of_text(&names->cases, name);
    if (number == count) {
        pc_read_traits(&names->vocabulary, name, PC_PUSH(names->traits, count));
    }
    return number;
}

typedef struct reading {
    pc_table *table;
    pc_dictionary devices;
    bool strict;
} reading;

static void take_row(const pc_result *result, void *context) {
    reading *state = context;
    pc_table *self = state->table;
    char reason[PC_REASON_BYTES];
    pc_reason_of(result, reason);
    const uint64_t incident = pc_incident_of(result);
    self->totals[result->status]++;
    *PC_PUSH(self->rows, self->count) = (pc_row){
        .offset = self->reader.offset,
        .digest = result->digest,
        .file_digest = result->file_digest,
        .symptoms = incident == 0 && pc_is_fault(result->status) ? pc_hash_symptoms(result) : incident,
        .case_number = case_of(self->names, result->case_name),
        .subject = pc_number_of_text(&self->names->subjects, result->subject),
        .device = device_of(self, &state->devices, result),
        .check = pc_number_of_text(&self->names->words, result->check),
        .failed_checks = pc_failed_checks(result),
        .reason = pc_number_of_text(&self->names->words, reason),
        .status = (uint8_t)result->status,
        .has_digest = result->has_digest,
        .has_map = result->map != NULL,
        .intermittent = result->intermittent && result->status == PC_KNOWN,
        .incident = incident != 0,
        .fails_run = pc_fails_run(result, state->strict),
    };
}

static int by_case(const void *left, const void *right) {
    const pc_row *a = left;
    const pc_row *b = right;
    return a->case_number != b->case_number ? (a->case_number < b->case_number ? -1 : 1)
           : a->subject != b->subject       ? (a->subject < b->subject ? -1 : 1)
                                            : (a->device > b->device) - (a->device < b->device);
}

static void arrange(pc_table *self) {
    if (self->count > 0) {
        qsort(self->rows, self->count, sizeof *self->rows, by_case);
    }
    /* A subject that the run never reached has a place too. */
    const json_t *subjects = json_object_get(self->run, "subjects");
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        char *name =
            pc_format("%.*s", PC_MOST_TEXT_BYTES, pc_subject_from_json(json_array_get(subjects, i)).name);
        pc_make_printable(name);
        pc_number_of_text(&self->names->subjects, name);
        free(name);
    }
    self->subject_count = self->names->subjects.count;
    self->by_subject = pc_allocate(self->subject_count, sizeof *self->by_subject);
    for (size_t i = 0; i < self->count; i++) {
        pc_add_row(&self->by_subject[self->rows[i].subject], &self->rows[i]);
    }
}

bool pc_table_read(pc_table *table, const char *folder, pc_names *names, pc_error *error) {
    *table = (pc_table){.folder = folder, .run = pc_read_run(folder, error), .names = names};
    if (table->run == NULL) {
        return false;
    }
    table->recorded_devices = pc_devices_from_json(json_object_get(table->run, "devices"));
    reading state = {table, .strict = json_is_true(json_object_get(table->run, "strict"))};
    const bool ok = pc_reader_open(&table->reader, folder, error) &&
                    pc_reader_visit(&table->reader, !pc_is_finished(table, NULL), take_row, &state, error);
    pc_dictionary_free(&state.devices);
    if (ok) {
        pc_set_error(error, "%s", "");
        arrange(table);
    }
    return ok;
}

void pc_table_free(pc_table *table) {
    for (size_t subject = 0; subject < table->subject_count; subject++) {
        free(table->by_subject[subject].items);
    }
    pc_reader_close(&table->reader);
    pc_devices_free(&table->recorded_devices);
    json_decref(table->run);
    free(table->rows);
    free(table->devices);
    free(table->by_subject);
}

void pc_names_free(pc_names *names) {
    pc_dictionary_free(&names->subjects);
    pc_dictionary_free(&names->cases);
    pc_dictionary_free(&names->words);
    pc_vocabulary_free(&names->vocabulary);
    free(names->traits);
}

void pc_add_row(pc_rows *rows, const pc_row *row) {
    rows->items = pc_grow(rows->items, rows->count, sizeof(const pc_row *));
    rows->items[rows->count++] = row;
}

pc_result pc_result_of(pc_table *table, const pc_row *row) {
    pc_result result;
    if (!pc_reader_revisit(&table->reader, row->offset, &result)) {
        result = (pc_result){.detail = "(results.jsonl changed while it was read)"};
    }
    result.subject = pc_text_of(&table->names->subjects, row->subject);
    result.case_name = pc_text_of(&table->names->cases, row->case_number);
    result.backend = table->devices[row->device].backend;
    result.device = table->devices[row->device].index;
    result.status = row->status;
    result.check = pc_text_of(&table->names->words, row->check);
    return result;
}

static int by_name(const void *left, const void *right, void *subjects) {
    return strverscmp(pc_text_of(subjects, *(const uint32_t *)left),
                      pc_text_of(subjects, *(const uint32_t *)right));
}

uint32_t *pc_subjects_by_name(const pc_table *table) {
    uint32_t *subjects = pc_allocate(table->subject_count, sizeof *subjects);
    for (uint32_t subject = 0; subject < table->subject_count; subject++) {
        subjects[subject] = subject;
    }
    qsort_r(subjects, table->subject_count, sizeof *subjects, by_name, &table->names->subjects);
    return subjects;
}

bool pc_is_finished(const pc_table *table, pc_error *cause) {
    const char *problem = json_string_value(json_array_get(json_object_get(table->run, "problems"), 0));
    const bool ended = json_object_get(table->run, "exit_code") != NULL;
    if (!json_is_true(json_object_get(table->run, "finished"))) {
        return PC_FAIL(cause, "the run did not finish: %s",
                       problem != NULL ? problem
                       : ended         ? "it stopped at its first failure"
                                       : "it was killed, or is still going");
    }
    return true;
}

bool pc_is_whole(const pc_table *table, pc_error *cause) {
    return pc_reader_agrees(&table->reader, table->run, cause);
}
