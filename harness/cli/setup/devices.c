#include "cli/setup/devices.h"

#include "base/json.h"
#include "cli/setup/allotment.h"
#include "cli/setup/selection.h"
#include "run/loader/hardware.h"
#include "run/record/placement.h"

#include <string.h>

/* CUDA source is built for one of sim's wave sizes only, and the other device then has nothing to check. */
static void keep_devices_with_modules(const pc_plan *plan) {
    for (size_t d = json_array_size(plan->devices); d-- > 0;) {
        const uint64_t lanes = pc_json_count(json_array_get(plan->devices, d), "wave_size");
        bool wanted = false;
        for (size_t s = 0; s < json_array_size(plan->selection.subjects); s++) {
            const uint64_t module = pc_json_count(json_array_get(plan->selection.subjects, s), "module");
            const uint64_t built =
                pc_json_count(json_array_get(plan->inventory->modules, module), "wave_size");
            wanted |= built == 0 || built == lanes;
        }
        if (!wanted && json_array_size(plan->devices) > 1) {
            json_array_remove(plan->devices, d);
        }
    }
}

bool pc_choose_devices(const pc_options *options, pc_plan *plan, pc_error *error) {
    json_t *numbers = pc_visible_numbers(plan->inventory->backend);
    pc_mark_partitions(plan->inventory->devices, numbers);
    json_decref(numbers);
    plan->devices = pc_select_devices(options, plan->inventory, error);
    if (plan->devices == NULL || pc_is_given(options, PC_OPTION_DEVICE)) {
        return plan->devices != NULL;
    }
    if (strcmp(plan->inventory->backend, "sim") != 0) {
        return pc_keep_allotted_devices(plan->inventory->backend, plan->devices, error);
    }
    if (pc_is_given(options, PC_OPTION_MODULES)) {
        keep_devices_with_modules(plan);
    }
    return true;
}

void pc_keep_first_of_each_model(const pc_plan *plan) {
    pc_set seen = {0};
    for (size_t d = 0; d < json_array_size(plan->devices);) {
        if (pc_set_add(&seen,
                       pc_sharing_key(json_array_get(plan->devices, d), plan->selection.every_device))) {
            d++;
        } else {
            json_array_remove(plan->devices, d);
        }
    }
    pc_set_free(&seen);
}
