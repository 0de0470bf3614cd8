#include "run/loader/modules.h"

#include "base/json.h"
#include "base/memory.h"
#include "result/backends.h"
#include "result/records.h"
#include "run/loader/libraries.h"
#include "run/loader/runtime.h"
#include "run/process/loaded.h"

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
    if (subject->run == NULL) {
        return PC_FAIL(error, "the subject %s has no `run`", name);
    }
    if (subject->ops == 0) {
        return PC_FAIL(error, "the subject %s has no `ops`", name);
    }
    return true;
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
    for (pc_subject *const *subject = module->subjects_begin; subject != module->subjects_end; subject++) {
        if (!check_subject(*subject, error)) {
            return false;
        }
    }
    return true;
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
        pc_explain_missing_runtime(error);
        pc_append_limits(error);
    } else if (!pc_check_one_runtime(error)) {
        pc_prefix_error(error, "%s", path);
        return NULL;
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
    if (entry == NULL) {
        pc_set_error(
            error, "cannot use the module %s: it lacks the symbol primcheck_module, which PC_MODULE defines",
            path);
        return NULL;
    }
    const pc_module *module = entry();
    if (!check_module(module, backend, error)) {
        pc_prefix_error(error, "cannot use the module %s", path);
        return NULL;
    }
    return module;
}

const pc_module *pc_load_module(const char *path, const char *backend, pc_error *error) {
    const pc_module *module = load(path, backend, RTLD_LOCAL, error);
    if (module != NULL && module->subjects_begin == module->subjects_end) {
        pc_set_error(error, "cannot use the module %s: it has no subjects; PC_SUBJECT adds one", path);
        return NULL;
    }
    return module;
}

const pc_module *pc_load_backend(const pc_setup *setup, pc_error *error) {
    const pc_module *module = load(setup->backend_module, setup->backend, RTLD_GLOBAL, error);
    if (module != NULL && module->implementation == NULL) {
        pc_set_error(error, "%s holds no backend", setup->backend_module);
        return NULL;
    }
    return module;
}

pc_timer pc_find_timer(const pc_setup *setup) {
    void *library = dlopen(setup->backend_module, RTLD_NOW | RTLD_NOLOAD);
    pc_timer (*entry)(void) = dlsym(library, "primcheck_timer");
    return entry != NULL ? entry() : (pc_timer){0};
}

const char *pc_try_ptx(const pc_setup *setup, const char *text) {
    void *library = dlopen(setup->backend_module, RTLD_NOW | RTLD_NOLOAD);
    const char *(*entry)(uint32_t device, const char *text) = dlsym(library, "primcheck_try_ptx");
    return entry != NULL ? entry(setup->device, text) : NULL;
}

pc_verifier pc_find_verifier(const pc_setup *setup) {
    void *library = dlopen(setup->backend_module, RTLD_NOW | RTLD_NOLOAD);
    pc_verifier (*entry)(void) = dlsym(library, "primcheck_verifier");
    const pc_verifier found = entry != NULL ? entry() : (pc_verifier){.version = ""};
    return strcmp(found.version, PC_VERSION) == 0 && found.task_bytes == sizeof(pc_task) ? found
                                                                                         : (pc_verifier){0};
}

/* dlsym also searches the libraries that a module links, but cannot see a runtime that is built into it. */
pc_error_taker pc_find_error_taker(const char *path, const char *backend) {
    const char *name = pc_capabilities_of(backend)->last_error;
    if (name == NULL) {
        return NULL;
    }
    void *library = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    const pc_error_taker *built_in = dlsym(library, "primcheck_last_error");
    return built_in != NULL && *built_in != NULL ? *built_in : (pc_error_taker)dlsym(library, name);
}

static const char *why_no_moats(const pc_setup *setup, uint32_t index) {
    void *library = dlopen(setup->backend_module, RTLD_NOW | RTLD_NOLOAD);
    const char *(*ask)(uint32_t device) = dlsym(library, "primcheck_why_no_moats");
    return ask != NULL ? ask(index) : NULL;
}

static void add_module(json_t *inventory, const char *path, const pc_module *module) {
    for (pc_subject *const *subject = module->subjects_begin; subject != module->subjects_end; subject++) {
        const pc_subject_record record = {.name = (*subject)->name,
                                          .library = (*subject)->library,
                                          .version = (*subject)->version,
                                          .module = path,
                                          .ops = (*subject)->ops};
        json_array_append_new(json_object_get(inventory, "subjects"), pc_subject_to_json(&record));
    }
    const pc_module_record record = {
        .path = path, .wave_size = module->wave_size, .compiler = module->compiler, .flags = module->flags};
    json_array_append_new(json_object_get(inventory, "modules"), pc_module_to_json(&record));
}

static void add_devices(json_t *inventory, const pc_setup *setup, const pc_backend *backend) {
    const bool verifies = pc_find_verifier(setup).launch != NULL;
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, HOST_NAME_MAX);
    pc_devices devices = {0};
    uint32_t count = 0;
    const char *problem = backend->count_devices(&count);
    for (uint32_t index = 0; problem == NULL && index < count; index++) {
        pc_device device = {0};
        problem = backend->describe_device(index, &device);
        const pc_device_record record = {.index = index,
                                         .model = device.model,
                                         .architecture = device.architecture,
                                         .host = host,
                                         .uuid = device.uuid,
                                         .pci = device.pci,
                                         .driver = device.driver,
                                         .runtime = device.runtime,
                                         .wave_size = device.wave_size,
                                         .memory_bytes = device.memory_bytes,
                                         .verifies = verifies,
                                         .moats = device.moats,
                                         .why_no_moats = device.moats ? NULL : why_no_moats(setup, index)};
        pc_devices_add(&devices, &record);
    }
    if (problem == NULL) {
        json_object_set_new(inventory, "devices", pc_devices_to_json(&devices));
    } else {
        json_object_set_new(inventory, "driver_error", pc_json_printable(problem));
    }
    pc_devices_free(&devices);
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

json_t *pc_describe_modules(const pc_setup *setup) {
    json_t *inventory = json_pack("{s:[], s:[], s:[], s:[]}", "modules", "subjects", "devices", "libraries");
    listing loading = {json_object_get(inventory, "libraries"), "program", setup->backend_module};
    pc_watch_libraries(list_library, &loading);
    pc_error error;
    const pc_module *module = pc_load_backend(setup, &error);
    pc_look_for_libraries(false);
    loading.kind = "driver";
    if (module != NULL) {
        add_module(inventory, setup->backend_module, module);
        add_devices(inventory, setup, module->implementation);
    }
    pc_look_for_libraries(false);
    loading.kind = "linked";
    for (size_t i = 0; module != NULL && i < setup->modules.count; i++) {
        const char *path = setup->modules.items[i];
        loading.module = path;
        module = pc_load_module(path, setup->backend, &error);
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
