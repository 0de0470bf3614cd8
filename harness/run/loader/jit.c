#include "run/loader/jit.h"

#include "base/memory.h"
#include "result/backends.h"
#include "run/loader/fatbin.h"
#include "run/loader/modules.h"

#include <fcntl.h>
#include <inttypes.h>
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

static bool find_ptx(const char *path, uint32_t architecture, pc_ptx *newest) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status = {0};
    uint8_t *library = fstat(file, &status) == 0
                           ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                           : MAP_FAILED;
    close(file);
    if (library == MAP_FAILED) {
        return false;
    }
    const bool known = pc_find_newest_ptx(library, (size_t)status.st_size, architecture, newest);
    munmap(library, (size_t)status.st_size);
    return known;
}

/* No table says which driver takes which PTX, so the driver is asked to compile an empty kernel. */
static bool check_module(const pc_setup *setup, const char *path, const pc_device *device, pc_error *error) {
    const char *digits = device->architecture + strcspn(device->architecture, "0123456789");
    const uint32_t architecture = (uint32_t)strtoul(digits, NULL, 10);
    pc_ptx ptx;
    if (!find_ptx(path, architecture, &ptx)) {
        return true;
    }
    if (ptx.major == 0) {
        return PC_FAIL(error,
                       "%s has no PTX for the driver to compile for %s. Build it with -arch=%s, or with "
                       "CMAKE_CUDA_ARCHITECTURES=%" PRIu32,
                       basename(path), device->architecture, device->architecture, architecture);
    }
    char *text = pc_format(".version %d.%d\n.target sm_%" PRIu32 "\n.address_size 64\n"
                           ".visible .entry trial() { ret; }\n",
                           ptx.major, ptx.minor, ptx.architecture);
    const char *problem = pc_try_ptx(setup, text);
    free(text);
    if (problem != NULL) {
        return PC_FAIL(
            error,
            "the driver, %s, cannot compile the PTX %d.%d of %s: %s. --jit needs a driver with its "
            "compiler, and modules from a CUDA no newer than the driver's",
            device->driver, ptx.major, ptx.minor, basename(path), problem);
    }
    return true;
}

bool pc_check_jit(const pc_setup *setup, const pc_device *device, pc_error *error) {
    const char *setting = getenv(PC_JIT_VARIABLE);
    const bool forced = setting != NULL && strcmp(setting, "1") == 0;
    if (!pc_capabilities_of(setup->backend)->has_jit || (!forced && !setup->jit)) {
        return true;
    }
    for (size_t i = 0; i < setup->modules.count; i++) {
        if (!check_module(setup, setup->modules.items[i], device, error)) {
            return false;
        }
    }
    return !forced || check_module(setup, setup->backend_module, device, error);
}
