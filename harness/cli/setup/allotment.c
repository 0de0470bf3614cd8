#include "cli/setup/allotment.h"

#include "base/memory.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Other words may count in another order, as card0 does, or be a model's name, as t4 is. */
static bool names_number(const char *id, const char *backend, const pc_device_record *device) {
    const char *const words[] = {"", "gpu", "device", backend};
    for (size_t i = 0; i < PC_COUNT(words); i++) {
        if (strncmp(id, words[i], strlen(words[i])) != 0) {
            continue;
        }
        const char *digits = id + strlen(words[i]);
        digits += *digits == '_';
        char *end = NULL;
        if (isdigit((unsigned char)*digits) && strtoull(digits, &end, 10) == device->index && *end == '\0') {
            return true;
        }
    }
    return false;
}

/* CTest's ids hold only lower-case letters, digits and '_', so only letters and digits are compared. */
static char *plain_address(const char *text) {
    const bool labelled = strncasecmp(text, "gpu", 3) == 0 || strncasecmp(text, "mig", 3) == 0;
    char *plain = pc_allocate(strlen(text) + 1, 1);
    char *end = plain;
    for (text += labelled ? 3 : 0; *text != '\0'; text++) {
        if (isalnum((unsigned char)*text)) {
            *end++ = (char)tolower((unsigned char)*text);
        }
    }
    return plain;
}

static bool names_address(const char *id, const char *address) {
    char *given = plain_address(id);
    char *own = plain_address(address);
    const bool same = own[0] != '\0' && strcmp(given, own) == 0;
    free(given);
    free(own);
    return same;
}

static bool allot(const char *id, const char *backend, const pc_devices *devices, bool *allotted,
                  pc_error *error) {
    for (size_t d = 0; d < devices->count; d++) {
        if (names_number(id, backend, &devices->items[d])) {
            allotted[d] = true;
            return true;
        }
    }
    size_t matches = 0;
    for (size_t d = 0; d < devices->count; d++) {
        const pc_device_record *device = &devices->items[d];
        if (names_address(id, device->uuid) || names_address(id, device->pci)) {
            allotted[d] = true;
            matches++;
        }
    }
    if (matches == 0) {
        return PC_FAIL(
            error,
            "CTest allots the GPU '%s', which is not there; an id is a number from 0 to %zu, alone or "
            "after 'gpu', or a UUID or PCI address",
            id, devices->count - 1);
    }
    if (matches > 1) {
        return PC_FAIL(error, "CTest allots the GPU '%s', which fits %zu devices", id, matches);
    }
    return true;
}

/* A group is a list such as "id:0,slots:1;id:2,slots:1". */
static bool allot_group(const char *group, const char *backend, const pc_devices *devices, bool *allotted,
                        pc_error *error) {
    for (const char *item = group; item != NULL; item = strchr(item, ';')) {
        item += *item == ';';
        if (strncmp(item, "id:", strlen("id:")) != 0) {
            return PC_FAIL(error, "CTest allots the GPUs '%s', which is no list of id:ID,slots:N", group);
        }
        item += strlen("id:");
        char *id = pc_format("%.*s", (int)strcspn(item, ",;"), item);
        const bool ok = allot(id, backend, devices, allotted, error);
        free(id);
        if (!ok) {
            return false;
        }
    }
    return true;
}

/* Each project names its own types of resource, such as gpus, gpu or nvidia_gpus. */
static bool is_group_of_gpus(const char *setting) {
    char *name = pc_format("%.*s", (int)strcspn(setting, "="), setting);
    const bool fits = fnmatch("CTEST_RESOURCE_GROUP_[0-9]*_GPU", name, 0) == 0 ||
                      fnmatch("CTEST_RESOURCE_GROUP_[0-9]*_GPUS", name, 0) == 0;
    free(name);
    return fits;
}

bool pc_keep_allotted_devices(const char *backend, pc_devices *devices, pc_error *error) {
    bool *allotted = pc_allocate(devices->count, sizeof *allotted);
    bool any = false;
    bool ok = true;
    for (char **setting = environ; ok && *setting != NULL; setting++) {
        if (is_group_of_gpus(*setting)) {
            any = true;
            ok = allot_group(strchrnul(*setting, '=') + 1, backend, devices, allotted, error);
        }
    }
    for (size_t d = devices->count; ok && any && d-- > 0;) {
        if (!allotted[d]) {
            pc_devices_remove(devices, d);
        }
    }
    free(allotted);
    return ok;
}
