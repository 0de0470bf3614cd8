#include "run/loader/inventory.h"

#include "base/json.h"
#include "base/memory.h"
#include "result/backends.h"
#include "run/loader/hardware.h"
#include "run/process/launcher.h"
#include "run/process/process.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

/* Adds the paths of the folder's modules to the setup; the caller frees them. Returns whether the folder has
 * any module for the backend. */
static bool add_folder(pc_setup *setup, const char *folder, bool with_subjects) {
    bool found = false;
    char *suffix = pc_format(".%s.so", setup->backend);
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const size_t stem = strlen(name) - strlen(suffix);
        if (name[0] != '.' && strlen(name) > strlen(suffix) && strcmp(name + stem, suffix) == 0) {
            const bool is_backend = stem == strlen("backend") && strncmp(name, "backend", stem) == 0;
            if (is_backend && setup->backend_module == NULL) {
                setup->backend_module = pc_format("%s/%s", folder, name);
            } else if (!is_backend && with_subjects) {
                *PC_PUSH(setup->modules.items, setup->modules.count) = pc_format("%s/%s", folder, name);
            }
            found = true;
        }
        free(entries[i]);
    }
    free(entries);
    free(suffix);
    return found;
}

/* Modules that link MPI lie apart, since they load only where it is installed. */
static bool add_folders(pc_setup *setup, const char *folder, bool with_subjects) {
    char *for_mpi = pc_format("%s/mpi", folder);
    bool found = add_folder(setup, folder, with_subjects);
    if (pc_find_launch().count > 0) {
        found |= add_folder(setup, for_mpi, with_subjects);
    }
    free(for_mpi);
    return found;
}

static json_t *ask_worker(const pc_setup *setup, pc_error *error) {
    pc_process process;
    if (!pc_process_start(&process, setup, error)) {
        return NULL;
    }
    const bool responded = pc_process_wait(&process, PC_START_SECONDS);
    json_t *answer = responded ? pc_receive_json(process.socket) : NULL;
    if (pc_process_end(&process, responded ? 10 : 0, error) != PC_RAN_SHORT) {
        pc_prefix_error(error, "%s while loading the modules and the driver",
                        responded ? "a crash" : "a hang");
        pc_append_limits(error);
    }
    pc_process_close(&process);
    return answer;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(pc_json_text(*(json_t *const *)left, "name"),
                  pc_json_text(*(json_t *const *)right, "name"));
}

/* Otherwise one of two builds would be tested, and the other taken for passed. */
static bool check_distinct(const pc_inventory *inventory, pc_error *error) {
    const pc_subjects *subjects = &inventory->subjects;
    for (size_t i = 0; i < subjects->count; i++) {
        const char *name = subjects->items[i].name;
        for (size_t j = i + 1; j < subjects->count && strcmp(subjects->items[j].name, name) == 0; j++) {
            const pc_module_record *first = pc_find_module(&inventory->modules, subjects->items[i].module);
            const pc_module_record *second = pc_find_module(&inventory->modules, subjects->items[j].module);
            if (first->wave_size == second->wave_size || first->wave_size == 0 || second->wave_size == 0) {
                return PC_FAIL(error, "the subject %s is in both %s and %s", name, first->path, second->path);
            }
        }
    }
    return true;
}

/* Reads what pc_describe_modules wrote. Returns whether there is a device and all modules are sound. */
static bool read_answer(const json_t *answer, pc_inventory *inventory) {
    json_t *subjects = pc_json_sorted(json_object_get(answer, "subjects"), compare_names);
    inventory->subjects = pc_subjects_from_json(subjects);
    json_decref(subjects);
    inventory->devices = pc_devices_from_json(json_object_get(answer, "devices"));
    inventory->modules = pc_modules_from_json(json_object_get(answer, "modules"));
    inventory->libraries = json_incref(json_object_get(answer, "libraries"));
    if (json_object_get(answer, "module_error") != NULL) {
        return PC_FAIL(&inventory->problem, "%s", pc_json_text(answer, "module_error"));
    }
    inventory->listed = check_distinct(inventory, &inventory->problem);
    if (!inventory->listed) {
        return false;
    }
    if (json_object_get(answer, "driver_error") != NULL) {
        pc_set_error(&inventory->problem, "the driver does not start: %s",
                     pc_json_text(answer, "driver_error"));
        pc_append_limits(&inventory->problem);
        return false;
    }
    if (inventory->devices.count == 0) {
        return PC_FAIL(&inventory->problem, "the driver finds no device");
    }
    return true;
}

static void explain_problem(pc_inventory *inventory, bool worker_failed) {
    const pc_error cause = inventory->problem;
    pc_error evidence = {"the driver finds it"};
    if (pc_capabilities_of(inventory->backend)->simulated) {
        inventory->usable = PC_EXIT_BROKEN;
    } else if (inventory->devices.count > 0 ||
               pc_has_gpu_for(inventory->backend, inventory->modules.count > 0, &evidence)) {
        inventory->usable = PC_EXIT_BROKEN;
        pc_set_error(
            &inventory->problem,
            "this machine has a GPU for %s (%s), but %s\nTo check on the CPU instead, add --backend sim",
            inventory->backend, evidence.text, cause.text);
    } else {
        inventory->usable = worker_failed ? PC_EXIT_BROKEN : PC_EXIT_NO_DEVICE;
        pc_prefix_error(&inventory->problem, "no device for the backend %s", inventory->backend);
    }
}

static void take_one(const char *backend, const pc_module_folders *folders, pc_inventory *inventory) {
    *inventory = (pc_inventory){.backend = backend};
    pc_setup setup = {.role = PC_ROLE_INVENTORY, .backend = backend};
    for (size_t i = 0; i < folders->given_count; i++) {
        if (!add_folders(&setup, folders->given[i], true)) {
            inventory->bare_folder = folders->given[i];
        }
    }
    add_folders(&setup, folders->built_in, folders->given_count == 0);
    if (setup.backend_module == NULL) {
        pc_set_error(&inventory->problem, "there is no backend.%s.so in %s", backend, folders->built_in);
        explain_problem(inventory, false);
    } else {
        json_t *answer = ask_worker(&setup, &inventory->problem);
        if (answer == NULL || !read_answer(answer, inventory)) {
            explain_problem(inventory, answer == NULL);
        }
        json_decref(answer);
    }
    for (size_t i = 0; i < setup.modules.count; i++) {
        free((char *)setup.modules.items[i]);
    }
    free((char *)setup.backend_module);
    pc_setup_free(&setup);
}

void pc_take_inventory(const char *backend, const pc_module_folders *folders, pc_inventory *inventory) {
    if (backend != NULL) {
        take_one(backend, folders, inventory);
        return;
    }
    /* The last backend never lacks a device. */
    take_one(pc_backend_table[0].name, folders, inventory);
    for (size_t next = 1; inventory->usable == PC_EXIT_NO_DEVICE; next++) {
        pc_inventory_free(inventory);
        take_one(pc_backend_table[next].name, folders, inventory);
    }
}

void pc_inventory_free(pc_inventory *inventory) {
    pc_devices_free(&inventory->devices);
    pc_modules_free(&inventory->modules);
    pc_subjects_free(&inventory->subjects);
    json_decref(inventory->libraries);
}

bool pc_fits_device(const pc_module_record *module, const pc_device_record *device) {
    return module->wave_size == 0 || module->wave_size == device->wave_size;
}

bool pc_holds_any(const pc_module_record *module, const pc_subjects *subjects) {
    for (size_t i = 0; i < subjects->count; i++) {
        if (strcmp(subjects->items[i].module, module->path) == 0) {
            return true;
        }
    }
    return false;
}
