#include "run/loader/hardware.h"

#include "base/memory.h"
#include "base/set.h"
#include "result/backends.h"

#include <ctype.h>
#include <glob.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DISPLAY_CLASS = 0x03,
    ACCELERATOR_CLASS = 0x12
};

/* Intel's and Qualcomm's, for which there is no backend. */
static const char *const other_wsl_drivers[] = {"usr/lib/wsl/drivers/iigd*", "usr/lib/wsl/drivers/qcdx*",
                                                NULL};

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

static bool is_gpu_on_bus(const pc_capabilities *self, const char *folder) {
    const uint64_t class = read_hexadecimal(folder, "class") >> 16;
    return read_hexadecimal(folder, "vendor") == self->pci_vendor &&
           (class == DISPLAY_CLASS || class == ACCELERATOR_CLASS);
}

/* If `on_bus` gives a backend, only the folder of one of its GPUs on the bus counts. */
static bool find(const char *sign, const pc_capabilities *on_bus, pc_error *evidence) {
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

static bool find_any(const char *const *signs, pc_error *evidence) {
    for (size_t i = 0; signs[i] != NULL; i++) {
        if (find(signs[i], NULL, evidence)) {
            return true;
        }
    }
    return false;
}

/* A GPU whose maker does not show goes to the first backend, so that it cannot pass for no GPU. */
static bool find_under_wsl(const pc_capabilities *self, pc_error *evidence) {
    if (!find("dev/dxg", NULL, evidence)) {
        return false;
    }
    if (find_any(self->wsl_drivers, NULL)) {
        return true;
    }
    for (const pc_capabilities *other = pc_backend_table; other < pc_backend_table + PC_BACKEND_COUNT;
         other++) {
        if (find_any(other->wsl_drivers, NULL)) {
            return false;
        }
    }
    return self == pc_backend_table && !find_any(other_wsl_drivers, NULL);
}

bool pc_has_gpu_for(const char *backend, pc_error *evidence) {
    const pc_capabilities *self = pc_capabilities_of(backend);
    if (self->simulated) {
        return false;
    }
    const char *visible = self->visibility != NULL ? getenv(self->visibility) : NULL;
    if (visible != NULL && (visible[0] == '\0' || strcmp(visible, "-1") == 0)) {
        return false;
    }
    return find("sys/bus/pci/devices/*", self, evidence) || find_any(self->device_files, evidence) ||
           find_under_wsl(self, evidence);
}

/* Those of `numbers`, or of all numbers if it is NULL, that a variable lists. The list ends at the first word
 * that is no new number, such as a UUID. */
static json_t *narrow(json_t *numbers, const char *variable) {
    const char *word = variable != NULL ? getenv(variable) : NULL;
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

json_t *pc_visible_numbers(const char *backend) {
    const pc_capabilities *self = pc_capabilities_of(backend);
    const bool has_own = self->visibility != NULL && getenv(self->visibility) != NULL;
    json_t *numbers = narrow(NULL, self->platform_visibility);
    numbers = narrow(numbers, has_own ? self->visibility : self->fallback_visibility);
    return numbers != NULL ? numbers : json_array();
}
