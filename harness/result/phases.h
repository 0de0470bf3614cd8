/* The time that a subject took in each phase that it named. */
#ifndef PC_RESULT_PHASES_H
#define PC_RESULT_PHASES_H

#include <stddef.h>
#include <stdint.h>

enum {
    PC_MOST_PHASES = 8
};

typedef struct pc_phases {
    uint32_t count;
    char names[PC_MOST_PHASES][16];
    float milliseconds[PC_MOST_PHASES];
} pc_phases;

/* Adds to the phase of that name, or begins one if there is room. */
void pc_add_phase_time(pc_phases *phases, const char *name, double milliseconds);

/* Gives each phase the longer of its two times. */
void pc_take_longer_phases(pc_phases *phases, const pc_phases *other);

/* For each phase of the first run, its median over all. */
pc_phases pc_median_phases(const pc_phases *runs, size_t count);

#endif
