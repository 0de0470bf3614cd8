#include "run/loader/modules.h"

#include "base/json.h"
#include "base/memory.h"
#include "run/process/loaded.h"
#include "run/record/libraries.h"

#include <dlfcn.h>
#include <elf.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool is_subject_name(const char *name) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    const size_t family = strspn(name, allowed);
    const size_t rest = name[family] == '/' ? strspn(name + family + 1, allowed) : 0;
    return family > 0 && rest > 0 && name[family + 1 + rest] == '\0' && family + rest < 128;
}

static bool check_subject(const pc_subject *subject, pc_error *error) {
    const char *name = subject->name != NULL ? subject->name : "";
    if (!is_subject_name(name)) {
        return PC_FAIL(
            error,
            "the subject name '%.200s' is not family/name in at most 128 letters, digits, '.', '_' and '-'",
            name);
    }
    return (subject->run != NULL || PC_FAIL(error, "the subject %s has no `run`", name)) &&
           (subject->ops != 0 || PC_FAIL(error, "the subject %s has no `ops`", name));
}

static bool check_module(const pc_module *module, const char *backend, pc_error *error) {
    if (module == NULL) {
        return PC_FAIL(error, "its primcheck_module returns NULL");
    }
    if (module->interface_version != PC_INTERFACE_VERSION) {
        return PC_FAIL(error,
                       "it was built for interface version %" PRIu32 ", and this primcheck has version %d; "
                       "build it again with this primcheck's headers",
                       module->interface_version, PC_INTERFACE_VERSION);
    }
    if (module->backend == NULL || strcmp(module->backend, backend) != 0) {
        return PC_FAIL(error, "it was built for the backend %s, not for %s",
                       module->backend != NULL ? module->backend : "NULL", backend);
    }
    bool ok = true;
    for (pc_subject *const *subject = module->subjects_begin; ok && subject != module->subjects_end;
         subject++) {
        ok = check_subject(*subject, error);
    }
    return ok;
}

/* The loader would map what is not there, and die of it. The table of sections ends a library. */
static bool is_cut_short(const char *path) {
    FILE *file = fopen(path, "rb");
    Elf64_Ehdr header;
    const bool cut = file != NULL && fread(&header, sizeof header, 1, file) == 1 &&
                     memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_ident[EI_CLASS] == ELFCLASS64 &&
                     fseek(file, 0, SEEK_END) == 0 &&
                     (uint64_t)ftell(file) < header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize;
    if (file != NULL) {
        fclose(file);
    }
    return cut;
}

static void *open_library(const char *path, int scope, pc_error *error) {
    if (is_cut_short(path)) {
        pc_set_error(error, "%s: the file is cut short", path);
        return NULL;
    }
    void *library = dlopen(path, RTLD_NOW | scope);
    if (library == NULL) {
        /* The loader names the file at fault, which need not be the module. */
        pc_set_error(error, "%s", dlerror());
        if (strncmp(error->text, path, strlen(path)) != 0) {
            pc_prefix_error(error, "%s needs a library that is missing or does not load", path);
        }
        pc_append_limits(error);
    }
    return library;
}

static const pc_module *load(const char *path, const char *backend, int scope, pc_error *error) {
    void *library = open_library(path, scope, error);
    if (library == NULL) {
        pc_prefix_error(error, "cannot load a module");
        return NULL;
    }
    /* sim allocates where it cannot return an error. */
    void (**on_shortage)(const char *what) = dlsym(library, "primcheck_on_shortage");
    if (on_shortage != NULL) {
        *on_shortage = pc_run_short;
    }
    const pc_module *(*entry)(void) = dlsym(library, "primcheck_module");
    const pc_module *module = entry != NULL ? entry() : NULL;
    const bool ok =
        (entry != NULL || PC_FAIL(error, "it lacks the symbol primcheck_module, which PC_MODULE defines")) &&
        check_module(module, backend, error);
    return ok || PC_FAIL_IN(error, "cannot use the module %s", path) ? module : NULL;
}

const pc_module *pc_load_module(const char *path, const char *backend, pc_error *error) {
    const pc_module *module = load(path, backend, RTLD_LOCAL, error);
    return module != NULL &&
                   (module->subjects_begin != module->subjects_end ||
                    PC_FAIL(error, "cannot use the module %s: it has no subjects; PC_SUBJECT adds one", path))
               ? module
               : NULL;
}

const pc_module *pc_load_backend(const json_t *setup, pc_error *error) {
    const char *path = pc_json_text(setup, "backend_module");
    const pc_module *module = load(path, pc_json_text(setup, "backend"), RTLD_GLOBAL, error);
    return module != NULL && (module->implementation != NULL || PC_FAIL(error, "%s holds no backend", path))
               ? module
               : NULL;
}

pc_timer pc_find_timer(const json_t *setup) {
    void *library = dlopen(pc_json_text(setup, "backend_module"), RTLD_NOW | RTLD_NOLOAD);
    pc_timer (*entry)(void) = dlsym(library, "primcheck_timer");
    return entry != NULL ? entry() : (pc_timer){0};
}

pc_verifier pc_find_verifier(const json_t *setup) {
    void *library = dlopen(pc_json_text(setup, "backend_module"), RTLD_NOW | RTLD_NOLOAD);
    pc_verifier (*entry)(void) = dlsym(library, "primcheck_verifier");
    const pc_verifier found = entry != NULL ? entry() : (pc_verifier){.version = ""};
    return strcmp(found.version, PC_VERSION) == 0 && found.task_bytes == sizeof(pc_task) ? found
                                                                                         : (pc_verifier){0};
}

static void add_module(json_t *inventory, const char *path, const pc_module *module) {
    json_t *modules = json_object_get(inventory, "modules");
    for (pc_subject *const *subject = module->subjects_begin; subject != module->subjects_end; subject++) {
        json_array_append_new(json_object_get(inventory, "subjects"),
                              json_pack("{s:s, s:I, s:o, s:o, s:I}", "name", (*subject)->name, "ops",
                                        (json_int_t)(*subject)->ops, "library",
                                        pc_json_printable((*subject)->library), "version",
                                        pc_json_printable((*subject)->version), "module",
                                        (json_int_t)json_array_size(modules)));
    }
    json_array_append_new(modules, json_pack("{s:s, s:I, s:o, s:o}", "path", path, "wave_size",
                                             (json_int_t)module->wave_size, "compiler",
                                             pc_json_printable(module->compiler), "flags",
                                             pc_json_printable(module->flags)));
}

static const char *add_devices(json_t *inventory, const pc_backend *backend, bool verifies) {
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, HOST_NAME_MAX);
    uint32_t count = 0;
    const char *problem = backend->count_devices(&count);
    for (uint32_t index = 0; problem == NULL && index < count; index++) {
        pc_device device = {0};
        problem = backend->describe_device(index, &device);
        json_array_append_new(
            json_object_get(inventory, "devices"),
            json_pack("{s:I, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:I, s:I, s:b, s:b}", "index",
                      (json_int_t)index, "model", pc_json_printable(device.model), "architecture",
                      pc_json_printable(device.architecture), "host", pc_json_printable(host), "uuid",
                      pc_json_printable(device.uuid), "pci", pc_json_printable(device.pci), "driver",
                      pc_json_printable(device.driver), "runtime", pc_json_printable(device.runtime),
                      "wave_size", (json_int_t)device.wave_size, "memory_bytes",
                      (json_int_t)device.memory_bytes, "verifies", verifies, "moats", device.moats));
    }
    return problem;
}

typedef struct listing {
    json_t *libraries;
    const char *kind;
    const char *module; /* the one that is being loaded */
} listing;

static void list_library(const char *path, uint64_t digest, void *context) {
    const listing *self = context;
    const bool is_module = strcmp(basename(path), basename(self->module)) == 0;
    pc_list_library(self->libraries, path, digest, is_module ? "module" : self->kind);
}

json_t *pc_describe_modules(const json_t *setup) {
    json_t *inventory = json_pack("{s:[], s:[], s:[], s:[]}", "modules", "subjects", "devices", "libraries");
    listing loading = {json_object_get(inventory, "libraries"), "program",
                       pc_json_text(setup, "backend_module")};
    pc_watch_libraries(list_library, &loading);
    pc_error error;
    const pc_module *module = pc_load_backend(setup, &error);
    pc_look_for_libraries(false);
    loading.kind = "driver";
    if (module != NULL) {
        add_module(inventory, pc_json_text(setup, "backend_module"), module);
        const char *problem =
            add_devices(inventory, module->implementation, pc_find_verifier(setup).launch != NULL);
        if (problem != NULL) {
            json_array_clear(json_object_get(inventory, "devices"));
            json_object_set_new(inventory, "driver_error", pc_json_printable(problem));
        }
    }
    pc_look_for_libraries(false);
    loading.kind = "linked";
    const json_t *paths = json_object_get(setup, "modules");
    for (size_t i = 0; module != NULL && i < json_array_size(paths); i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        loading.module = path;
        module = pc_load_module(path, pc_json_text(setup, "backend"), &error);
        pc_look_for_libraries(false);
        if (module != NULL) {
            add_module(inventory, path, module);
        }
    }
    pc_watch_libraries(NULL, NULL);
    if (module == NULL) {
        json_object_set_new(inventory, "module_error", pc_json_printable(error.text));
    }
    return inventory;
}
