#include "sim/execute/atomic.h"

#include "sim/detect/publish.h"
#include "sim/detect/race.h"
#include "sim/detect/shadow.h"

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

/* A copy of a fixed size is one instruction, where any other is a call. */
static uint64_t load(const pc_sim_atomic_call *call) {
    uint32_t word = 0;
    if (call->bytes == sizeof word) {
        memcpy(&word, call->address, sizeof word);
        return word;
    }
    uint64_t bits = 0;
    memcpy(&bits, call->address, call->bytes);
    return bits;
}

bool pc_sim_is_poll(const pc_sim_atomic_call *call) {
    const uint64_t seen = load(call);
    return call->op != PC_SIM_STORE && combine(call, seen) == seen;
}

bool pc_sim_check_atomic(const pc_sim_atomic_call *call, pc_sim_region *region) {
    const uintptr_t address = (uintptr_t)call->address;
    const uint64_t old = load(call);
    const bool reads = call->op != PC_SIM_STORE;
    const bool writes =
        call->op != PC_SIM_LOAD && (call->op != PC_SIM_COMPARE_EXCHANGE || old == call->expected);
    const bool both = call->order == __ATOMIC_ACQ_REL || call->order == __ATOMIC_SEQ_CST;
    if (reads) {
        pc_sim_collect(region, address,
                       both || call->order == __ATOMIC_ACQUIRE || call->order == __ATOMIC_CONSUME);
    }
    /* An exchange is often used as a store, with its result dropped. */
    const bool uses_old = reads && call->op != PC_SIM_EXCHANGE;
    const uint32_t kind = writes ? PC_SIM_ATOMIC | PC_SIM_WRITE : PC_SIM_ATOMIC;
    if (!pc_sim_check_access(region, address, call->bytes, kind, uses_old, call->site)) {
        return false;
    }
    if (writes) {
        pc_sim_publish(region, address, both || call->order == __ATOMIC_RELEASE, reads);
        pc_sim.changes += combine(call, old) != old;
    }
    return true;
}

uint64_t pc_sim_apply_atomic(const pc_sim_atomic_call *call) {
    const uint64_t old = load(call);
    const uint64_t result = combine(call, old);
    if (result != old) {
        memcpy(call->address, &result, call->bytes);
    }
    return old;
}
