/* The timed results of a benchmark run, and how they compare with another's. */
#ifndef PC_TRIAGE_ANALYSIS_SPEEDS_H
#define PC_TRIAGE_ANALYSIS_SPEEDS_H

#include "base/error.h"
#include "result/records.h"
#include "result/timing.h"

#include <jansson.h>

typedef struct pc_speed {
    char *subject;
    char *case_name;
    char *series;      /* the case's name without n */
    const char *model; /* of its device */
    uint32_t device;
    uint64_t n;
    pc_estimate milliseconds;
    uint64_t bytes;
    double copy_rate;
} pc_speed;

/* Sorted by series, model, n, subject and device. All zeros is an empty one. */
typedef struct pc_speeds {
    pc_speed *items;
    size_t count;
    pc_devices devices; /* which hold the text of the models */
} pc_speeds;

/* Reads none unless the run is a benchmark. Free them whether or not this worked. */
bool pc_speeds_read(pc_speeds *speeds, const char *folder, const json_t *run, pc_error *error);
void pc_speeds_free(pc_speeds *speeds);

/* Of items, and of bytes, in 10^9 a second. */
double pc_item_rate(const pc_speed *speed);
double pc_byte_rate(const pc_speed *speed);

typedef enum pc_pace {
    PC_SLOWER,
    PC_UNTIMED, /* only the old run has a time */
    PC_FASTER,
    PC_UNCLEAR, /* the medians differ by more than the threshold, but the interval reaches within it */
    PC_SAME,
    PC_PACE_COUNT
} pc_pace;

typedef struct pc_speed_change {
    pc_pace pace;
    const pc_speed *new; /* NULL if it is untimed */
    pc_estimate ratio;   /* of the new time to the old */
} pc_speed_change;

/* `threshold` is a share of the old time, such as 0.02. */
pc_speed_change pc_compare_speed(const pc_speed *old, const pc_speeds *new, double threshold);

/* The same for two times alone, so that `new` is NULL. */
pc_speed_change pc_compare_times(pc_estimate was, pc_estimate is, double threshold);

#endif
