#include "triage/analysis/speeds.h"

#include "base/json.h"
#include "base/memory.h"
#include "result/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* From one process to the next, the time of a launch moves by about this much, however steady each one's
 * samples are. */
#define LAUNCH_MILLISECONDS 0.003

/* A printed name has its n in decimal, after a colon or a comma. */
static char *without_n(const char *name, uint64_t *n) {
    const char *found = strstr(name, ":n=") != NULL ? strstr(name, ":n=") : strstr(name, ",n=");
    if (found == NULL) {
        return pc_format("%s", name);
    }
    char *rest = NULL;
    *n = strtoull(found + strlen(":n="), &rest, 10);
    return pc_format("%.*s%s", (int)(found - name) + (rest[0] != '\0'), name, rest + (rest[0] != '\0'));
}

static void take_speed(const pc_result *result, void *context) {
    pc_speeds *self = context;
    if (result->timing.count == 0 || (result->status != PC_PASS && result->status != PC_NOTE)) {
        return;
    }
    const pc_device_record *device = pc_find_device(&self->devices, result->device);
    pc_speed *speed = PC_PUSH(self->items, self->count);
    *speed = (pc_speed){.subject = pc_format("%s", result->subject),
                        .case_name = pc_format("%s", result->case_name),
                        .model = device != NULL ? device->model : "",
                        .device = result->device,
                        .milliseconds = pc_estimate_median(result->timing.samples, result->timing.count),
                        .bytes = result->timing.bytes,
                        .copy_rate = result->timing.copy_rate};
    speed->series = without_n(result->case_name, &speed->n);
}

static int compare_speeds(const void *left, const void *right) {
    const pc_speed *a = left;
    const pc_speed *b = right;
    int order = strcmp(a->series, b->series);
    order = order != 0 ? order : strcmp(a->model, b->model);
    order = order != 0 ? order : (a->n > b->n) - (a->n < b->n);
    order = order != 0 ? order : strcmp(a->subject, b->subject);
    return order != 0 ? order : (a->device > b->device) - (a->device < b->device);
}

bool pc_speeds_read(pc_speeds *speeds, const char *folder, const json_t *run, pc_error *error) {
    *speeds = (pc_speeds){0};
    if (pc_json_count(run, "samples") == 0) {
        return true;
    }
    speeds->devices = pc_devices_from_json(json_object_get(run, "devices"));
    const bool ok = pc_read_results(folder, take_speed, speeds, error);
    if (speeds->count > 0) {
        qsort(speeds->items, speeds->count, sizeof *speeds->items, compare_speeds);
    }
    return ok;
}

void pc_speeds_free(pc_speeds *speeds) {
    for (size_t i = 0; i < speeds->count; i++) {
        free(speeds->items[i].subject);
        free(speeds->items[i].case_name);
        free(speeds->items[i].series);
    }
    free(speeds->items);
    pc_devices_free(&speeds->devices);
}

double pc_item_rate(const pc_speed *speed) {
    return speed->n > 0 ? 1e-6 * (double)speed->n / speed->milliseconds.median : 0;
}

double pc_byte_rate(const pc_speed *speed) {
    return speed->bytes > 0 ? 1e-6 * (double)speed->bytes / speed->milliseconds.median : 0;
}

/* Finds the time to compare an old one with. It prefers the same device, then the same model, then any. */
static const pc_speed *counterpart(const pc_speed *old, const pc_speeds *speeds) {
    size_t low = 0;
    for (size_t high = speeds->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const bool before = strcmp(speeds->items[middle].series, old->series) < 0;
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    const pc_speed *best = NULL;
    int best_likeness = -1;
    for (size_t i = low; i < speeds->count && strcmp(speeds->items[i].series, old->series) == 0; i++) {
        const pc_speed *next = &speeds->items[i];
        const int likeness = 2 * (strcmp(next->model, old->model) == 0) + (next->device == old->device);
        if (next->n == old->n && likeness > best_likeness && strcmp(next->subject, old->subject) == 0) {
            best = next;
            best_likeness = likeness;
        }
    }
    return best;
}

pc_speed_change pc_compare_times(pc_estimate was, pc_estimate is, double threshold) {
    pc_speed_change change = {0};
    const double margin = 1 + fmax(threshold, LAUNCH_MILLISECONDS / fmin(was.median, is.median));
    change.ratio = (pc_estimate){is.low / was.high, is.median / was.median, is.high / was.low};
    if (change.ratio.low > margin) {
        change.pace = PC_SLOWER;
    } else if (change.ratio.high < 1 / margin) {
        change.pace = PC_FASTER;
    } else if (change.ratio.median > margin || change.ratio.median < 1 / margin) {
        change.pace = PC_UNCLEAR;
    } else {
        change.pace = PC_SAME;
    }
    return change;
}

pc_speed_change pc_compare_speed(const pc_speed *old, const pc_speeds *new, double threshold) {
    const pc_speed *found = counterpart(old, new);
    if (found == NULL) {
        return (pc_speed_change){.pace = PC_UNTIMED};
    }
    pc_speed_change change = pc_compare_times(old->milliseconds, found->milliseconds, threshold);
    change.new = found;
    return change;
}
