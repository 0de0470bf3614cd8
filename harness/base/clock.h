/* The clock for time limits and budgets. */
#ifndef PC_BASE_CLOCK_H
#define PC_BASE_CLOCK_H

#include <time.h>

/* On a clock that all processes of the machine share, and that never goes back. */
static inline double pc_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
