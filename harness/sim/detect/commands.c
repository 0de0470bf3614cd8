#include "sim/detect/commands.h"

#include "sim/common/host_memory.h"
#include "sim/detect/describe.h"
#include "sim/detect/footprint.h"
#include "sim/detect/further.h"
#include "sim/detect/lines.h"
#include "sim/detect/region.h"

#include <stdlib.h>
#include <string.h>

typedef struct command {
    uint64_t number;
    uint64_t caller;
    const char *actor;
    const char *queue_name; /* NULL for the host's own access */
    bool idle;
    pc_sim_footprint footprint;
    struct command *previous; /* in its queue */
} command;

typedef struct command_list {
    command *last;
    pc_sim_clock clock; /* of that one */
} command_list;

/* One side of a race. */
typedef struct use {
    const command *by;
    uint32_t kind;
    const pc_sim_span *span;
} use;

static struct {
    command_list *queues;
    size_t queue_count;
    size_t queue_capacity;
    uint64_t issued;
    uint64_t retired; /* the commands up to this number */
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

static uint64_t latest_in(const pc_sim_clock *clock, size_t queue) {
    const uint64_t latest = queue < clock->count ? clock->latest[queue] : 0;
    return latest > commands.retired ? latest : commands.retired;
}

static void advance(pc_sim_clock *clock, size_t queue, uint64_t number) {
    if (number <= latest_in(clock, queue)) {
        return;
    }
    if (queue >= clock->count) {
        clock->latest = pc_sim_need(reallocarray(clock->latest, queue + 1, sizeof number));
        memset(clock->latest + clock->count, 0, (queue + 1 - clock->count) * sizeof number);
        clock->count = queue + 1;
    }
    clock->latest[queue] = number;
}

void pc_sim_join_clock(pc_sim_clock *clock, const pc_sim_clock *other) {
    for (size_t queue = other->count; queue-- > 0;) {
        advance(clock, queue, other->latest[queue]);
    }
}

void pc_sim_clear_clock(pc_sim_clock *clock) {
    free(clock->latest);
    *clock = (pc_sim_clock){0};
}

bool pc_sim_clock_covers(const pc_sim_clock *clock, const pc_sim_clock *other) {
    size_t queue = 0;
    while (queue < other->count && other->latest[queue] <= latest_in(clock, queue)) {
        queue++;
    }
    return queue == other->count;
}

static bool is_after_all(const pc_sim_clock *clock) {
    size_t queue = 0;
    while (queue < commands.queue_count && commands.queues[queue].last->number <= latest_in(clock, queue)) {
        queue++;
    }
    return queue == commands.queue_count;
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
    if (queue->last <= commands.retired) {
        commands.queues = pc_sim_grow(commands.queues, sizeof *commands.queues, commands.queue_count,
                                      &commands.queue_capacity);
        queue->index = commands.queue_count++;
        commands.queues[queue->index] = (command_list){0};
    }
    command_list *list = &commands.queues[queue->index];
    queue->last = ++commands.issued;
    commands.current = pc_sim_need(malloc(sizeof *commands.current));
    *commands.current = (command){.number = queue->last,
                                  .caller = commands.caller,
                                  .actor = actor,
                                  .queue_name = queue->name,
                                  .previous = list->last};
    commands.current_clock = &queue->clock;
    list->last = commands.current;
    advance(&queue->clock, queue->index, queue->last);
    pc_sim_join_clock(&list->clock, &queue->clock);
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

void pc_sim_end_command(void) {
    pc_sim_footprint *footprint = &commands.current->footprint;
    for (const pc_sim_region *region = pc_sim_first_region(); region != NULL; region = region->next) {
        if (footprint->first_stamp != 0 && pc_sim_is_open_to_host(region)) {
            pc_sim_read_footprints(region, &footprint, 1);
        }
    }
    if (!pc_sim.watching || is_after_all(commands.current_clock)) {
        return;
    }
    read_device_accesses(true);
    for (size_t queue = 0; queue < commands.queue_count; queue++) {
        const uint64_t done = latest_in(commands.current_clock, queue);
        for (command *other = commands.queues[queue].last;
             !pc_sim.stopped && other != NULL && other->number > done; other = other->previous) {
            compare(other, commands.current);
        }
    }
}

/* Finds a command that the host has not waited for, and with which its access conflicts. */
static use find_user(use host, size_t *queue) {
    for (*queue = 0; pc_sim.watching && !pc_sim.stopped && *queue < commands.queue_count; ++*queue) {
        const uint64_t done = latest_in(&pc_sim_host_clock, *queue);
        for (command *other = commands.queues[*queue].last; other != NULL && other->number > done;
             other = other->previous) {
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

bool pc_sim_is_in_use(uintptr_t address, size_t bytes, uint32_t kind) {
    const command host = {.caller = commands.caller};
    size_t queue = 0;
    return find_user((use){&host, kind, &(pc_sim_span){address, address + bytes, 0}}, &queue).by != NULL;
}

void pc_sim_check_host_use(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site) {
    const pc_sim_region *region = pc_sim_find_region(address, bytes);
    if (region == NULL || bytes == 0) {
        return;
    }
    if (!pc_sim_is_open_to_host(region)) {
        read_device_accesses(true);
    }
    const command host = {.caller = commands.caller, .actor = "the host"};
    const use access = {&host, kind, &(pc_sim_span){address, address + bytes, site}};
    size_t queue = 0;
    for (use found = find_user(access, &queue); found.by != NULL; found = find_user(access, &queue)) {
        const bool polls = found.kind == (PC_SIM_ATOMIC | PC_SIM_WRITE) && kind == PC_SIM_READ;
        if (!polls || found.by->caller != commands.caller) {
            report(found, access);
        }
        pc_sim_join_clock(&pc_sim_host_clock, &commands.queues[queue].clock);
    }
}

void pc_sim_wait_for_commands(void) {
    for (size_t queue = commands.queue_count; queue-- > 0;) {
        advance(&pc_sim_host_clock, queue, commands.queues[queue].last->number);
    }
}

void pc_sim_retire_commands(void) {
    for (; commands.queue_count > 0; commands.queue_count--) {
        command_list *list = &commands.queues[commands.queue_count - 1];
        while (list->last != NULL) {
            command *last = list->last;
            list->last = last->previous;
            pc_sim_free_footprint(&last->footprint);
            free(last);
        }
        pc_sim_clear_clock(&list->clock);
    }
    commands.retired = commands.issued;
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

void pc_sim_forget_memory(uintptr_t start, size_t bytes) {
    for (size_t queue = 0; queue < commands.queue_count; queue++) {
        for (command *each = commands.queues[queue].last; each != NULL; each = each->previous) {
            pc_sim_drop_spans(&each->footprint, start, bytes);
        }
    }
}

static bool writes_lasting_memory(command *writer) {
    for (const pc_sim_region *region = pc_sim_first_region(); region != NULL; region = region->next) {
        for (uint32_t kind = 0; region->space != PC_SIM_ARRAY && kind < PC_SIM_SPAN_KINDS; kind++) {
            if ((kind & PC_SIM_WRITE) != 0 && pc_sim_find_span(&writer->footprint.kinds[kind], region->start,
                                                               region->start + region->bytes) != NULL) {
                return true;
            }
        }
    }
    return false;
}

bool pc_sim_has_lasting_writes(void) {
    for (size_t queue = 0; queue < commands.queue_count; queue++) {
        for (command *each = commands.queues[queue].last; each != NULL; each = each->previous) {
            if (writes_lasting_memory(each)) {
                return true;
            }
        }
    }
    return false;
}
