#include "triage/known/trial.h"

#include "base/text.h"
#include "result/fault_record.h"
#include "run/record/devices.h"
#include "triage/known/settings.h"

#include <stdlib.h>

typedef struct trial {
    const pc_known *known;
    pc_settings settings;
    bool every_device;
    pc_set entries; /* see pc_known_reconcile */
    pc_trial_visitor visit;
    void *context;
    pc_fault_record record;
} trial;

/* Whether known issues have had a say in its status. */
static bool was_judged(const pc_result *result) {
    return result->status == PC_KNOWN || result->status == PC_FIXED || pc_issue_in(result) != NULL;
}

/* Puts the result back as its worker gave it. Returns NULL, or why the record is not enough to judge it. */
static const char *restore(trial *self, const pc_setting *setting, pc_result *result) {
    pc_fault_record *record = &self->record;
    const bool covered = pc_is_fault(result->status) && pc_known_covers(self->known, setting, result->subject,
                                                                        result->backend, result->case_name);
    if (!pc_read_fault_record(result, record)) {
        *record = (pc_fault_record){0};
        return covered || was_judged(result) ? "its faults were not stored" : NULL;
    }
    result->status = record->status;
    result->check = record->check;
    result->detail = record->detail.text;
    result->other_checks = 0;
    result->intermittent = false;
    return !covered           ? NULL
           : record->partial  ? "a run looks further into this failure once an entry covers its case"
           : record->redacted ? "private text was left out of its detail"
                              : NULL;
}

static void judge(const pc_result *stored, void *context) {
    trial *self = context;
    pc_setting setting;
    if (!pc_find_setting(&self->settings, stored, &setting)) {
        self->visit(stored, NULL, "run.json lacks its subject or its device", self->context);
        return;
    }
    pc_result result = *stored;
    const char *doubt = restore(self, &setting, &result);
    if (doubt != NULL) {
        self->visit(stored, NULL, doubt, self->context);
        return;
    }
    char *detail = pc_known_apply(self->known, &setting, &result, &self->record.wrong, &self->record.others);
    result.detail = detail != NULL ? detail : result.detail;
    const uint64_t place =
        pc_sharing_key(pc_find_device(&self->settings.devices, result.device), self->every_device);
    char *reconciled = pc_known_reconcile(&self->entries, pc_hash_text(result.subject, place), &result);
    self->visit(stored, &result, NULL, self->context);
    free(reconciled);
    free(detail);
}

bool pc_try_known(const pc_table *table, const pc_known *known, pc_trial_visitor visit, void *context,
                  pc_error *error) {
    trial self = {.known = known,
                  .settings = pc_settings_from(table->run),
                  .every_device = json_is_true(json_object_get(table->run, "every_device")),
                  .visit = visit,
                  .context = context};
    pc_reader reader;
    const bool ok = pc_reader_open(&reader, table->folder, error) &&
                    pc_reader_visit(&reader, !pc_is_finished(table, NULL), judge, &self, error);
    pc_reader_close(&reader);
    pc_set_free(&self.entries);
    pc_settings_free(&self.settings);
    return ok;
}
