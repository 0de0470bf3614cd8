/* Names a GPU and its driver, where the runtime's own answer would make two of them look alike. This needs no
 * GPU header. PRIMCHECK_SYSROOT names another root for the files that it reads. */
#ifndef PC_RUNTIME_IDENTITY_H
#define PC_RUNTIME_IDENTITY_H

#include "primcheck/backend.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the runtime says of a device. */
typedef struct pc_runtime_facts {
    const char *name;
    const char *uuid;         /* 16 bytes */
    const char *architecture; /* perhaps with AMD's features, as in gfx90a:xnack- */
    int multiprocessors;
    int cuda_version; /* the newest that NVIDIA's driver supports */
} pc_runtime_facts;

/* Both set the device's model, architecture, UUID and driver. */
void pc_identify_amd(const pc_runtime_facts *facts, pc_device *device);
void pc_identify_nvidia(const pc_runtime_facts *facts, pc_device *device);

#ifdef __cplusplus
}
#endif

#endif
