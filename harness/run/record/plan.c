#include "run/record/plan.h"

#include "result/backends.h"
#include "run/process/process.h"

enum {
    DEFAULT_TIMEOUT_SECONDS = 30,
    SIMULATED_ITEMS_A_SECOND = 50, /* a segmented sort may give each item a block, in each of its passes */
    SLOWDOWN = 20                  /* that is allowed for a driver that compiles, or for a wrapper */
};

void pc_keep_only_device(pc_plan *plan, uint32_t index) {
    pc_device_record *only = (pc_device_record *)pc_find_device(&plan->devices, index);
    plan->devices = (pc_devices){only, only != NULL ? 1 : 0};
}

/* On a simulated backend the default grows with n, so that a slow machine changes no verdict there. */
double pc_time_limit(const pc_plan *plan, uint64_t n) {
    if (plan->method.timeout_seconds > 0) {
        return plan->method.timeout_seconds;
    }
    const bool simulated = pc_capabilities_of(plan->inventory->backend)->simulated;
    const double usual = DEFAULT_TIMEOUT_SECONDS + (simulated ? (double)n / SIMULATED_ITEMS_A_SECOND : 0);
    return plan->method.jit || plan->method.wrap != NULL ? SLOWDOWN * usual : usual;
}

/* The driver may have to compile the device's checks first. */
double pc_start_limit(const pc_plan *plan) {
    return PC_START_SECONDS * (plan->method.jit ? SLOWDOWN : 1);
}
