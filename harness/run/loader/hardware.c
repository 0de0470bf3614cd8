#include "run/loader/hardware.h"

#include "base/memory.h"
#include "base/set.h"

#include <ctype.h>
#include <glob.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DISPLAY_CLASS = 0x03,
    ACCELERATOR_CLASS = 0x12,
    MOST_SIGNS = 5
};

/* Each list of signs has patterns for glob, any of which is enough. */
typedef struct maker {
    const char *backend;
    uint64_t pci_vendor;
    const char *visibility;
    const char *files[MOST_SIGNS];       /* for a container with no view of the bus, or a GPU on no bus */
    const char *wsl_drivers[MOST_SIGNS]; /* WSL2 shows any maker's GPU as /dev/dxg */
} maker;

static const maker makers[] = {
    {"cuda",
     0x10de,
     "CUDA_VISIBLE_DEVICES",
     {"dev/nvidia[0-9]*", "proc/driver/nvidia/gpus/*", "dev/nvgpu/igpu*", "dev/nvhost*-gpu",
      "etc/nv_tegra_release"},
     {"usr/lib/wsl/lib/libcuda.so*", "usr/lib/wsl/drivers/nv*/libcuda.so*"}},
    {"hip",
     0x1002,
     "HIP_VISIBLE_DEVICES",
     {"dev/kfd"},
     {"opt/rocm*/lib/libhsa-runtime64.so*", "opt/rocm*/lib/librocdxg.so*",
      "usr/lib/wsl/lib/libhsa-runtime64.so*", "usr/lib/wsl/drivers/u[0-9]*.inf_*"}},
};

/* Intel's and Qualcomm's, for which there is no backend. */
static const char *const other_wsl_drivers[MOST_SIGNS] = {"usr/lib/wsl/drivers/iigd*",
                                                          "usr/lib/wsl/drivers/qcdx*"};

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

/* With a maker, only the folder of one of its GPUs on the bus counts. */
static bool find(const char *sign, const maker *on_bus, pc_error *evidence) {
    const char *root = getenv("PRIMCHECK_SYSROOT");
    char *pattern = pc_format("%s/%s", root != NULL ? root : "", sign);
    glob_t paths = {0};
    glob(pattern, 0, NULL, &paths);
    bool found = false;
    for (size_t i = 0; !found && i < paths.gl_pathc; i++) {
        found = on_bus == NULL || is_gpu_on_bus(on_bus, paths.gl_pathv[i]);
        pc_set_error(evidence, "%s", paths.gl_pathv[i]);
    }
    globfree(&paths);
    free(pattern);
    return found;
}

static bool find_any(const char *const signs[MOST_SIGNS], pc_error *evidence) {
    for (size_t i = 0; i < MOST_SIGNS && signs[i] != NULL; i++) {
        if (find(signs[i], NULL, evidence)) {
            return true;
        }
    }
    return false;
}

/* A GPU whose maker does not show goes to the first backend, so that it cannot pass for no GPU. */
static bool find_under_wsl(const maker *self, pc_error *evidence) {
    if (!find("dev/dxg", NULL, evidence)) {
        return false;
    }
    if (find_any(self->wsl_drivers, NULL)) {
        return true;
    }
    for (const maker *other = makers; other < makers + PC_COUNT(makers); other++) {
        if (find_any(other->wsl_drivers, NULL)) {
            return false;
        }
    }
    return self == makers && !find_any(other_wsl_drivers, NULL);
}

bool pc_has_gpu_for(const char *backend, pc_error *evidence) {
    for (const maker *self = makers; self < makers + PC_COUNT(makers); self++) {
        const char *visible = getenv(self->visibility);
        const bool hidden = visible != NULL && (visible[0] == '\0' || strcmp(visible, "-1") == 0);
        if (strcmp(backend, self->backend) == 0 && !hidden) {
            return find("sys/bus/pci/devices/*", self, evidence) || find_any(self->files, evidence) ||
                   find_under_wsl(self, evidence);
        }
    }
    return false;
}

/* Those of `numbers`, or of all numbers if it is NULL, that a variable lists. The list ends at the first word
 * that is no new number, such as a UUID. */
static json_t *narrow(json_t *numbers, const char *variable) {
    const char *word = getenv(variable);
    if (word == NULL) {
        return numbers;
    }
    json_t *kept = json_array();
    pc_set seen = {0};
    while (isdigit((unsigned char)*word)) {
        char *end = NULL;
        const uint32_t number = (uint32_t)strtoul(word, &end, 10);
        if (!pc_set_add(&seen, (uint64_t)number + 1) ||
            (numbers != NULL && number >= json_array_size(numbers))) {
            break;
        }
        json_array_append_new(kept, numbers != NULL ? json_incref(json_array_get(numbers, number))
                                                    : json_integer(number));
        word = end + (*end == ',');
    }
    pc_set_free(&seen);
    json_decref(numbers);
    return kept;
}

/* HIP chooses among the devices that ROCr has left, and heeds CUDA's variable if its own is not set. */
json_t *pc_visible_numbers(const char *backend) {
    json_t *numbers = NULL;
    if (strcmp(backend, "cuda") == 0) {
        numbers = narrow(NULL, "CUDA_VISIBLE_DEVICES");
    } else if (strcmp(backend, "hip") == 0) {
        numbers =
            narrow(narrow(NULL, "ROCR_VISIBLE_DEVICES"),
                   getenv("HIP_VISIBLE_DEVICES") != NULL ? "HIP_VISIBLE_DEVICES" : "CUDA_VISIBLE_DEVICES");
    }
    return numbers != NULL ? numbers : json_array();
}
