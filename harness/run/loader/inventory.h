/* What a backend has to offer: its devices, modules and subjects. A worker is sent to look. */
#ifndef PC_RUN_LOADER_INVENTORY_H
#define PC_RUN_LOADER_INVENTORY_H

#include "base/error.h"
#include "result/result.h"

#include <jansson.h>

/* The best first. Ends with NULL. */
extern const char *const pc_backends[];

/* Those that a whole build has for a backend. Ends with NULL. */
const char *const *pc_built_in_families(const char *backend);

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

    /* Arrays of objects, or NULL. `modules` starts with the backend's own. `subjects` is sorted by name, and
     * has one entry for each wave size that a subject was built for. */
    json_t *devices;   /* as in run.json */
    json_t *modules;   /* as in run.json */
    json_t *libraries; /* as in libraries.h; runs add the late ones */
    json_t *subjects;  /* name, ops, library, version, and the index of its module */
} pc_inventory;

/* With a NULL backend, takes the best that has a device, or that has a GPU which should have been one. */
void pc_take_inventory(const char *backend, const pc_module_folders *folders, pc_inventory *inventory);
void pc_inventory_free(pc_inventory *inventory);

#endif
