#include "run/hardware.h"

#include "base/memory.h"

#include <glob.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct maker {
    const char *backend;
    uint64_t pci_vendor;
    const char *device_files; /* which show a GPU in a container that has no view of the bus */
    const char *visibility;
} maker;

static const maker makers[] = {
    {"cuda", 0x10de, "dev/nvidia[0-9]*", "CUDA_VISIBLE_DEVICES"},
    {"hip", 0x1002, "dev/kfd", "HIP_VISIBLE_DEVICES"},
};

enum {
    DISPLAY_CLASS = 0x03,
    ACCELERATOR_CLASS = 0x12
};

static uint64_t read_hexadecimal(const char *folder, const char *name) {
    char *path = pc_format("%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    char text[32] = "";
    const bool ok = file != NULL && fgets(text, sizeof text, file) != NULL;
    if (file != NULL) {
        fclose(file);
    }
    free(path);
    return ok ? strtoull(text, NULL, 16) : 0;
}

static bool is_gpu_on_bus(const maker *self, const char *folder) {
    const uint64_t class = read_hexadecimal(folder, "class") >> 16;
    return read_hexadecimal(folder, "vendor") == self->pci_vendor &&
           (class == DISPLAY_CLASS || class == ACCELERATOR_CLASS);
}

static bool find(const maker *self, bool on_bus, pc_error *evidence) {
    const char *root = getenv("PRIMCHECK_SYSROOT");
    char *pattern =
        pc_format("%s/%s", root != NULL ? root : "", on_bus ? "sys/bus/pci/devices/*" : self->device_files);
    glob_t paths = {0};
    glob(pattern, 0, NULL, &paths);
    bool found = false;
    for (size_t i = 0; !found && i < paths.gl_pathc; i++) {
        found = !on_bus || is_gpu_on_bus(self, paths.gl_pathv[i]);
        pc_set_error(evidence, "%s", paths.gl_pathv[i]);
    }
    globfree(&paths);
    free(pattern);
    return found;
}

bool pc_has_gpu_for(const char *backend, pc_error *evidence) {
    for (const maker *self = makers; self < makers + PC_COUNT(makers); self++) {
        const char *visible = getenv(self->visibility);
        const bool hidden = visible != NULL && (visible[0] == '\0' || strcmp(visible, "-1") == 0);
        if (strcmp(backend, self->backend) == 0 && !hidden) {
            return find(self, true, evidence) || find(self, false, evidence);
        }
    }
    return false;
}
