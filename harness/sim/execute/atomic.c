#include "sim/execute/atomic.h"

#include "sim/detect/commands.h"
#include "sim/detect/describe.h"
#include "sim/detect/peek.h"
#include "sim/detect/publish.h"
#include "sim/detect/race.h"
#include "sim/detect/rules.h"
#include "sim/detect/shadow.h"
#include "sim/execute/random.h"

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

static pc_sim_bits compute(const pc_sim_atomic_call *call, pc_sim_bits old) {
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

static pc_sim_bits combine(const pc_sim_atomic_call *call, pc_sim_bits old) {
    return (call->combine != NULL ? call->combine : compute)(call, old) &
           (((pc_sim_bits)2 << (8 * call->bytes - 1)) - 1);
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

/* An update that would change neither value is a load, and may come before the delayed store. */
static const pc_sim_delayed *store_to_miss(const pc_sim_atomic_call *call, const pc_sim_region *region) {
    if (call->order != __ATOMIC_RELAXED || !pc_sim_is_poll(call)) {
        return NULL;
    }
    const pc_sim_delayed *delayed = pc_sim_find_delayed(region, (uintptr_t)call->address, call->bytes,
                                                        call->op == PC_SIM_LOAD && !call->is_volatile);
    if (delayed == NULL || combine(call, delayed->old_value) != delayed->old_value || !pc_sim_dares()) {
        return NULL;
    }
    pc_sim_text *words = pc_sim_take_liberty(PC_SIM_OLDER_VALUE, call->site);
    if (words != NULL) {
        *words = pc_sim_format(
            "a load of %s at %s got an older value%s: no fences order it after the store at %s",
            pc_sim_place_text(region, delayed->address).text, pc_sim_innermost_text(call->site).text,
            delayed->was_unwritten ? ", which nothing had written" : "",
            pc_sim_innermost_text(pc_sim_whole_site(&delayed->store, call->site)).text);
    }
    return delayed;
}

/* A thread that fences and then counts itself as done has emptied its caches. If it finds that it came last,
 * a GPU shows it what the others wrote before their fences, with no second one. */
static void collect_as_counter(const pc_sim_atomic_call *call, const pc_sim_region *region, uint32_t scope) {
    const pc_sim_view *view = &pc_sim.thread->view;
    const bool counts = call->op == PC_SIM_ADD || call->op == PC_SIM_SUBTRACT ||
                        call->op == PC_SIM_INCREMENT || call->op == PC_SIM_DECREMENT;
    if (counts && !pc_sim.spec_rules && view->fenced[PC_SIM_BLOCK_SCOPE] != 0 && !pc_sim_is_poll(call)) {
        pc_sim_collect(region, (uintptr_t)call->address,
                       view->fenced[scope] != 0 ? scope : PC_SIM_BLOCK_SCOPE, true);
    }
}

static void publish(const pc_sim_atomic_call *call, const pc_sim_region *region, uint32_t scope, bool release,
                    bool was_unwritten) {
    const uintptr_t address = (uintptr_t)call->address;
    const pc_sim_bits old = load(call);
    /* Compiled code does not tell what a volatile store will store. */
    const bool changes = call->is_volatile ? region->space != PC_SIM_SHARED : combine(call, old) != old;
    if (release && scope == PC_SIM_DEVICE_SCOPE) {
        pc_sim_complete_stores();
    } else if (region->space != PC_SIM_SHARED && changes) {
        const pc_sim_access store = {pc_sim.now, pc_sim.thread_id, (uint32_t)call->site};
        pc_sim_delay_store(region, &(pc_sim_delayed){address, call->bytes, was_unwritten, store,
                                                     pc_sim_published(region, address), old});
    }
    /* An update with no fence before it only gathers a result, such as a count. */
    if (call->op == PC_SIM_STORE || call->op == PC_SIM_EXCHANGE || release ||
        pc_sim.thread->view.fenced[PC_SIM_DEVICE_SCOPE] != 0) {
        pc_sim_command_signals(region, address, call->bytes);
    }
    pc_sim_publish(region, address, scope, release, call->op != PC_SIM_STORE);
    pc_sim.changes += changes;
}

bool pc_sim_check_atomic(const pc_sim_atomic_call *call, pc_sim_region *region, bool reads,
                         pc_sim_seen *seen) {
    const uintptr_t address = (uintptr_t)call->address;
    const bool global = region->space != PC_SIM_SHARED;
    const uint32_t scope = call->is_volatile ? PC_SIM_DEVICE_SCOPE : call->scope;
    const bool both = call->order == __ATOMIC_ACQ_REL || call->order == __ATOMIC_SEQ_CST;
    pc_sim_note_atomic(call->op, region, address, call->bytes, call->site);
    const pc_sim_delayed *missed = global ? store_to_miss(call, region) : NULL;
    if (missed != NULL) {
        *seen = (pc_sim_seen){missed->old_value, missed->was_unwritten};
        pc_sim_collect_older(missed->old_history);
        return pc_sim_check_access(region, address, call->bytes, kind_of(call, region, false), reads,
                                   call->site);
    }
    const pc_sim_bits old = load(call);
    *seen = (pc_sim_seen){old, false};
    if (global) {
        pc_sim_end_delays(region, address, call->bytes);
    }
    if (call->op != PC_SIM_STORE) {
        pc_sim_collect(region, address, scope,
                       both || call->order == __ATOMIC_ACQUIRE || call->order == __ATOMIC_CONSUME);
    }
    const bool writes =
        call->op != PC_SIM_LOAD && (call->op != PC_SIM_COMPARE_EXCHANGE || old == call->expected);
    const bool was_unwritten =
        global && writes && !region->initialised && pc_sim_cell_at(region, address)->write.stamp == 0;
    if (!pc_sim_check_access(region, address, call->bytes, kind_of(call, region, writes), reads,
                             call->site)) {
        return false;
    }
    if (writes && old != 0 && combine(call, old) == 0) {
        pc_sim_command_resets(region, address, call->bytes, call->site);
    }
    if (!writes) {
        pc_sim.thread->polled_address = address;
        pc_sim.thread->polled_value = (uint64_t)old;
    } else if (call->op != PC_SIM_STORE && !pc_sim.spec_rules) {
        pc_sim_observe_updates(region, address, call->bytes, call->site);
    }
    if (writes) {
        collect_as_counter(call, region, scope);
        publish(call, region, scope, both || call->order == __ATOMIC_RELEASE, was_unwritten);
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

pc_sim_seen pc_sim_run_atomic(const pc_sim_atomic_call *call, pc_sim_region *region) {
    pc_sim_settle_write();
    pc_sim_seen seen;
    pc_sim_check_atomic(call, region, false, &seen);
    pc_sim_apply_atomic(call);
    pc_sim_settle_write();
    return seen;
}
