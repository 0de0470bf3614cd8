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
#include <unistd.h>

enum {
    DISPLAY_CLASS = 0x03,
    ACCELERATOR_CLASS = 0x12
};

/* Intel's and Qualcomm's, for which there is no backend. */
static const char *const other_wsl_drivers[] = {"usr/lib/wsl/drivers/iigd*", "usr/lib/wsl/drivers/qcdx*",
                                                NULL};

/* Docker's, Podman's and systemd's. */
static const char *const container_files[] = {".dockerenv", "run/.containerenv", "run/systemd/container",
                                              NULL};

static const char *read_variable(const char *name) {
    return name != NULL ? getenv(name) : NULL;
}

static bool is_set(const char *name) {
    return read_variable(name) != NULL;
}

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

/* The caller frees them with globfree. */
static glob_t list(const char *sign) {
    const char *root = getenv("PRIMCHECK_SYSROOT");
    char *pattern = pc_format("%s/%s", root != NULL ? root : "", sign);
    glob_t paths = {0};
    glob(pattern, 0, NULL, &paths);
    free(pattern);
    return paths;
}

static bool find(const char *sign, pc_error *evidence) {
    glob_t paths = list(sign);
    const bool found = paths.gl_pathc > 0;
    if (found) {
        pc_set_error(evidence, "%s", paths.gl_pathv[0]);
    }
    globfree(&paths);
    return found;
}

static bool find_any(const char *const *signs, pc_error *evidence) {
    for (size_t i = 0; signs[i] != NULL; i++) {
        if (find(signs[i], evidence)) {
            return true;
        }
    }
    return false;
}

/* The functions of one PCI device have addresses that differ only in their last digit. */
static bool is_integrated(const pc_capabilities *self, const char *folder, const glob_t *bus) {
    for (size_t i = 0; self->processor_vendor != 0 && i < bus->gl_pathc; i++) {
        if (strncmp(bus->gl_pathv[i], folder, strlen(folder) - 1) == 0 &&
            read_hexadecimal(bus->gl_pathv[i], "vendor") == self->processor_vendor) {
            return true;
        }
    }
    return false;
}

static bool is_in_container(void) {
    return find_any(container_files, NULL) || is_set("KUBERNETES_SERVICE_HOST");
}

/* A container sees its host's whole bus. One that should have had a GPU also lacks its device files if no
 * driver took that GPU, so only a GPU with a driver can be said to be withheld. */
static bool is_withheld(const pc_capabilities *self, const char *folder) {
    char *driver = pc_format("%s/driver", folder);
    const bool has_driver = access(driver, F_OK) == 0;
    free(driver);
    return has_driver && is_in_container() && !find_any(self->given_files, NULL);
}

/* Device files decide only if the bus shows none of the maker's GPUs, since one that does not count may have
 * such files too. */
static bool find_on_bus_or_in_files(const pc_capabilities *self, bool has_runtime, pc_error *evidence) {
    glob_t bus = list("sys/bus/pci/devices/*");
    bool seen = false;
    bool found = false;
    for (size_t i = 0; !found && i < bus.gl_pathc; i++) {
        const char *folder = bus.gl_pathv[i];
        const uint64_t class = read_hexadecimal(folder, "class") >> 16;
        if (read_hexadecimal(folder, "vendor") != self->pci_vendor ||
            (class != DISPLAY_CLASS && class != ACCELERATOR_CLASS)) {
            continue;
        }
        const bool only_for_display =
            !has_runtime && class == DISPLAY_CLASS && is_integrated(self, folder, &bus);
        seen = true;
        found = !only_for_display && !is_withheld(self, folder);
        pc_set_error(evidence, "%s", folder);
    }
    globfree(&bus);
    return seen ? found : find_any(self->device_files, evidence);
}

/* A GPU whose maker does not show goes to the first backend, so that it cannot pass for no GPU. */
static bool find_under_wsl(const pc_capabilities *self, pc_error *evidence) {
    if (!find("dev/dxg", evidence)) {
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

static const char *own_visibility(const pc_capabilities *self) {
    return is_set(self->visibility) ? self->visibility : self->fallback_visibility;
}

/* Slurm writes NoDevFiles for a job that has no GPU. Other values that name no device also hide them all, but
 * may be mistakes. */
static bool hides_all(const char *variable) {
    const char *value = read_variable(variable);
    return value != NULL &&
           (value[0] == '\0' || strcmp(value, "-1") == 0 || strcmp(value, "NoDevFiles") == 0);
}

bool pc_has_gpu_for(const char *backend, bool runtime_loads, pc_error *evidence) {
    const pc_capabilities *self = pc_capabilities_of(backend);
    if (self->simulated || hides_all(self->platform_visibility) || hides_all(own_visibility(self))) {
        return false;
    }
    const bool has_runtime =
        runtime_loads || find_any(self->runtime_files, NULL) || is_set(self->runtime_variable);
    return find_on_bus_or_in_files(self, has_runtime, evidence) || find_under_wsl(self, evidence);
}

/* Those of `numbers`, or of all numbers if it is NULL, that a variable lists. The list ends at the first word
 * that is no number, such as a UUID. HIP passes over a repeated number, and ROCr over spaces. A runtime that
 * stops there instead shows fewer devices, whose numbers are still right. */
static json_t *narrow(json_t *numbers, const char *variable) {
    const char *word = read_variable(variable);
    if (word == NULL) {
        return numbers;
    }
    json_t *kept = json_array();
    pc_set seen = {0};
    for (word += strspn(word, " "); isdigit((unsigned char)*word); word += strspn(word, ", ")) {
        char *end = NULL;
        const uint32_t number = (uint32_t)strtoul(word, &end, 10);
        if (numbers != NULL && number >= json_array_size(numbers)) {
            break;
        }
        if (pc_set_add(&seen, (uint64_t)number + 1)) {
            json_array_append_new(kept, numbers != NULL ? json_incref(json_array_get(numbers, number))
                                                        : json_integer(number));
        }
        word = end;
    }
    pc_set_free(&seen);
    json_decref(numbers);
    return kept;
}

json_t *pc_visible_numbers(const char *backend) {
    const pc_capabilities *self = pc_capabilities_of(backend);
    json_t *numbers = narrow(narrow(NULL, self->platform_visibility), own_visibility(self));
    return numbers != NULL ? numbers : json_array();
}
