#include "sim/execute/atomic.h"

#include "sim/detect/commands.h"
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

static pc_sim_bits combine(const pc_sim_atomic_call *call, pc_sim_bits old) {
    const pc_sim_bits value = call->value;
    const pc_sim_bits sign = (pc_sim_bits)1 << (8 * call->bytes - 1);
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
        return add_floats((uint64_t)old, (uint64_t)value, call->bytes);
    default:
        return value;
    }
}

/* A copy of a fixed size is one instruction, where any other is a call. */
static pc_sim_bits load(const pc_sim_atomic_call *call) {
    uint32_t word = 0;
    if (call->bytes == sizeof word) {
        memcpy(&word, call->address, sizeof word);
        return word;
    }
    pc_sim_bits bits = 0;
    memcpy(&bits, call->address, call->bytes);
    return bits;
}

bool pc_sim_is_poll(const pc_sim_atomic_call *call) {
    const pc_sim_bits seen = load(call);
    return call->op != PC_SIM_STORE && combine(call, seen) == seen;
}

static uint32_t kind_of(const pc_sim_atomic_call *call, const pc_sim_region *region, bool writes) {
    const uint32_t kind = writes ? PC_SIM_ATOMIC | PC_SIM_WRITE : PC_SIM_ATOMIC;
    if (region->space == PC_SIM_SHARED) {
        return call->is_volatile ? kind | PC_SIM_VOLATILE : kind;
    }
    return call->scope == PC_SIM_BLOCK_SCOPE && !call->is_volatile ? kind | PC_SIM_NARROW : kind;
}

bool pc_sim_check_atomic(const pc_sim_atomic_call *call, pc_sim_region *region, bool reads) {
    const uintptr_t address = (uintptr_t)call->address;
    const pc_sim_bits old = load(call);
    const bool loads = call->op != PC_SIM_STORE;
    const bool writes =
        call->op != PC_SIM_LOAD && (call->op != PC_SIM_COMPARE_EXCHANGE || old == call->expected);
    const bool both = call->order == __ATOMIC_ACQ_REL || call->order == __ATOMIC_SEQ_CST;
    const uint32_t scope = call->is_volatile ? PC_SIM_DEVICE_SCOPE : call->scope;
    if (loads) {
        pc_sim_collect(region, address, scope,
                       both || call->order == __ATOMIC_ACQUIRE || call->order == __ATOMIC_CONSUME);
    }
    if (!pc_sim_check_access(region, address, call->bytes, kind_of(call, region, writes), reads,
                             call->site)) {
        return false;
    }
    if (writes && old != 0 && combine(call, old) == 0) {
        pc_sim_command_resets(region, address, call->bytes, call->site);
    }
    if (writes) {
        pc_sim_publish(region, address, scope, both || call->order == __ATOMIC_RELEASE, loads);
        pc_sim.changes += call->is_volatile ? region->space != PC_SIM_SHARED : combine(call, old) != old;
    }
    return true;
}

pc_sim_bits pc_sim_apply_atomic(const pc_sim_atomic_call *call) {
    const pc_sim_bits old = load(call);
    const pc_sim_bits result = combine(call, old);
    if (result != old) {
        memcpy(call->address, &result, call->bytes);
    }
    return old;
}

pc_sim_bits pc_sim_run_atomic(const pc_sim_atomic_call *call, pc_sim_region *region) {
    pc_sim_settle_write();
    pc_sim_check_atomic(call, region, false);
    const pc_sim_bits old = pc_sim_apply_atomic(call);
    pc_sim_settle_write();
    return old;
}
