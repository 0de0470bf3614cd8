/* Writes registers, and follows the undefined bits in them. */
#ifndef PRIMCHECK_SIM_PTX_RUN_REGISTERS_H
#define PRIMCHECK_SIM_PTX_RUN_REGISTERS_H

#include "sim/ptx/run/state.h"

/* Returns the lanes in which a predicate holds. */
uint32_t pc_ptx_true_lanes(const pc_ptx_lanes *predicate);

/* These give a register defined values in some lanes. */
void pc_ptx_set(const pc_ptx_run *run, pc_ptx_slot slot, uint32_t lanes, const pc_ptx_lanes *values);
void pc_ptx_set_all(const pc_ptx_run *run, pc_ptx_slot slot, uint32_t lanes, uint64_t value);

/* Copies between the registers of two functions, undefined bits and all. */
void pc_ptx_move(const pc_ptx_run *to, pc_ptx_slot to_slot, const pc_ptx_run *from, pc_ptx_slot from_slot,
                 uint32_t lanes);

static inline uint32_t pc_ptx_undefined_lanes(const pc_ptx_run *run, pc_ptx_slot slot) {
    const bool kept = run->wave->has_undefined && slot != 0 && slot < PC_PTX_CONSTANT;
    return kept ? run->wave->undefined[run->base + slot].lanes : 0;
}

/* Adds to `into` the bits among `mask` that are undefined in a lane of a register, as those of `to_lane`. */
void pc_ptx_gather_undefined(const pc_ptx_run *run, pc_ptx_slot slot, uint32_t lane, uint64_t mask,
                             pc_ptx_undefined *into, uint32_t to_lane);
void pc_ptx_add_undefined(pc_ptx_undefined *into, uint32_t lane, uint64_t bits, pc_sim_cause cause);

/* Follows pc_ptx_set. */
void pc_ptx_set_undefined(const pc_ptx_run *run, pc_ptx_slot slot, const pc_ptx_undefined *undefined);

/* Reports the use of a lane's undefined value. Unless that is suppressed, it halts the lane and returns
 * false. */
bool pc_ptx_allow_use(pc_ptx_run *run, uint32_t lane, pc_sim_cause cause, const char *use, uint32_t site);

/* The same for a register's bits among `mask`. Returns the lanes that may go on. */
uint32_t pc_ptx_use(pc_ptx_run *run, pc_ptx_slot slot, uint32_t lanes, uint64_t mask, const char *use,
                    uint32_t site);

/* Executes a formula in any lanes, whether or not its sources are defined. */
void pc_ptx_compute_lanes(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes);

#endif
