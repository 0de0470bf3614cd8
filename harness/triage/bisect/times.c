#include "triage/bisect/times.h"

#include "run/record/devices.h"

#include <math.h>

/* Sets `estimate` if the build passes and gets a time. */
static bool time_build(const pc_speed_search *search, const pc_plan *usual, const pc_device_record *device,
                       pc_times *times, pc_estimate *estimate, pc_error *error) {
    pc_plan plan = *usual;
    plan.method.samples = search->samples;
    plan.devices = (pc_devices){pc_find_same_device(&usual->devices, device), 1};
    pc_outcome *outcome = &times->outcome;
    *outcome =
        (pc_outcome){.status = PC_SKIP, .detail = {"it is not built for the device that times the others"}};
    pc_timing timing = {0};
    if (plan.devices.items != NULL && !pc_probe_time(&plan, search->sought, outcome, &timing, error)) {
        return false;
    }
    const bool passed = outcome->status == PC_PASS || outcome->status == PC_NOTE;
    times->timed = passed && timing.count > 0;
    if (times->timed) {
        *estimate = pc_estimate_median(timing.samples, timing.count);
    } else if (passed) {
        *outcome = (pc_outcome){.status = PC_SKIP, .detail = {"bench gives such a case no time"}};
    }
    return true;
}

bool pc_time_builds(const pc_speed_search *search, pc_times *times, pc_error *error) {
    const pc_device_record *device = NULL;
    for (size_t i = 0; i < search->count; i++) {
        const pc_evidence *build = &search->evidence[i];
        times[i] = (pc_times){.outcome = build->outcome};
        device = device == NULL && build->plan != NULL ? &build->plan->devices.items[0] : device;
    }
    for (size_t round = 0; round < PC_ROUNDS; round++) {
        for (size_t turn = 0; turn < search->count; turn++) {
            const size_t i = round % 2 == 0 ? turn : search->count - 1 - turn;
            const pc_plan *plan = search->evidence[i].plan;
            if (plan != NULL && (round == 0 || times[i].timed) &&
                !time_build(search, plan, device, &times[i], &times[i].rounds[round], error)) {
                return false;
            }
        }
    }
    return true;
}

pc_speed_change pc_compare_rounds(const pc_times *before, const pc_times *after, double threshold) {
    const pc_speed_change first = pc_compare_times(before->rounds[0], after->rounds[0], threshold);
    const pc_speed_change second = pc_compare_times(before->rounds[1], after->rounds[1], threshold);
    return (pc_speed_change){.pace = first.pace == second.pace ? first.pace : PC_UNCLEAR,
                             .ratio = {fmin(first.ratio.low, second.ratio.low),
                                       sqrt(first.ratio.median * second.ratio.median),
                                       fmax(first.ratio.high, second.ratio.high)}};
}

/* A build that has only a part of the change counts as having it. */
void pc_take_sides(const pc_speed_search *search, const pc_times *times, pc_upgrade upgrade) {
    const pc_times *before = &times[upgrade.before - search->builds];
    const pc_times *after = &times[upgrade.after - search->builds];
    const pc_pace pace = pc_compare_rounds(before, after, search->threshold).pace;
    for (size_t i = 0; i < search->count; i++) {
        pc_showing showing = PC_UNCHECKED;
        if (times[i].timed) {
            const bool changed = pc_compare_rounds(before, &times[i], search->threshold).pace == pace;
            const bool unchanged = pc_compare_rounds(&times[i], after, search->threshold).pace == pace;
            showing = changed ? PC_FAILS : unchanged ? PC_PASSES : PC_UNCHECKED;
        }
        search->builds[i].showing = showing;
    }
}
