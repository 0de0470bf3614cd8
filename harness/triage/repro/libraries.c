/* The vendors' libraries, and which of their calls a subject's name stands for. */
#include "triage/repro/call.h"

#include "base/memory.h"

#include <string.h>

static const pc_library libraries[] = {
    {"cub", "CUB", "CUB_VERSION", {"cub/", ".cuh"}, false, {pc_cub_calls, pc_cub_group_calls}},
    {"hipcub", "hipCUB", "HIPCUB_VERSION", {"hipcub/", ".hpp"}, true, {pc_cub_calls, pc_cub_group_calls}},
    {"thrust", "Thrust", "THRUST_VERSION", {"thrust/", ".h"}, false, {pc_thrust_calls}},
    {"rocthrust", "rocThrust", "ROCTHRUST_VERSION", {"thrust/", ".h"}, true, {pc_thrust_calls}},
    {"rocprim",
     "rocPRIM",
     "ROCPRIM_VERSION",
     {"rocprim/", ".hpp"},
     true,
     {pc_rocprim_calls, pc_rocprim_group_calls}},
};

pc_vendor pc_find_vendor(const char *subject) {
    for (const pc_library *library = libraries; library < libraries + PC_COUNT(libraries); library++) {
        const size_t length = strlen(library->family);
        const bool in_family = strncmp(subject, library->family, length) == 0 && subject[length] == '/';
        for (size_t list = 0; in_family && list < PC_COUNT(library->calls); list++) {
            for (const pc_vendor_call *call = library->calls[list]; call != NULL && call->name != NULL;
                 call++) {
                if (strcmp(subject + length + 1, call->name) == 0) {
                    return (pc_vendor){library, call};
                }
            }
        }
    }
    return (pc_vendor){0};
}
