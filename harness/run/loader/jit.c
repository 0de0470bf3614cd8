#include "run/loader/jit.h"

#include "base/memory.h"
#include "result/backends.h"
#include "run/loader/fatbin.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_built_in(const char *path, const char *backend) {
    bool found = false;
    for (const char *const *family = pc_capabilities_of(backend)->families; !found && *family != NULL;
         family++) {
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

int *pc_begin_jit(const pc_setup *setup) {
    if (!setup->jit) {
        return NULL;
    }
    int *copies = pc_allocate(setup->modules.count, sizeof *copies);
    for (size_t i = 0; i < setup->modules.count; i++) {
        const char *path = setup->modules.items[i];
        copies[i] = is_built_in(path, setup->backend) ? copy_with_ptx_only(path) : -1;
        if (copies[i] < 0) {
            free(copies);
            return NULL;
        }
    }
    setenv(PC_JIT_VARIABLE, "0", 1);
    return copies;
}
