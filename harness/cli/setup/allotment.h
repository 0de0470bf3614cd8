/* Reads which GPUs CTest allots to a test that has RESOURCE_GROUPS, so that the run uses only those. */
#ifndef PC_CLI_SETUP_ALLOTMENT_H
#define PC_CLI_SETUP_ALLOTMENT_H

#include "base/error.h"
#include "result/records.h"

/* Removes the other devices, if CTest allots any. It fails if an id names no device, or more than one. */
bool pc_keep_allotted_devices(const char *backend, pc_devices *devices, pc_error *error);

#endif
