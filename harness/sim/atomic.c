/* Atomic and volatile accesses, and fences. */
#include "sim/detect.h"
#include "sim/execute.h"
#include "sim/report.h"

#include <pthread.h>
#include <string.h>

typedef union number {
    uint64_t bits;
    float narrow;
    double wide;
} number;

static uint64_t add_floats(uint64_t a, uint64_t b, uint32_t bytes) {
    number sum = {a};
    if (bytes == sizeof(float)) {
        sum.narrow += (number){b}.narrow;
    } else {
        sum.wide += (number){b}.wide;
    }
    return sum.bits;
}

static uint64_t combine(const pc_sim_atomic_call *call, uint64_t old) {
    const uint64_t value = call->value;
    const uint64_t sign = UINT64_C(1) << (8 * call->bytes - 1);
    switch (call->op) {
    case PC_SIM_LOAD:
        return old;
    case PC_SIM_COMPARE_EXCHANGE:
        return old == call->expected ? value : old;
    case PC_SIM_ADD:
        return old + value;
    case PC_SIM_SUBTRACT:
        return old - value;
    case PC_SIM_AND:
        return old & value;
    case PC_SIM_OR:
        return old | value;
    case PC_SIM_XOR:
        return old ^ value;
    case PC_SIM_NAND:
        return ~(old & value);
    case PC_SIM_MIN:
        return value < old ? value : old;
    case PC_SIM_MAX:
        return value > old ? value : old;
    case PC_SIM_SIGNED_MIN:
        return (value ^ sign) < (old ^ sign) ? value : old;
    case PC_SIM_SIGNED_MAX:
        return (value ^ sign) > (old ^ sign) ? value : old;
    case PC_SIM_INCREMENT:
        return old >= value ? 0 : old + 1;
    case PC_SIM_DECREMENT:
        return old == 0 || old > value ? value : old - 1;
    case PC_SIM_FLOAT_ADD:
        return add_floats(old, value, call->bytes);
    default:
        return value;
    }
}

static uint64_t load(const pc_sim_atomic_call *call) {
    uint64_t bits = 0;
    memcpy(&bits, call->address, call->bytes);
    return bits;
}

static uint64_t apply(const pc_sim_atomic_call *call) {
    const uint64_t old = load(call);
    const uint64_t result = combine(call, old);
    if (result != old) {
        memcpy(call->address, &result, call->bytes);
    }
    return old;
}

/* The module's host code is instrumented too, and may have threads of its own. */
static uint64_t apply_on_host(const pc_sim_atomic_call *call) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const uint64_t old = apply(call);
    pthread_mutex_unlock(&lock);
    return old;
}

uint64_t pc_sim_run_atomic(const pc_sim_atomic_call *call) {
    if (pc_sim.thread == NULL) {
        return apply_on_host(call);
    }
    const uintptr_t address = (uintptr_t)call->address;
    const uint32_t most = call->op == PC_SIM_LOAD ? PC_SIM_ATOMIC : PC_SIM_ATOMIC | PC_SIM_WRITE;
    pc_sim_region *region = pc_sim_locate(address, call->bytes, most, call->site);
    if (region == NULL) {
        return apply(call);
    }
    if ((address & (call->bytes - 1)) != 0) {
        pc_sim_report_misaligned(address, call->bytes, call->site);
    }
    pc_sim_settle_write();
    const bool reads = call->op != PC_SIM_STORE;
    const uint64_t seen = load(call);
    pc_sim_before_atomic(region, address, reads && combine(call, seen) == seen, call->site);

    const uint64_t old = load(call);
    const bool writes =
        call->op != PC_SIM_LOAD && (call->op != PC_SIM_COMPARE_EXCHANGE || old == call->expected);
    const bool both = call->order == __ATOMIC_ACQ_REL || call->order == __ATOMIC_SEQ_CST;
    if (reads) {
        pc_sim_collect(region, address,
                       both || call->order == __ATOMIC_ACQUIRE || call->order == __ATOMIC_CONSUME);
    }
    /* An exchange is often used as a store, with its result dropped. */
    pc_sim_check_access(region, address, call->bytes, writes ? most : PC_SIM_ATOMIC,
                        reads && call->op != PC_SIM_EXCHANGE, call->site);
    if (writes) {
        pc_sim_publish(region, address, both || call->order == __ATOMIC_RELEASE, reads);
        pc_sim.changes += combine(call, old) != old;
    }
    return apply(call);
}

uint64_t pc_sim_atomic(pc_sim_atomic_op op, void *address, uint32_t bytes, uint64_t value,
                       uint64_t expected) {
    return pc_sim_run_atomic(&(pc_sim_atomic_call){op, address, bytes, value, expected, __ATOMIC_RELAXED,
                                                   pc_sim_own_site(PC_SIM_FRAME)});
}

void pc_sim_touch_volatile(const void *memory, size_t bytes, uint32_t kind, uintptr_t site) {
    const uintptr_t address = (uintptr_t)memory;
    if (pc_sim.thread == NULL) {
        pc_sim_check_host_access(address, site);
        return;
    }
    pc_sim_region *region = pc_sim_locate(address, bytes, kind, site);
    if (region == NULL) {
        return;
    }
    const bool reads = kind == PC_SIM_READ;
    const bool shared = region->space == PC_SIM_SHARED;
    pc_sim_settle_write();
    pc_sim_before_atomic(region, address, reads, site);
    pc_sim_check_access(region, address, bytes, kind | PC_SIM_ATOMIC | (shared ? PC_SIM_VOLATILE : 0), reads,
                        site);
    if (reads) {
        pc_sim_collect(region, address, false);
    } else {
        pc_sim_publish(region, address, false, false);
        pc_sim.changes += !shared;
    }
}

void pc_sim_fence(bool whole_device) {
    pc_sim_order_fence(whole_device ? PC_SIM_DEVICE_SCOPE : PC_SIM_BLOCK_SCOPE, true, true);
}
