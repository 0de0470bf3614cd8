#include "result/phases.h"

#include "base/memory.h"
#include "base/text.h"
#include "result/timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The count, if there is none of that name. */
static uint32_t place_of(const pc_phases *phases, const char *name) {
    uint32_t place = 0;
    while (place < phases->count && strcmp(phases->names[place], name) != 0) {
        place++;
    }
    return place;
}

static float time_in(const pc_phases *phases, const char *name) {
    const uint32_t place = place_of(phases, name);
    return place < phases->count ? phases->milliseconds[place] : 0;
}

void pc_add_phase_time(pc_phases *phases, const char *name, double milliseconds) {
    char kept[sizeof phases->names[0]];
    snprintf(kept, sizeof kept, "%s", name);
    pc_make_printable(kept);
    const uint32_t place = place_of(phases, kept);
    if (place < PC_MOST_PHASES) {
        phases->count += place == phases->count;
        memcpy(phases->names[place], kept, sizeof kept);
        phases->milliseconds[place] += (float)milliseconds;
    }
}

void pc_take_longer_phases(pc_phases *phases, const pc_phases *other) {
    for (uint32_t i = 0; i < other->count; i++) {
        const float excess = other->milliseconds[i] - time_in(phases, other->names[i]);
        pc_add_phase_time(phases, other->names[i], excess > 0 ? excess : 0);
    }
}

pc_phases pc_median_phases(const pc_phases *runs, size_t count) {
    pc_phases medians = runs[0];
    float *times = pc_allocate(count, sizeof *times);
    for (uint32_t phase = 0; phase < medians.count; phase++) {
        for (size_t run = 0; run < count; run++) {
            times[run] = time_in(&runs[run], medians.names[phase]);
        }
        medians.milliseconds[phase] = (float)pc_estimate_median(times, (uint32_t)count).median;
    }
    free(times);
    return medians;
}
