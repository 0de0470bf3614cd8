#include "cli/setup/devices.h"

#include "cli/setup/allotment.h"
#include "cli/setup/selection.h"
#include "result/backends.h"
#include "run/record/devices.h"

/* CUDA source is built for one of sim's wave sizes only, and the other device then has nothing to check. */
static void keep_devices_with_modules(pc_plan *plan) {
    const pc_subjects *subjects = &plan->selection.subjects;
    for (size_t d = plan->devices.count; d-- > 0;) {
        bool wanted = false;
        for (size_t s = 0; s < subjects->count; s++) {
            const pc_module_record *module =
                pc_find_module(&plan->inventory->modules, subjects->items[s].module);
            wanted |= pc_fits_device(module, &plan->devices.items[d]);
        }
        if (!wanted && plan->devices.count > 1) {
            pc_devices_remove(&plan->devices, d);
        }
    }
}

bool pc_choose_devices(const pc_options *options, pc_plan *plan, pc_error *error) {
    if (!pc_select_devices(options, plan->inventory, &plan->devices, error)) {
        return false;
    }
    if (pc_is_given(options, PC_OPTION_DEVICE)) {
        return true;
    }
    if (!pc_capabilities_of(plan->inventory->backend)->simulated) {
        return pc_keep_allotted_devices(plan->inventory->backend, &plan->devices, error);
    }
    if (pc_is_given(options, PC_OPTION_MODULES)) {
        keep_devices_with_modules(plan);
    }
    return true;
}

void pc_keep_first_of_each_model(pc_plan *plan) {
    pc_set seen = {0};
    for (size_t d = 0; d < plan->devices.count;) {
        if (pc_set_add(&seen, pc_sharing_key(&plan->devices.items[d], plan->selection.every_device))) {
            d++;
        } else {
            pc_devices_remove(&plan->devices, d);
        }
    }
    pc_set_free(&seen);
}
