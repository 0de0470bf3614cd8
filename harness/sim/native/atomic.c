/* The hooks for atomic and volatile accesses, at which other threads may run first. */
#include "sim/execute/atomic.h"
#include "sim/common/machine.h"
#include "sim/detect/bounds.h"
#include "sim/detect/commands.h"
#include "sim/detect/race.h"
#include "sim/detect/rules.h"
#include "sim/detect/shadow.h"
#include "sim/execute/schedule.h"
#include "sim/native/hook.h"
#include "sim/native/threads.h"

#include <string.h>

/* Lets other threads run first, checks the access, and returns the value that it is to see. */
static pc_sim_bits check(const pc_sim_atomic_call *call, pc_sim_region *region) {
    const uintptr_t address = (uintptr_t)call->address;
    pc_sim_settle_write();
    const pc_sim_yield_kind yield =
        pc_sim_yield_before_atomic(region, address, pc_sim_is_poll(call), call->site);
    const bool keeps_guess =
        pc_sim.tame && call->op == PC_SIM_COMPARE_EXCHANGE && yield != PC_SIM_YIELD_SPINNING;
    if (yield != PC_SIM_NO_YIELD && !keeps_guess) {
        pc_sim_yield(yield);
    }
    pc_sim.thread->path++;
    /* An exchange is often used as a store, with its result dropped. */
    const bool reads = call->op == PC_SIM_LOAD
                           ? !pc_sim_fill_unwritten(region, address, call->bytes, call->site)
                           : call->op != PC_SIM_STORE && call->op != PC_SIM_EXCHANGE;
    pc_sim_seen seen;
    if (!pc_sim_check_atomic(call, region, reads, &seen)) {
        pc_sim_halt_thread();
    }
    if (seen.unwritten && reads &&
        !(call->op == PC_SIM_LOAD &&
          pc_sim_give_fill(region, address, call->bytes, call->site, &seen.value)) &&
        pc_sim_report_unwritten(region, address, call->site)) {
        pc_sim_halt_thread();
    }
    return seen.value;
}

/* The module's host code is instrumented too, and may have threads of its own. */
static uint64_t apply_on_host(const pc_sim_atomic_call *call) {
    const uint64_t old = (uint64_t)pc_sim_apply_atomic(call);
    if (call->op != PC_SIM_LOAD) {
        pc_sim_release_lock();
    }
    return old;
}

static uint64_t run_atomic(pc_sim_atomic_call call) {
    PC_SIM_LOCKED;
    if (pc_sim.thread == NULL) {
        return apply_on_host(&call);
    }
    const uintptr_t address = (uintptr_t)call.address;
    call.scope = PC_SIM_DEVICE_SCOPE;
    if (address == pc_sim.thread->narrow_address) {
        call.scope = PC_SIM_BLOCK_SCOPE;
        pc_sim.thread->narrow_address = 0;
    }
    const uint32_t kind = call.op == PC_SIM_LOAD ? PC_SIM_ATOMIC : PC_SIM_ATOMIC | PC_SIM_WRITE;
    pc_sim_region *region = pc_sim_locate(address, call.bytes, kind, call.site);
    if (region == NULL) {
        return (uint64_t)pc_sim_apply_atomic(&call);
    }
    if ((address & (call.bytes - 1)) != 0) {
        pc_sim_report_misaligned(address, call.bytes, call.site);
    }
    const pc_sim_bits seen = check(&call, region);
    pc_sim_apply_atomic(&call);
    return (uint64_t)seen;
}

#define RUN_ATOMIC(...) run_atomic((pc_sim_atomic_call){__VA_ARGS__, .site = PC_SIM_OWN_SITE})

uint64_t pc_sim_atomic(pc_sim_atomic_op op, void *address, uint32_t bytes, uint64_t value,
                       uint64_t expected) {
    return RUN_ATOMIC(op, address, bytes, value, expected, __ATOMIC_RELAXED);
}

void pc_sim_narrow_atomic(const volatile void *address) {
    if (pc_sim_is_device_code()) {
        pc_sim.thread->narrow_address = (uintptr_t)address;
    }
}

static void check_volatile(const void *memory, size_t bytes, uint32_t kind, uintptr_t site) {
    PC_SIM_LOCKED;
    const uintptr_t address = (uintptr_t)memory;
    if (pc_sim.thread == NULL) {
        pc_sim_check_host_access(address, site);
        pc_sim_check_host_use(address, bytes, kind, site);
        return;
    }
    pc_sim_region *region = pc_sim_locate(address, bytes, kind, site);
    if (region == NULL) {
        return;
    }
    const pc_sim_atomic_call call = {.op = kind == PC_SIM_READ ? PC_SIM_LOAD : PC_SIM_STORE,
                                     .address = pc_sim_pointer(address),
                                     .bytes = (uint32_t)bytes,
                                     .order = __ATOMIC_RELAXED,
                                     .site = site,
                                     .is_volatile = true};
    const pc_sim_bits seen = check(&call, region);
    if (kind == PC_SIM_READ && memcmp(memory, &seen, bytes) != 0) {
        pc_sim_show_briefly(address, &seen, call.bytes);
    }
}

#define VOLATILE_HOOK(name, bytes, kind)                                                                     \
    PC_SIM_TSAN(void, name##bytes, const void *memory) {                                                     \
        check_volatile(memory, bytes, kind, PC_SIM_OWN_SITE);                                                \
    }

#define VOLATILE_HOOKS(bytes)                                                                                \
    VOLATILE_HOOK(volatile_read, bytes, PC_SIM_READ)                                                         \
    VOLATILE_HOOK(volatile_write, bytes, PC_SIM_WRITE)                                                       \
    VOLATILE_HOOK(unaligned_volatile_read, bytes, PC_SIM_READ)                                               \
    VOLATILE_HOOK(unaligned_volatile_write, bytes, PC_SIM_WRITE)

VOLATILE_HOOKS(1)
VOLATILE_HOOKS(2)
VOLATILE_HOOKS(4)
VOLATILE_HOOKS(8)
VOLATILE_HOOKS(16)

#define RUN_SIZED(bits, op, value, expected)                                                                 \
    (uint##bits##_t) RUN_ATOMIC(op, memory, (bits) / 8, value, expected, order)

#define UPDATE_HOOK(bits, name, op)                                                                          \
    PC_SIM_TSAN(uint##bits##_t, atomic##bits##_##name, void *memory, uint##bits##_t value, int order) {      \
        return RUN_SIZED(bits, op, value, 0);                                                                \
    }

#define COMPARE_HOOK(bits, name)                                                                             \
    PC_SIM_TSAN(bool, atomic##bits##_##name, void *memory, uint##bits##_t *expected, uint##bits##_t value,   \
                int order) {                                                                                 \
        const uint##bits##_t wanted = *expected;                                                             \
        *expected = RUN_SIZED(bits, PC_SIM_COMPARE_EXCHANGE, value, wanted);                                 \
        return *expected == wanted;                                                                          \
    }

#define ATOMIC_HOOKS(bits)                                                                                   \
    PC_SIM_TSAN(uint##bits##_t, atomic##bits##_load, void *memory, int order) {                              \
        return RUN_SIZED(bits, PC_SIM_LOAD, 0, 0);                                                           \
    }                                                                                                        \
    UPDATE_HOOK(bits, store, PC_SIM_STORE)                                                                   \
    UPDATE_HOOK(bits, exchange, PC_SIM_EXCHANGE)                                                             \
    UPDATE_HOOK(bits, fetch_add, PC_SIM_ADD)                                                                 \
    UPDATE_HOOK(bits, fetch_sub, PC_SIM_SUBTRACT)                                                            \
    UPDATE_HOOK(bits, fetch_and, PC_SIM_AND)                                                                 \
    UPDATE_HOOK(bits, fetch_or, PC_SIM_OR)                                                                   \
    UPDATE_HOOK(bits, fetch_xor, PC_SIM_XOR)                                                                 \
    UPDATE_HOOK(bits, fetch_nand, PC_SIM_NAND)                                                               \
    PC_SIM_TSAN(uint##bits##_t, atomic##bits##_compare_exchange_val, void *memory, uint##bits##_t expected,  \
                uint##bits##_t value, int order) {                                                           \
        return RUN_SIZED(bits, PC_SIM_COMPARE_EXCHANGE, value, expected);                                    \
    }                                                                                                        \
    COMPARE_HOOK(bits, compare_exchange_strong)                                                              \
    COMPARE_HOOK(bits, compare_exchange_weak)

ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)
