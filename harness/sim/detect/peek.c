#include "sim/detect/peek.h"

#include "sim/common/host_memory.h"
#include "sim/detect/describe.h"
#include "sim/detect/lines.h"
#include "sim/detect/rules.h"
#include "sim/detect/shadow.h"

#include <string.h>

enum {
    LOOP_LINES = 24, /* from a peek to its compare-and-swap, at most */
    GUARD_LINES = 2, /* from a peek to an atomic that may be left out */
    MOST_DEPTH = 4,  /* of the functions that wrap the atomic */
    CACHED_PAIRS = 64,
};

typedef struct known_atomic {
    uintptr_t site;
    uint32_t reach; /* 0 once it has run with no read before it */
} known_atomic;

typedef struct site_pair {
    uintptr_t read;
    uintptr_t atomic;
} site_pair;

static struct {
    known_atomic *sites;
    size_t count;
    size_t capacity;
    site_pair peeks[CACHED_PAIRS];
} known;

void pc_sim_forget_peeks(void) {
    known.count = 0;
    memset(known.peeks, 0, sizeof known.peeks);
}

static uint32_t reach_of_op(pc_sim_atomic_op op) {
    switch (op) {
    case PC_SIM_COMPARE_EXCHANGE:
        return LOOP_LINES;
    case PC_SIM_AND:
    case PC_SIM_OR:
    case PC_SIM_MIN:
    case PC_SIM_MAX:
    case PC_SIM_SIGNED_MIN:
    case PC_SIM_SIGNED_MAX:
        return GUARD_LINES;
    default:
        return 0;
    }
}

static known_atomic *find_atomic(uintptr_t site) {
    for (size_t index = known.count; index-- > 0;) {
        if (known.sites[index].site == site) {
            return &known.sites[index];
        }
    }
    return NULL;
}

/* A cell that is full may have had no room for the thread. */
static bool may_have_read(const pc_sim_region *region, uintptr_t address, uint32_t bytes) {
    for (uint32_t byte = 0; byte < bytes; byte++) {
        const pc_sim_access *others = pc_sim_cell_at(region, address + byte)->others;
        if (others[1].stamp >= pc_sim.launch_time ||
            (others[0].stamp >= pc_sim.launch_time && others[0].thread_id == pc_sim.thread_id)) {
            return true;
        }
    }
    return false;
}

void pc_sim_note_atomic(pc_sim_atomic_op op, const pc_sim_region *region, uintptr_t address, uint32_t bytes,
                        uintptr_t site) {
    if (reach_of_op(op) == 0) {
        return;
    }
    known_atomic *atomic = find_atomic(site);
    if (atomic == NULL) {
        known.sites = pc_sim_grow(known.sites, sizeof *known.sites, known.count, &known.capacity);
        atomic = &known.sites[known.count++];
        *atomic = (known_atomic){site, reach_of_op(op)};
    }
    if (atomic->reach > 0 && !may_have_read(region, address, bytes)) {
        atomic->reach = 0;
        memset(known.peeks, 0, sizeof known.peeks);
    }
}

static bool same_text(const char *a, const char *b) {
    return a == b || (a != NULL && b != NULL && strcmp(a, b) == 0);
}

static bool stands_before(uintptr_t read_site, uintptr_t site, uint32_t reach) {
    pc_sim_line read;
    pc_sim_line lines[MOST_DEPTH];
    pc_sim_site_lines(read_site, &read, 1);
    const size_t count = pc_sim_site_lines(site, lines, MOST_DEPTH);
    for (const pc_sim_line *line = lines; read.number != 0 && line < lines + count; line++) {
        if (same_text(line->file, read.file) && same_text(line->function, read.function) &&
            line->number - read.number <= reach) {
            return true;
        }
    }
    return false;
}

bool pc_sim_is_peek(uintptr_t read_site, uintptr_t atomic_site) {
    site_pair *cached = &known.peeks[(read_site ^ atomic_site) / 4 % CACHED_PAIRS];
    if (cached->read == read_site && cached->atomic == atomic_site) {
        return true;
    }
    const known_atomic *atomic = find_atomic(atomic_site);
    if (atomic == NULL || atomic->reach == 0 || !stands_before(read_site, atomic_site, atomic->reach)) {
        return false;
    }
    pc_sim_text *words = pc_sim_take_liberty(PC_SIM_OUTDATED_PEEK, read_site);
    if (words != NULL) {
        *words = pc_sim_format(
            "another thread's atomic may come between the plain read at %s and the atomic at %s",
            pc_sim_innermost_text(read_site).text, pc_sim_innermost_text(atomic_site).text);
    }
    *cached = (site_pair){read_site, atomic_site};
    return true;
}
