#include "runtime/identity.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    UUID_BYTES = 16,
    RELEASE_BYTES = 44,
    NVML_VERSION_BYTES = 80
};

static bool read_word(const char *file_name, char word[RELEASE_BYTES]) {
    const char *root = getenv("PRIMCHECK_SYSROOT");
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", root != NULL ? root : "", file_name);
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return false;
    }
    const bool read = fgets(word, RELEASE_BYTES, file) != NULL;
    fclose(file);
    word[read ? strcspn(word, " \n") : 0] = '\0';
    return word[0] != '\0';
}

/* hipDriverGetVersion only repeats the library's version. AMD's own build of the kernel module has a version.
 * The one that comes with Linux has none, and goes by the kernel's release. WSL2 has neither. */
static void name_amd_driver(pc_device *device) {
    char release[RELEASE_BYTES];
    if (read_word("sys/module/amdgpu/version", release)) {
        snprintf(device->driver, sizeof device->driver, "%s (amdgpu)", release);
    } else if (read_word("sys/class/kfd/kfd/dev", release) &&
               read_word("proc/sys/kernel/osrelease", release)) {
        snprintf(device->driver, sizeof device->driver, "%s (amdgpu of Linux)", release);
    } else {
        snprintf(device->driver, sizeof device->driver, "unknown");
    }
}

/* A chip that libdrm does not know is "AMD Radeon Graphics", or has no name. A partition has its GPU's. */
void pc_identify_amd(const pc_runtime_facts *facts, pc_device *device) {
    snprintf(device->architecture, sizeof device->architecture, "%.*s",
             (int)strcspn(facts->architecture, ":"), facts->architecture);
    snprintf(device->model, sizeof device->model, "%.64s (%.24s, %d multiprocessors)",
             facts->name[0] != '\0' ? facts->name : "AMD GPU", device->architecture, facts->multiprocessors);
    /* The bytes are text, which is XX for all chips that have no serial number. */
    device->uuid[0] = '\0';
    if (strncmp(facts->uuid, "XX", UUID_BYTES) != 0) {
        snprintf(device->uuid, sizeof device->uuid, "GPU-%.*s", UUID_BYTES, facts->uuid);
    }
    name_amd_driver(device);
}

/* NVML comes with the driver, and is slow to start. It is left loaded, like the driver's other libraries. */
static bool ask_nvml(char release[NVML_VERSION_BYTES]) {
    void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    if (library == NULL) {
        return false;
    }
    int (*start)(void) = (int (*)(void))dlsym(library, "nvmlInit_v2");
    int (*ask)(char *, unsigned) = (int (*)(char *, unsigned))dlsym(library, "nvmlSystemGetDriverVersion");
    int (*stop)(void) = (int (*)(void))dlsym(library, "nvmlShutdown");
    if (start == NULL || ask == NULL || stop == NULL || start() != 0) {
        return false;
    }
    const bool answered = ask(release, NVML_VERSION_BYTES) == 0;
    stop();
    return answered;
}

/* The runtime knows only the CUDA version that the driver supports. The kernel module knows its release, but
 * under WSL2 there is none, and some sandboxes hide it. */
static void name_nvidia_driver(int cuda_version, pc_device *device) {
    char release[NVML_VERSION_BYTES];
    const bool known = read_word("sys/module/nvidia/version", release) || ask_nvml(release);
    snprintf(device->driver, sizeof device->driver, "%.31s (CUDA %d.%d)", known ? release : "unknown",
             cuda_version / 1000, cuda_version % 1000 / 10);
}

/* The UUID is written as nvidia-smi -L prints it, and as CUDA_VISIBLE_DEVICES takes it. */
void pc_identify_nvidia(const pc_runtime_facts *facts, pc_device *device) {
    snprintf(device->model, sizeof device->model, "%.127s", facts->name);
    snprintf(device->architecture, sizeof device->architecture, "%s", facts->architecture);
    snprintf(device->uuid, sizeof device->uuid, "%s", strstr(facts->name, " MIG ") != NULL ? "MIG" : "GPU");
    for (uint32_t byte = 0; byte < UUID_BYTES; byte++) {
        const bool dash = byte == 0 || byte == 4 || byte == 6 || byte == 8 || byte == 10;
        const size_t length = strlen(device->uuid);
        snprintf(device->uuid + length, sizeof device->uuid - length, "%s%02x", dash ? "-" : "",
                 (uint8_t)facts->uuid[byte]);
    }
    name_nvidia_driver(facts->cuda_version, device);
}
