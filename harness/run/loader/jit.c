#include "run/loader/jit.h"

#include "base/json.h"
#include "base/memory.h"
#include "run/loader/fatbin.h"
#include "run/loader/inventory.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static const char variable[] = "CUDA_FORCE_PTX_JIT";

static bool is_built_in(const char *path, const char *backend) {
    bool found = false;
    for (const char *const *family = pc_built_in_families(backend); !found && *family != NULL; family++) {
        char *name = pc_format("%s.%s.so", *family, backend);
        found = strcmp(basename(path), name) == 0;
        free(name);
    }
    return found;
}

/* A file in memory, or -1. */
static int copy_with_ptx_only(const char *path) {
    const int source = open(path, O_RDONLY | O_CLOEXEC);
    const int copy = memfd_create(basename(path), MFD_CLOEXEC);
    struct stat status = {0};
    const bool copied =
        fstat(source, &status) == 0 && sendfile(copy, source, NULL, (size_t)status.st_size) == status.st_size;
    const size_t bytes = (size_t)status.st_size;
    uint8_t *library = copied ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, copy, 0) : MAP_FAILED;
    const bool ok = library != MAP_FAILED && pc_drop_machine_code(library, bytes);
    if (library != MAP_FAILED) {
        munmap(library, bytes);
    }
    close(source);
    if (!ok) {
        close(copy);
    }
    return ok ? copy : -1;
}

json_t *pc_begin_jit(const json_t *setup) {
    json_t *paths = json_object_get(setup, "modules");
    if (!json_is_true(json_object_get(setup, "jit"))) {
        return json_incref(paths);
    }
    json_t *copies = json_array();
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        const int copy = is_built_in(path, pc_json_text(setup, "backend")) ? copy_with_ptx_only(path) : -1;
        if (copy < 0) {
            json_decref(copies);
            return json_incref(paths);
        }
        json_array_append_new(copies, json_sprintf("/proc/self/fd/%d", copy));
    }
    setenv(variable, "0", 1);
    return copies;
}

void pc_announce_jit(const json_t *setup) {
    if (json_is_true(json_object_get(setup, "jit"))) {
        setenv(variable, "1", 1);
    }
}
