/* Four sim devices of one model. Number 2 computes wrongly: now and then a bit of its memory flips.
 * With SICK_PARTITIONS=N they are partitions of one card, which share a UUID and have N PCI functions. */
#include "primcheck/module.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static const pc_backend *sim;
static pc_backend sick;
static uint32_t opened;

static const char *count_devices(uint32_t *count) {
    *count = 4;
    return NULL;
}

static const char *describe_device(uint32_t index, pc_device *device) {
    const char *problem = sim->describe_device(0, device);
    const char *functions = getenv("SICK_PARTITIONS");
    snprintf(device->uuid, sizeof device->uuid, "card-%u", functions != NULL ? 0 : index);
    if (functions != NULL) {
        snprintf(device->pci, sizeof device->pci, "0000:c1:00.%u",
                 index % (uint32_t)strtoul(functions, NULL, 10));
    }
    return problem;
}

static const char *open_device(uint32_t index) {
    opened = index;
    return sim->open_device(0);
}

static void add_region(const pc_region *region) {
    sim->detectors->add_region(region);
    if (opened == 2 && region->initialised && region->bytes % 20 == 0 && region->bytes > 0) {
        *(uint8_t *)region->start ^= 1;
    }
}

__attribute__((constructor)) static void wrap_sim(void) {
    static pc_detectors detectors;
    const pc_module *(*describe)(void) =
        (const pc_module *(*)(void))dlsym(dlopen(SIM, RTLD_NOW | RTLD_GLOBAL), "primcheck_module");
    sim = describe()->implementation;
    detectors = *sim->detectors;
    detectors.add_region = add_region;
    sick = *sim;
    sick.count_devices = count_devices;
    sick.describe_device = describe_device;
    sick.open_device = open_device;
    sick.detectors = &detectors;
}

PC_MODULE(BACKEND, 0, "cc", "", &sick)
