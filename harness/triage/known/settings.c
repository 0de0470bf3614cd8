#include "triage/known/settings.h"

#include <string.h>

pc_settings pc_settings_from(const json_t *run) {
    return (pc_settings){pc_subjects_from_json(json_object_get(run, "subjects")),
                         pc_modules_from_json(json_object_get(run, "modules")),
                         pc_devices_from_json(json_object_get(run, "devices"))};
}

void pc_settings_free(pc_settings *self) {
    pc_subjects_free(&self->subjects);
    pc_modules_free(&self->modules);
    pc_devices_free(&self->devices);
}

bool pc_find_setting(const pc_settings *self, const pc_result *result, pc_setting *setting) {
    const pc_device_record *device = pc_find_device(&self->devices, result->device);
    for (size_t i = 0; device != NULL && i < self->subjects.count; i++) {
        const pc_subject_record *subject = &self->subjects.items[i];
        if (strcmp(subject->name, result->subject) == 0) {
            *setting = (pc_setting){subject->version, device->architecture, device->driver,
                                    pc_find_module(&self->modules, subject->module)->compiler};
            return true;
        }
    }
    return false;
}
