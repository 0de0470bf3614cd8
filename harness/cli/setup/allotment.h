/* The GPUs that CTest allots to a test that has RESOURCE_GROUPS. */
#ifndef PC_CLI_SETUP_ALLOTMENT_H
#define PC_CLI_SETUP_ALLOTMENT_H

#include "base/error.h"

#include <jansson.h>

/* Removes the other devices, if CTest allots any. It fails if an id names no device, or more than one. */
bool pc_keep_allotted_devices(const char *backend, json_t *devices, pc_error *error);

#endif
