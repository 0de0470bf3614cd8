/* What `bench` measured of one subject on one case. */
#ifndef PC_RESULT_TIMING_H
#define PC_RESULT_TIMING_H

#include <stdint.h>

enum {
    PC_FEWEST_SAMPLES = 8,
    PC_USUAL_SAMPLES = 21,
    PC_MOST_SAMPLES = 99
};

/* All zeros is none. */
typedef struct pc_timing {
    uint32_t count;
    float samples[PC_MOST_SAMPLES]; /* milliseconds, as they were taken */
    uint64_t bytes;                 /* of the inputs, and of the outputs as far as they are defined */
    float copy_rate;                /* GB/s, read and written, of a plain copy among those samples */
} pc_timing;

/* The median lies between `low` and `high` with a chance of at least 99%, however the times are distributed.
 */
typedef struct pc_estimate {
    double low;
    double median;
    double high;
} pc_estimate;

pc_estimate pc_estimate_median(const float *samples, uint32_t count);

#endif
