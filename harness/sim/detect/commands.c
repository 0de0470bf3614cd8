#include "sim/detect/commands.h"

#include "sim/common/host_memory.h"
#include "sim/detect/describe.h"
#include "sim/detect/footprint.h"
#include "sim/detect/further.h"
#include "sim/detect/lines.h"
#include "sim/detect/region.h"

#include <stdlib.h>
#include <string.h>

/* Pairs of unordered commands grow as the square of their number. After so many, a command is compared only
 * with the nearest of each chain. */
enum {
    MOST_COMPARISONS = 1 << 24,
    NEAREST_COMMANDS = 16
};

typedef struct command {
    uint64_t number;
    uint64_t caller;
    const char *actor;
    const char *queue_name; /* NULL for the host's own access */
    bool idle;
    pc_sim_footprint footprint;
    pc_sim_spans flags;       /* the words of it that the host may poll */
    struct command *previous; /* in its chain */
} command;

typedef struct chain {
    command *last;
    pc_sim_clock clock; /* of that one */
} chain;

/* One side of a race. */
typedef struct use {
    command *by;
    uint32_t kind;
    const pc_sim_span *span;
} use;

static struct {
    chain *chains;
    size_t chain_count;
    size_t chain_capacity;
    uint64_t issued;
    uint64_t retired;       /* the commands up to this number */
    uint64_t compared;      /* pairs, since then */
    pc_sim_clock near_host; /* the commands that touched memory which is open to the host */
    uint64_t caller;
    bool in_company;       /* the caller has changed since commands were last retired */
    pc_sim_clock released; /* what a new caller has waited for */

    command *current;
    const pc_sim_clock *current_clock;

    /* The kernels whose accesses to device memory are still only in the shadow. Reading it takes time, and
     * waits until two commands are unordered. */
    pc_sim_footprint **unread;
    size_t unread_count;
    size_t unread_capacity;
} commands;

pc_sim_clock pc_sim_host_clock;

static uint64_t latest_in(const pc_sim_clock *clock, size_t index) {
    const uint64_t latest = index < clock->count ? clock->latest[index] : 0;
    return latest > commands.retired ? latest : commands.retired;
}

static void advance(pc_sim_clock *clock, size_t index, uint64_t number) {
    if (number <= latest_in(clock, index)) {
        return;
    }
    if (index >= clock->count) {
        clock->latest = pc_sim_need(reallocarray(clock->latest, index + 1, sizeof number));
        memset(clock->latest + clock->count, 0, (index + 1 - clock->count) * sizeof number);
        clock->count = index + 1;
    }
    clock->latest[index] = number;
}

void pc_sim_join_clock(pc_sim_clock *clock, const pc_sim_clock *other) {
    for (size_t index = other->count; index-- > 0;) {
        advance(clock, index, other->latest[index]);
    }
}

void pc_sim_clear_clock(pc_sim_clock *clock) {
    free(clock->latest);
    *clock = (pc_sim_clock){0};
}

bool pc_sim_clock_covers(const pc_sim_clock *clock, const pc_sim_clock *other) {
    size_t index = 0;
    while (index < other->count && other->latest[index] <= latest_in(clock, index)) {
        index++;
    }
    return index == other->count;
}

static bool is_after(const pc_sim_clock *clock, size_t index) {
    return commands.chains[index].last->number <= latest_in(clock, index);
}

static bool is_after_all(const pc_sim_clock *clock) {
    size_t index = 0;
    while (index < commands.chain_count && is_after(clock, index)) {
        index++;
    }
    return index == commands.chain_count;
}

/* Whether a walk back through a chain goes on to a command, which is the walk's `place`th. */
static bool is_to_compare(const command *other, uint64_t done, uint32_t place) {
    return other != NULL && other->number > done && !pc_sim.stopped &&
           (++commands.compared <= MOST_COMPARISONS || place < NEAREST_COMMANDS);
}

/* Accesses to other memory are read at the end of each kernel, since the host may come next. */
static void read_device_accesses(bool arrays_too) {
    for (const pc_sim_region *region = pc_sim_first_region(); region != NULL; region = region->next) {
        if (!pc_sim_is_open_to_host(region) && (arrays_too || region->space != PC_SIM_ARRAY)) {
            pc_sim_read_footprints(region, commands.unread, commands.unread_count);
        }
    }
    commands.unread_count = 0;
}

void pc_sim_save_footprints(void) {
    read_device_accesses(false);
}

static const char *missing_order_text(const command *earlier, const command *later) {
    if (earlier->caller != later->caller) {
        return "calls that run at once share it, and the contract does not say `synchronous`";
    }
    if (later->queue_name == NULL) {
        return "the host has not waited for the stream";
    }
    if (later->actor == NULL) {
        return "the call's stream does not wait for this work, and the contract does not say `synchronous`";
    }
    return earlier->actor == NULL
               ? "this work does not wait for the call's stream, and the contract does not say `synchronous`"
               : "no event or wait orders their streams";
}

static pc_sim_text use_text(use side, const char *whose) {
    const command *by = side.by;
    const char *kind = pc_sim_kind_text(side.kind);
    if (by->actor == NULL) {
        return pc_sim_format("%s by primcheck in the call's stream", kind);
    }
    const pc_sim_text place =
        by->queue_name == NULL ? (pc_sim_text){""} : pc_sim_format(" in %s", by->queue_name);
    return pc_sim_format("%s by %s%s at %s", kind, by->actor, whose != NULL ? whose : place.text,
                         pc_sim_site_text(side.span->site).text);
}

static void report(use earlier, use later) {
    /* The harness's side has no line. */
    const uintptr_t first = (earlier.by->actor != NULL ? earlier : later).span->site;
    const uintptr_t second = (later.by->actor != NULL ? later : earlier).span->site;
    if (pc_sim_site_suppressed("race", first) || pc_sim_site_suppressed("race", second) ||
        pc_sim_is_listed("race", first, second)) {
        return;
    }
    const uintptr_t address =
        earlier.span->start > later.span->start ? earlier.span->start : later.span->start;
    const bool two_calls = earlier.by->caller != later.by->caller;
    pc_sim_passable_fault("race", first, second, "unordered accesses to %s: %s\n%s\n%s",
                          pc_sim_place_text(pc_sim_find_region(address, 1), address).text,
                          missing_order_text(earlier.by, later.by),
                          use_text(earlier, two_calls ? " of one call" : NULL).text,
                          use_text(later, two_calls ? " of another call" : NULL).text);
}

static bool conflicts(use a, use b) {
    const bool two_calls = a.by->caller != b.by->caller;
    const bool a_writes = (a.kind & PC_SIM_WRITE) != 0 && !(two_calls && a.by->idle);
    const bool b_writes = (b.kind & PC_SIM_WRITE) != 0 && !(two_calls && b.by->idle);
    return (a_writes || b_writes) && (a.kind & b.kind & PC_SIM_ATOMIC) == 0;
}

static void compare(command *earlier, command *later) {
    for (uint32_t pair = 0; pair < PC_SIM_SPAN_KINDS * PC_SIM_SPAN_KINDS; pair++) {
        use first = {earlier, pair / PC_SIM_SPAN_KINDS, NULL};
        use second = {later, pair % PC_SIM_SPAN_KINDS, NULL};
        pc_sim_spans *known = &earlier->footprint.kinds[first.kind];
        const pc_sim_spans *spans = &later->footprint.kinds[second.kind];
        for (size_t index = 0; known->count > 0 && conflicts(first, second) && index < spans->count;
             index++) {
            second.span = &spans->items[index];
            for (first.span = pc_sim_find_span(known, second.span->start, second.span->end);
                 first.span != NULL;
                 first.span = pc_sim_find_span(known, first.span->end, second.span->end)) {
                report(first, second);
                if (pc_sim.stopped) {
                    return;
                }
            }
        }
    }
}

void pc_sim_begin_command(pc_sim_queue *queue, const char *actor) {
    /* The command may overwrite what the shadow says of the others. */
    if (!is_after_all(&queue->clock)) {
        read_device_accesses(true);
    }
    size_t index = 0;
    while (index < commands.chain_count && !is_after(&queue->clock, index)) {
        index++;
    }
    if (index == commands.chain_count) {
        commands.chains = pc_sim_grow(commands.chains, sizeof(chain), index, &commands.chain_capacity);
        commands.chains[commands.chain_count++] = (chain){0};
    }
    chain *own = &commands.chains[index];
    commands.current = pc_sim_need(malloc(sizeof *commands.current));
    *commands.current = (command){.number = ++commands.issued,
                                  .caller = commands.caller,
                                  .actor = actor,
                                  .queue_name = queue->name,
                                  .previous = own->last};
    commands.current_clock = &queue->clock;
    own->last = commands.current;
    advance(&queue->clock, index, commands.issued);
    pc_sim_join_clock(&own->clock, &queue->clock);
}

void pc_sim_command_touches(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site) {
    if (bytes > 0) {
        pc_sim_add_span(&commands.current->footprint.kinds[kind],
                        (pc_sim_span){address, address + bytes, site});
    }
}

void pc_sim_command_is_idle(void) {
    commands.current->idle = true;
}

void pc_sim_command_launches(uintptr_t code) {
    pc_sim_footprint *footprint = &commands.current->footprint;
    footprint->first_stamp = pc_sim.now + PC_SIM_TICK;
    footprint->code = code;
    commands.unread = pc_sim_grow(commands.unread, sizeof(pc_sim_footprint *), commands.unread_count,
                                  &commands.unread_capacity);
    commands.unread[commands.unread_count++] = footprint;
}

void pc_sim_command_resets(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site) {
    if (commands.in_company && region->space != PC_SIM_ARRAY && region->space != PC_SIM_SHARED) {
        pc_sim_command_touches(address, bytes, PC_SIM_WRITE, site);
    }
}

void pc_sim_command_signals(const pc_sim_region *region, uintptr_t address, size_t bytes) {
    if (region->space != PC_SIM_SHARED && pc_sim_is_open_to_host(region)) {
        pc_sim_add_span(&commands.current->flags, (pc_sim_span){address, address + bytes, 0});
    }
}

static bool touches(command *by, const pc_sim_region *region, uint32_t least_kind) {
    for (uint32_t kind = 0; kind < PC_SIM_SPAN_KINDS; kind++) {
        if ((kind & least_kind) == least_kind && pc_sim_find_span(&by->footprint.kinds[kind], region->start,
                                                                  region->start + region->bytes) != NULL) {
            return true;
        }
    }
    return false;
}

static void note_memory_near_host(void) {
    pc_sim_footprint *footprint = &commands.current->footprint;
    for (pc_sim_region *region = pc_sim_first_region(); region != NULL; region = region->next) {
        if (!pc_sim_is_open_to_host(region)) {
            continue;
        }
        pc_sim_read_footprints(region, &footprint, footprint->first_stamp != 0 ? 1 : 0);
        if (touches(commands.current, region, PC_SIM_READ)) {
            region->last_command = commands.issued;
            pc_sim_join_clock(&commands.near_host, commands.current_clock);
        }
    }
}

void pc_sim_end_command(void) {
    note_memory_near_host();
    if (!pc_sim.watching || is_after_all(commands.current_clock)) {
        return;
    }
    read_device_accesses(true);
    for (size_t index = 0; index < commands.chain_count; index++) {
        const uint64_t done = latest_in(commands.current_clock, index);
        command *other = commands.chains[index].last;
        for (uint32_t place = 0; is_to_compare(other, done, place); place++, other = other->previous) {
            compare(other, commands.current);
        }
    }
}

/* Finds a command that the host has not waited for, and with which its access conflicts. */
static use find_user(use host, size_t *index) {
    for (*index = 0; pc_sim.watching && *index < commands.chain_count; ++*index) {
        const uint64_t done = latest_in(&pc_sim_host_clock, *index);
        command *other = commands.chains[*index].last;
        for (uint32_t place = 0; is_to_compare(other, done, place); place++, other = other->previous) {
            for (use found = {other, PC_SIM_SPAN_KINDS, NULL}; found.kind-- > 0;) {
                found.span =
                    pc_sim_find_span(&other->footprint.kinds[found.kind], host.span->start, host.span->end);
                if (found.span != NULL && conflicts(found, host)) {
                    return found;
                }
            }
        }
    }
    return (use){0};
}

bool pc_sim_may_be_in_use(const pc_sim_region *region) {
    return pc_sim.watching && !pc_sim.stopped && region->last_command > commands.retired &&
           !pc_sim_clock_covers(&pc_sim_host_clock, &commands.near_host);
}

bool pc_sim_is_in_use(uintptr_t address, size_t bytes, uint32_t kind) {
    command host = {.caller = commands.caller};
    size_t index = 0;
    return find_user((use){&host, kind, &(pc_sim_span){address, address + bytes, 0}}, &index).by != NULL;
}

void pc_sim_check_host_use(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site) {
    const pc_sim_region *region = pc_sim_find_region(address, bytes);
    if (region == NULL || bytes == 0) {
        return;
    }
    if (!pc_sim_is_open_to_host(region)) {
        read_device_accesses(true);
    } else if (!pc_sim_may_be_in_use(region)) {
        return;
    }
    command host = {.caller = commands.caller, .actor = "the host"};
    const use access = {&host, kind, &(pc_sim_span){address, address + bytes, site}};
    size_t index = 0;
    for (use found = find_user(access, &index); found.by != NULL; found = find_user(access, &index)) {
        const bool polls = found.kind == (PC_SIM_ATOMIC | PC_SIM_WRITE) && kind == PC_SIM_READ &&
                           pc_sim_find_span(&found.by->flags, address, address + bytes) != NULL;
        if (!polls || found.by->caller != commands.caller) {
            report(found, access);
        }
        pc_sim_join_clock(&pc_sim_host_clock, &commands.chains[index].clock);
    }
}

void pc_sim_wait_for_commands(void) {
    for (size_t index = commands.chain_count; index-- > 0;) {
        advance(&pc_sim_host_clock, index, commands.chains[index].last->number);
    }
}

void pc_sim_retire_commands(void) {
    for (; commands.chain_count > 0; commands.chain_count--) {
        chain *list = &commands.chains[commands.chain_count - 1];
        while (list->last != NULL) {
            command *last = list->last;
            list->last = last->previous;
            pc_sim_free_footprint(&last->footprint);
            free(last->flags.items);
            free(last);
        }
        pc_sim_clear_clock(&list->clock);
    }
    commands.retired = commands.issued;
    commands.compared = 0;
    commands.unread_count = 0;
    commands.in_company = false;
}

void pc_sim_change_caller(void) {
    commands.caller++;
    commands.in_company = true;
    pc_sim_clear_clock(&pc_sim_host_clock);
    pc_sim_join_clock(&pc_sim_host_clock, &commands.released);
}

void pc_sim_release_lock(void) {
    if (commands.in_company) {
        pc_sim_join_clock(&commands.released, &pc_sim_host_clock);
    }
}

void pc_sim_forget_memory(const pc_sim_region *freed) {
    for (size_t index = 0; index < commands.chain_count; index++) {
        for (command *each = commands.chains[index].last;
             each != NULL && each->number >= freed->first_command; each = each->previous) {
            pc_sim_drop_spans(&each->footprint, freed->start, freed->bytes);
        }
    }
}

uint64_t pc_sim_next_command(void) {
    return commands.issued + 1;
}

bool pc_sim_has_lasting_writes(void) {
    for (const pc_sim_region *region = pc_sim_first_region(); region != NULL; region = region->next) {
        for (size_t index = 0; region->space != PC_SIM_ARRAY && index < commands.chain_count; index++) {
            for (command *each = commands.chains[index].last; each != NULL; each = each->previous) {
                if (touches(each, region, PC_SIM_WRITE)) {
                    return true;
                }
            }
        }
    }
    return false;
}
