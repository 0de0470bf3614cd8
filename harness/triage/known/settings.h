/* The versions, drivers and compilers behind the results of a stored run. */
#ifndef PC_TRIAGE_KNOWN_SETTINGS_H
#define PC_TRIAGE_KNOWN_SETTINGS_H

#include "result/known.h"
#include "result/records.h"

typedef struct pc_settings {
    pc_subjects subjects;
    pc_modules modules;
    pc_devices devices;
} pc_settings;

pc_settings pc_settings_from(const json_t *run);
void pc_settings_free(pc_settings *self);

/* False if run.json lacks the result's subject or device. The texts last as long as the settings. */
bool pc_find_setting(const pc_settings *self, const pc_result *result, pc_setting *setting);

#endif
