#include "result/timing.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_times(const void *left, const void *right) {
    return (*(const float *)left > *(const float *)right) - (*(const float *)left < *(const float *)right);
}

/* Each sample is as likely to lie below the median as above, so how many do is binomial. */
static uint32_t samples_outside_interval(uint32_t count) {
    double term = ldexp(1, -(int)count);
    double tail = term;
    for (uint32_t spare = 0; spare < count / 2; spare++) {
        term *= (double)(count - spare) / (spare + 1);
        tail += term;
        if (tail > 0.005) {
            return spare;
        }
    }
    return 0;
}

pc_estimate pc_estimate_median(const float *samples, uint32_t count) {
    float *sorted = memcpy(pc_allocate(count, sizeof *sorted), samples, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_times);
    const uint32_t spare = samples_outside_interval(count);
    const pc_estimate estimate = {sorted[spare], ((double)sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
                                  sorted[count - 1 - spare]};
    free(sorted);
    return estimate;
}
