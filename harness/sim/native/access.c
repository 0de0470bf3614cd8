/* The hooks for plain loads and stores, and for memcpy, memmove and memset. */
#include "sim/common/machine.h"
#include "sim/detect/bounds.h"
#include "sim/detect/commands.h"
#include "sim/detect/lockstep.h"
#include "sim/detect/progress.h"
#include "sim/detect/race.h"
#include "sim/detect/region.h"
#include "sim/detect/rules.h"
#include "sim/detect/shadow.h"
#include "sim/detect/shared.h"
#include "sim/execute/schedule.h"
#include "sim/native/hook.h"
#include "sim/native/threads.h"

#include <string.h>

/* To copy a struct, gcc calls the write hook, then the read hook, and then copies. No other thread may run in
 * between, so a read yields only if the access before it was a read too. */
PC_SIM_INLINE void preempt_if_due(uint32_t kind) {
    if (kind == PC_SIM_WRITE) {
        pc_sim_settle_write();
    }
    pc_sim.accesses_left--;
    if (pc_sim.accesses_left < (kind == PC_SIM_WRITE ? 0 : -1)) {
        pc_sim.wave->spins = 0;
        pc_sim_yield(PC_SIM_YIELD_TO_WAVES);
    }
}

/* Checks a plain access of any size and alignment, in host or device code. */
__attribute__((noinline)) static void check_plain(const void *memory, size_t bytes, uint32_t kind,
                                                  uintptr_t site) {
    PC_SIM_LOCKED;
    const uintptr_t address = (uintptr_t)memory;
    if (pc_sim.thread == NULL) {
        pc_sim_check_host_access(address, site);
        pc_sim_check_host_use(address, bytes, kind, site);
        return;
    }
    pc_sim_region *region = bytes == 0 ? NULL : pc_sim_locate(address, bytes, kind, site);
    if (region == NULL) {
        return;
    }
    if (kind == PC_SIM_WRITE && region->space == PC_SIM_SHARED && pc_sim_needs_lockstep(site)) {
        pc_sim_let_lanes_catch_up();
    }
    preempt_if_due(kind);
    pc_sim_trace_access(address);
    const bool reads = kind == PC_SIM_READ && !pc_sim_fill_unwritten(region, address, bytes, site);
    if (!pc_sim_check_access(region, address, bytes, kind, reads, site)) {
        pc_sim_halt_thread();
    }
}

/* Does the work of check_plain for the usual access, and returns false for any other. It calls nothing, so
 * that the hooks save no registers. */
PC_SIM_INLINE bool check_usual(uintptr_t address, uint32_t shift, uint32_t kind, uintptr_t site) {
    const size_t bytes = (size_t)1 << shift;
    if (address - pc_sim.stack < PC_SIM_STACK_BYTES) {
        return true;
    }
    if (pc_sim.accesses_left <= 0 || address % bytes != 0 ||
        (kind == PC_SIM_WRITE && pc_sim.write_conflict)) {
        return false;
    }
    const pc_sim_region *region = pc_sim_shared_region(address, bytes);
    const bool global = region == NULL;
    if (global) {
        region = *pc_sim_likely_region(site);
        if (region == NULL || !pc_sim_holds(region, address, bytes)) {
            return false;
        }
    } else if (kind == PC_SIM_WRITE && !pc_sim_is_plainly_free(site)) {
        return false;
    }
    if (!pc_sim_check_quickly(region, address, shift, kind, site)) {
        return false;
    }
    pc_sim_trace_access(address);
    pc_sim.accesses_left--;
    pc_sim.changes += kind == PC_SIM_WRITE && global;
    return true;
}

#define ACCESS_HOOK(name, shift, kind)                                                                       \
    PC_SIM_TSAN(void, name, const void *memory) {                                                            \
        if (!check_usual((uintptr_t)memory, shift, kind, PC_SIM_SITE)) {                                     \
            check_plain(memory, 1U << (shift), kind, PC_SIM_SITE);                                           \
        }                                                                                                    \
    }

ACCESS_HOOK(read1, 0, PC_SIM_READ)
ACCESS_HOOK(read2, 1, PC_SIM_READ)
ACCESS_HOOK(read4, 2, PC_SIM_READ)
ACCESS_HOOK(read8, 3, PC_SIM_READ)
ACCESS_HOOK(read16, 4, PC_SIM_READ)
ACCESS_HOOK(write1, 0, PC_SIM_WRITE)
ACCESS_HOOK(write2, 1, PC_SIM_WRITE)
ACCESS_HOOK(write4, 2, PC_SIM_WRITE)
ACCESS_HOOK(write8, 3, PC_SIM_WRITE)
ACCESS_HOOK(write16, 4, PC_SIM_WRITE)

/* clang has hooks of their own for accesses that may be misaligned, and for a look-up of a virtual function.
 */
ACCESS_HOOK(unaligned_read2, 1, PC_SIM_READ)
ACCESS_HOOK(unaligned_read4, 2, PC_SIM_READ)
ACCESS_HOOK(unaligned_read8, 3, PC_SIM_READ)
ACCESS_HOOK(unaligned_read16, 4, PC_SIM_READ)
ACCESS_HOOK(unaligned_write2, 1, PC_SIM_WRITE)
ACCESS_HOOK(unaligned_write4, 2, PC_SIM_WRITE)
ACCESS_HOOK(unaligned_write8, 3, PC_SIM_WRITE)
ACCESS_HOOK(unaligned_write16, 4, PC_SIM_WRITE)
ACCESS_HOOK(vptr_read, 3, PC_SIM_READ)

void pc_sim_read_only(const void *memory, size_t bytes) {
    const uintptr_t address = (uintptr_t)memory;
    const pc_sim_region *region = pc_sim.thread == NULL ? NULL : pc_sim_find_region(address, bytes);
    if (region != NULL) {
        pc_sim_check_read_only(region, address, bytes, PC_SIM_OWN_SITE);
    }
}

PC_SIM_TSAN(void, init, void) {
}

PC_SIM_TSAN(void, read_range, const void *memory, size_t bytes) {
    check_plain(memory, bytes, PC_SIM_READ, PC_SIM_SITE);
}

PC_SIM_TSAN(void, write_range, const void *memory, size_t bytes) {
    check_plain(memory, bytes, PC_SIM_WRITE, PC_SIM_SITE);
}

PC_SIM_TSAN(void, vptr_update, const void *memory) {
    check_plain(memory, sizeof(void *), PC_SIM_WRITE, PC_SIM_SITE);
}

/* In host code, memcpy, memmove and memset are not checked: a subject in plain C may do its work there. */

static void *move(void *to, const void *from, size_t bytes, uintptr_t site) {
    if (pc_sim_is_device_code()) {
        check_plain(from, bytes, PC_SIM_READ, site);
        check_plain(to, bytes, PC_SIM_WRITE, site);
    }
    return bytes == 0 ? to : memmove(to, from, bytes);
}

static void *fill(void *memory, int byte, size_t bytes, uintptr_t site) {
    if (pc_sim_is_device_code()) {
        check_plain(memory, bytes, PC_SIM_WRITE, site);
    }
    return bytes == 0 ? memory : memset(memory, byte, bytes);
}

/* The linker redirects the calls of g++'s code. clang names hooks itself. */
#define MEMORY_HOOKS(name, prefix)                                                                           \
    PC_SIM_HOOK(void *, name##_copy, prefix "memcpy", (void *to, const void *from, size_t bytes)) {          \
        return move(to, from, bytes, PC_SIM_OWN_SITE);                                                       \
    }                                                                                                        \
    PC_SIM_HOOK(void *, name##_move, prefix "memmove", (void *to, const void *from, size_t bytes)) {         \
        return move(to, from, bytes, PC_SIM_OWN_SITE);                                                       \
    }                                                                                                        \
    PC_SIM_HOOK(void *, name##_fill, prefix "memset", (void *memory, int byte, size_t bytes)) {              \
        return fill(memory, byte, bytes, PC_SIM_SITE);                                                       \
    }

MEMORY_HOOKS(wrapped, "__wrap_")
MEMORY_HOOKS(named, "__tsan_")
