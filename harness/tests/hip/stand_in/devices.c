/* Versions, errors, and which devices show. */
#include "tests/hip/stand_in/stand_in.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEVICES = 8,
    VIRTUAL_MEMORY_ATTRIBUTE = 89
};

static _Thread_local hipError_t last_error;
static _Thread_local int current;

uint32_t stand_in_setting(const char *variable, uint32_t otherwise) {
    const char *text = getenv(variable);
    return text != NULL ? (uint32_t)strtoul(text, NULL, 10) : otherwise;
}

uint32_t stand_in_version(void) {
    return stand_in_setting("STAND_IN_VERSION", 70253211);
}

/* Before ROCm 7, a call that succeeds wipes out an earlier error. */
hipError_t stand_in_return(hipError_t status) {
    if (status != hipSuccess || stand_in_version() < ROCM_7_0) {
        last_error = status;
    }
    return status;
}

hipError_t hipGetLastError(void) {
    const hipError_t status = last_error;
    last_error = hipSuccess;
    return status;
}

const char *hipGetErrorString(hipError_t status) {
    switch (status) {
    case hipErrorOutOfMemory:
        return stand_in_version() < ROCM_5_4 ? "hipErrorOutOfMemory" : "out of memory";
    case hipErrorInvalidDevice:
        return "invalid device ordinal";
    case hipErrorStreamCaptureUnsupported:
        return "operation not permitted when stream is capturing";
    case hipErrorStreamCaptureInvalidated:
        return "operation failed due to a previous error during capture";
    case hipErrorStreamCaptureImplicit:
        return "operation would make the legacy stream depend on a capturing blocking stream";
    default:
        return "invalid argument";
    }
}

hipError_t hipRuntimeGetVersion(int *version) {
    *version = (int)stand_in_version();
    return stand_in_return(hipSuccess);
}

typedef struct device_list {
    uint32_t numbers[MOST_DEVICES];
    uint32_t count;
} device_list;

/* The list ends at a word that names no device. ROCr also ends it at a repeat, which HIP passes over. */
static device_list choose(device_list from, const char *word, bool ends_at_repeat) {
    device_list chosen = {0};
    uint32_t seen = 0;
    while (*word != '\0') {
        char *end = NULL;
        const uint64_t place = strtoull(word, &end, 10);
        if (end == word || place >= from.count || (ends_at_repeat && (seen >> place & 1) != 0)) {
            break;
        }
        if ((seen >> place & 1) == 0) {
            chosen.numbers[chosen.count++] = from.numbers[place];
        }
        seen |= 1U << place;
        word = end + (*end == ',');
    }
    return chosen;
}

/* HIP first took an empty variable for one that is not set. */
static const char *read_hips_variable(const char *name) {
    const char *text = getenv(name);
    return text != NULL && text[0] == '\0' && stand_in_version() < ROCM_5_4 ? NULL : text;
}

static device_list visible(void) {
    device_list devices = {{0, 1, 2, 3, 4, 5, 6, 7}, stand_in_setting("STAND_IN_DEVICES", 1)};
    const char *rocr = getenv("ROCR_VISIBLE_DEVICES");
    const char *hip = read_hips_variable("HIP_VISIBLE_DEVICES");
    hip = hip != NULL ? hip : read_hips_variable("CUDA_VISIBLE_DEVICES");
    devices = rocr != NULL ? choose(devices, rocr, true) : devices;
    return hip != NULL ? choose(devices, hip, false) : devices;
}

static hipError_t check_device(int device) {
    return stand_in_return((uint32_t)device < visible().count ? hipSuccess : hipErrorInvalidDevice);
}

static uint32_t number_of(int device) {
    return visible().numbers[(uint32_t)device % MOST_DEVICES];
}

static bool are_cards(void) {
    return getenv("STAND_IN_CARDS") != NULL;
}

bool stand_in_is_sick(void) {
    return number_of(current) == stand_in_setting("STAND_IN_SICK", MOST_DEVICES);
}

hipError_t hipGetDeviceCount(int *count) {
    const char *setting = getenv("STAND_IN_DEVICES");
    if (setting != NULL && strcmp(setting, "broken") == 0) {
        return stand_in_return(hipErrorInvalidDevice);
    }
    if (visible().count == 0) {
        return stand_in_return(hipErrorNoDevice);
    }
    *count = (int)visible().count;
    return stand_in_return(hipSuccess);
}

hipError_t hipSetDevice(int device) {
    current = device;
    return check_device(device);
}

hipError_t hipGetDevice(int *device) {
    *device = current;
    return stand_in_return(hipSuccess);
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
    const char *architecture = getenv("STAND_IN_ARCHITECTURE");
    *properties = (hipDeviceProp_t){.totalGlobalMem = DEVICE_BYTES, .warpSize = 64};
    properties->multiProcessorCount = are_cards() ? 80 * (int)(number_of(device) + 1) : 38;
    snprintf(properties->name, sizeof properties->name, "%s",
             are_cards() ? "AMD Radeon Graphics" : "AMD Instinct MI300X");
    snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s:sramecc+:xnack-",
             architecture != NULL ? architecture : "gfx942");
    return check_device(device);
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
    if ((int)attribute != VIRTUAL_MEMORY_ATTRIBUTE) {
        return stand_in_return(hipErrorInvalidValue);
    }
    *value = stand_in_version() >= ROCM_6_1 && stand_in_setting("HIP_VMEM_MANAGE_SUPPORT", 1) != 0;
    return check_device(device);
}

/* Sixteen characters, with no end mark. */
hipError_t hipDeviceGetUuid(hipUUID *uuid, hipDevice_t device) {
    static const char none[sizeof uuid->bytes] = "XX";
    memcpy(uuid->bytes, are_cards() ? none : "ab9aee17a8d0754d", sizeof uuid->bytes);
    return check_device(device);
}

/* A partition's number is its PCI function, which ROCm leaves out before 6.2. */
hipError_t hipDeviceGetPCIBusId(char *text, int size, int device) {
    const uint32_t bus = are_cards() ? number_of(device) : 0;
    const uint32_t function = are_cards() || stand_in_version() < ROCM_6_2 ? 0 : number_of(device);
    snprintf(text, (size_t)size, "0000:%02x:00.%x", 0xc1 + bus, function);
    return check_device(device);
}
