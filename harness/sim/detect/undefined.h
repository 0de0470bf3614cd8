/* Values that a kernel may move and compute with, but not use: what it reads from unwritten memory, from a
 * place where writes raced, or from a lane that takes no part in a shuffle. Only interpreted code can follow
 * such a value through its registers, so that the finding waits for the use. */
#ifndef PRIMCHECK_SIM_DETECT_UNDEFINED_H
#define PRIMCHECK_SIM_DETECT_UNDEFINED_H

#include "sim/common/machine.h"
#include "sim/detect/shadow.h"

/* Stands for the read or the shuffle that a value came from. */
typedef uint32_t pc_sim_cause;

typedef struct pc_sim_undefined {
    uint32_t bytes; /* one bit for each; 0 if the value is defined */
    pc_sim_cause cause;
} pc_sim_undefined;

/* Says which of up to 16 bytes that the current thread is about to read at the site are undefined. None is,
 * if the finding is suppressed there. pc_sim_check_quickly refuses any read for which this has something to
 * say.
 */
pc_sim_undefined pc_sim_find_undefined(const pc_sim_region *region, uintptr_t address, uint32_t bytes,
                                       uintptr_t site);

/* The same for a read that is known to find some bytes unwritten. `unwritten` has a bit for each. */
pc_sim_undefined pc_sim_read_unwritten(const pc_sim_region *region, uintptr_t address, uint32_t unwritten,
                                       uintptr_t site);

/* Whether the harness or the host may read the region with no check. */
bool pc_sim_is_output(const pc_sim_region *region);

/* Follows the check of a store whose value is undefined. A store to host memory, or to an array of the
 * harness other than the scratch, is a use. Elsewhere the bytes stay undefined until they are written again.
 */
void pc_sim_store_undefined(const pc_sim_region *region, uintptr_t address, pc_sim_undefined stored,
                            uintptr_t site);

/* For a shuffle by the current thread from a lane that takes no part. */
pc_sim_cause pc_sim_absent_lane(uint32_t lane, uintptr_t site);

/* Reports that the current thread uses such a value. `use` is "a branch", "an address" or "an atomic".
 * Returns false if that is suppressed. Otherwise the caller should halt the thread, as after
 * pc_sim_check_access. */
bool pc_sim_report_use(pc_sim_cause cause, const char *use, uintptr_t site);

/* Makes the bytes of two racing writes undefined. Returns false under the spec's rules, and if they lie where
 * their use could not be seen. */
bool pc_sim_defer_race(const pc_sim_race *race);

/* A copy by the runtime is a use of bytes where writes raced. To it, other undefined bytes are unwritten. */
void pc_sim_check_copied(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site);

/* For the end of a watch. */
void pc_sim_forget_causes(void);

#endif
