/* The `race` check between commands: kernels, copies, fills, and allocations and frees in a stream. Each runs
 * as soon as it is enqueued. Vector clocks say which earlier ones a GPU need not have finished by then, and
 * its footprint is compared with theirs. A caller is a host thread from which the harness calls subjects. */
#ifndef PRIMCHECK_SIM_DETECT_COMMANDS_H
#define PRIMCHECK_SIM_DETECT_COMMANDS_H

#include "sim/common/machine.h"

/* A set of commands: the number of the latest one in each chain. Commands are numbered as they are enqueued,
 * and in a chain each is ordered after the one before. All zeros is the empty set. */
typedef struct pc_sim_clock {
    uint64_t *latest;
    size_t count;
} pc_sim_clock;

void pc_sim_join_clock(pc_sim_clock *clock, const pc_sim_clock *other);
void pc_sim_clear_clock(pc_sim_clock *clock);
bool pc_sim_clock_covers(const pc_sim_clock *clock, const pc_sim_clock *other);

/* The commands that the current caller has waited for. */
extern pc_sim_clock pc_sim_host_clock;

/* A stream, as this check sees it. */
typedef struct pc_sim_queue {
    const char *name;
    pc_sim_clock clock; /* ordered before its next command */
} pc_sim_queue;

/* These enclose a command. `actor` is such as "a copy", or NULL for the harness. */
void pc_sim_begin_command(pc_sim_queue *queue, const char *actor);
void pc_sim_end_command(void);

/* These say what the current command does. An idle write stores what was there, and so cannot disturb another
 * call. `code` is an address near the kernel's sites. */
void pc_sim_command_touches(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site);
void pc_sim_command_is_idle(void);
void pc_sim_command_launches(uintptr_t code);

/* For an atomic that sets a word back to 0. Between calls it counts as a plain write, since a counter that
 * resets itself serves only one call at a time. */
void pc_sim_command_resets(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site);

/* For an atomic or volatile write that can tell the host how far the kernel has come. */
void pc_sim_command_signals(const pc_sim_region *region, uintptr_t address, size_t bytes);

/* A quick test that is true if the next may be, for any bytes of a region that is open to the host. */
bool pc_sim_may_be_in_use(const pc_sim_region *region);

/* Whether an access by the host would conflict with a command that it has not waited for. */
bool pc_sim_is_in_use(uintptr_t address, size_t bytes, uint32_t kind);

/* Reports such a conflict, unless the host polls such a signal. Either way the host has then waited for that
 * command. */
void pc_sim_check_host_use(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site);

/* The host waits for every command. */
void pc_sim_wait_for_commands(void);

/* The same for the harness, which answers for all callers: every command is retired. */
void pc_sim_retire_commands(void);

/* A new caller has waited only for what earlier ones had when they last released a lock. */
void pc_sim_change_caller(void);
void pc_sim_release_lock(void);

/* For memory that is freed, since its addresses may be used again. */
void pc_sim_forget_memory(const pc_sim_region *freed);
uint64_t pc_sim_next_command(void);

/* Must come before the shadow forgets its accesses. */
void pc_sim_save_footprints(void);

/* Whether a command that is not retired wrote to memory that outlasts its call. */
bool pc_sim_has_lasting_writes(void);

#endif
