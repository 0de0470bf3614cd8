#include "run/loader/inventory.h"

#include "base/json.h"
#include "base/memory.h"
#include "run/loader/hardware.h"
#include "run/process/launcher.h"
#include "run/process/process.h"

#include <dirent.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

const char *const pc_backends[] = {"cuda", "hip", "sim", NULL};

const char *const *pc_built_in_families(const char *backend) {
    static const char *const for_cuda[] = {"own", "cub", "thrust", NULL};
    static const char *const for_others[] = {"own", "rocprim", NULL};
    return strcmp(backend, "cuda") == 0 ? for_cuda : for_others;
}

/* Whether it has any module for the backend. */
static bool add_folder(json_t *setup, const char *folder, bool with_subjects) {
    bool found = false;
    char *suffix = pc_format(".%s.so", pc_json_text(setup, "backend"));
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const size_t stem = strlen(name) - strlen(suffix);
        if (name[0] != '.' && strlen(name) > strlen(suffix) && strcmp(name + stem, suffix) == 0) {
            char *path = pc_format("%s/%s", folder, name);
            const bool is_backend = stem == strlen("backend") && strncmp(name, "backend", stem) == 0;
            if (is_backend && json_object_get(setup, "backend_module") == NULL) {
                json_object_set_new(setup, "backend_module", pc_json_printable(path));
            } else if (!is_backend && with_subjects) {
                json_array_append_new(json_object_get(setup, "modules"), pc_json_printable(path));
            }
            free(path);
            found = true;
        }
        free(entries[i]);
    }
    free(entries);
    free(suffix);
    return found;
}

/* Modules that link MPI lie apart, since they load only where it is installed. */
static bool add_folders(json_t *setup, const char *folder, bool with_subjects) {
    char *for_mpi = pc_format("%s/mpi", folder);
    const bool found = add_folder(setup, folder, with_subjects);
    const bool found_for_mpi = pc_find_launch().count > 0 && add_folder(setup, for_mpi, with_subjects);
    free(for_mpi);
    return found || found_for_mpi;
}

static json_t *ask_worker(const json_t *setup, pc_error *error) {
    pc_process process;
    if (!pc_process_start(&process, setup, error)) {
        return NULL;
    }
    struct pollfd waiting = {.fd = process.socket, .events = POLLIN};
    const bool stirred = poll(&waiting, 1, 1000 * PC_START_SECONDS) > 0;
    json_t *answer = stirred ? pc_receive_json(process.socket) : NULL;
    if (pc_process_end(&process, stirred ? 10 : 0, error) != PC_RAN_SHORT) {
        pc_prefix_error(error, "%s while loading the modules and the driver", stirred ? "a crash" : "a hang");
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
    for (size_t i = 0; i < json_array_size(inventory->subjects); i++) {
        const json_t *a = json_array_get(inventory->subjects, i);
        const json_t *b = NULL;
        for (size_t j = i + 1;
             (b = json_array_get(inventory->subjects, j)) != NULL && compare_names(&a, &b) == 0; j++) {
            const json_t *first = json_array_get(inventory->modules, pc_json_count(a, "module"));
            const json_t *second = json_array_get(inventory->modules, pc_json_count(b, "module"));
            const uint64_t waves[] = {pc_json_count(first, "wave_size"), pc_json_count(second, "wave_size")};
            if (waves[0] == waves[1] || waves[0] == 0 || waves[1] == 0) {
                return PC_FAIL(error, "the subject %s is in both %s and %s", pc_json_text(a, "name"),
                               pc_json_text(first, "path"), pc_json_text(second, "path"));
            }
        }
    }
    return true;
}

/* Whether there is a device and all is well with the modules. */
static bool read_answer(const json_t *answer, pc_inventory *inventory) {
    inventory->devices = json_incref(json_object_get(answer, "devices"));
    inventory->modules = json_incref(json_object_get(answer, "modules"));
    inventory->libraries = json_incref(json_object_get(answer, "libraries"));
    inventory->subjects = pc_json_sorted(json_object_get(answer, "subjects"), compare_names);
    if (json_object_get(answer, "module_error") != NULL) {
        return PC_FAIL(&inventory->problem, "%s", pc_json_text(answer, "module_error"));
    }
    inventory->listed = check_distinct(inventory, &inventory->problem);
    if (inventory->listed && json_object_get(answer, "driver_error") != NULL) {
        pc_set_error(&inventory->problem, "the driver does not start: %s",
                     pc_json_text(answer, "driver_error"));
        pc_append_limits(&inventory->problem);
        return false;
    }
    return inventory->listed && (json_array_size(inventory->devices) > 0 ||
                                 PC_FAIL(&inventory->problem, "the driver finds no device"));
}

static void explain_problem(pc_inventory *inventory, bool worker_failed) {
    const pc_error cause = inventory->problem;
    pc_error evidence = {"the driver finds it"};
    if (strcmp(inventory->backend, "sim") == 0) {
        inventory->usable = PC_EXIT_BROKEN;
    } else if (json_array_size(inventory->devices) > 0 || pc_has_gpu_for(inventory->backend, &evidence)) {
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
    json_t *setup = json_pack("{s:s, s:[]}", "backend", backend, "modules");
    for (size_t i = 0; i < folders->given_count; i++) {
        if (!add_folders(setup, folders->given[i], true)) {
            inventory->bare_folder = folders->given[i];
        }
    }
    add_folders(setup, folders->built_in, folders->given_count == 0);
    const bool built =
        json_object_get(setup, "backend_module") != NULL ||
        PC_FAIL(&inventory->problem, "there is no backend.%s.so in %s", backend, folders->built_in);
    json_t *answer = built ? ask_worker(setup, &inventory->problem) : NULL;
    if (answer == NULL || !read_answer(answer, inventory)) {
        explain_problem(inventory, built && answer == NULL);
    }
    json_decref(answer);
    json_decref(setup);
}

void pc_take_inventory(const char *backend, const pc_module_folders *folders, pc_inventory *inventory) {
    if (backend != NULL) {
        take_one(backend, folders, inventory);
        return;
    }
    /* The last backend is sim, which never lacks a device. */
    take_one(pc_backends[0], folders, inventory);
    for (size_t next = 1; inventory->usable == PC_EXIT_NO_DEVICE; next++) {
        pc_inventory_free(inventory);
        take_one(pc_backends[next], folders, inventory);
    }
}

void pc_inventory_free(pc_inventory *inventory) {
    json_decref(inventory->devices);
    json_decref(inventory->modules);
    json_decref(inventory->libraries);
    json_decref(inventory->subjects);
}
