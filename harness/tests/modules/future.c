/* A module from a release with another interface. */
#include "primcheck/module.h"

const pc_module *primcheck_module(void) {
    static const pc_module module = {.interface_version = PC_INTERFACE_VERSION + 1};
    return &module;
}
