/* The inventory lists what a backend has to offer: its devices, modules and subjects. A worker process
 * gathers it, since loading a module or starting a driver may crash or hang. */
#ifndef PC_RUN_LOADER_INVENTORY_H
#define PC_RUN_LOADER_INVENTORY_H

#include "base/error.h"
#include "result/records.h"

#include <jansson.h>

/* Subjects come from the given folders, or from the built-in one if none is given. The backend comes from the
 * first of all these that has it. */
typedef struct pc_module_folders {
    const char *built_in;
    const char *const *given;
    size_t given_count;
} pc_module_folders;

typedef struct pc_inventory {
    const char *backend;
    pc_exit usable; /* PC_EXIT_PASSED if subjects can run; otherwise `problem` says why not */
    pc_error problem;
    const char *bare_folder; /* a given one that has no module for this backend, or NULL */
    bool listed;             /* every module loaded, so the subjects are known, with or without a device */

    pc_devices devices;
    pc_modules modules;
    pc_subjects
        subjects;      /* sorted by name, with one record for each wave size that a subject was built for */
    json_t *libraries; /* as in libraries.h; runs add the late ones */
} pc_inventory;

/* With a NULL backend, takes the best that has a device, or that has a GPU which should have been one. */
void pc_take_inventory(const char *backend, const pc_module_folders *folders, pc_inventory *inventory);
void pc_inventory_free(pc_inventory *inventory);

/* Whether the module was built for the device's wave size. */
bool pc_fits_device(const pc_module_record *module, const pc_device_record *device);

/* Whether any of the subjects is in the module. */
bool pc_holds_any(const pc_module_record *module, const pc_subjects *subjects);

#endif
