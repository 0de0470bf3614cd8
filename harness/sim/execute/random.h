/* The random numbers from which a schedule is made. Nothing else may draw on them, and no address may decide
 * whether one is drawn, or the same seed would not give the same schedule. */
#ifndef PRIMCHECK_SIM_EXECUTE_RANDOM_H
#define PRIMCHECK_SIM_EXECUTE_RANDOM_H

#include "sim/common/machine.h"

/* This is SplitMix64. */
static inline uint64_t pc_sim_random(void) {
    uint64_t bits = pc_sim.random += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline uint32_t pc_sim_random_below(uint32_t limit) {
    return (uint32_t)((pc_sim_random() >> 32) * limit >> 32);
}

/* Whether to take a liberty (see detect/rules.h) where one is allowed. */
static inline bool pc_sim_dares(void) {
    return pc_sim_random_below(2) != 0 && !pc_sim.tame;
}

#endif
