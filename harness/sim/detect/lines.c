#include "sim/detect/lines.h"

#include "sim/common/host_memory.h"
#include "sim/detect/finding.h"
#include "sim/detect/suppression.h"

#include <backtrace.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUCKETS = 1024
};

/* The lines of the calls at one site, or in one path, innermost first. */
typedef struct line_list {
    uint64_t key;
    pc_sim_line *lines;
    size_t count;
    size_t capacity;
    bool has_own_line;
    pc_sim_site_key line_key; /* zeros until it is asked for */
    uint32_t edition;         /* of the suppressions, for which the next two hold */
    uint32_t asked;           /* the checks, as pc_sim_check_bit gives them */
    uint32_t suppressed;      /* those of them that are */
    struct line_list *next;
} line_list;

typedef struct added_site {
    pc_sim_line line;
    uintptr_t caller;
    uintptr_t next; /* in its bucket */
} added_site;

static struct {
    struct backtrace_state *state;
    added_site *added; /* site 4 comes first */
    size_t added_count;
    size_t added_capacity;
    uintptr_t last_added[BUCKETS];
    line_list *sites[BUCKETS];
    line_list *paths[BUCKETS];
} source;

/* An empty list is one that has just been added. */
static line_list *find_list(line_list **buckets, uint64_t key) {
    line_list **link = &buckets[(key ^ key >> 10 ^ key >> 32) % BUCKETS];
    while (*link != NULL && (*link)->key != key) {
        link = &(*link)->next;
    }
    if (*link == NULL) {
        *link = pc_sim_need(calloc(1, sizeof **link));
        (*link)->key = key;
    }
    return *link;
}

static void append(line_list *list, pc_sim_line line) {
    list->lines = pc_sim_grow(list->lines, sizeof line, list->count, &list->capacity);
    list->lines[list->count++] = line;
}

/* The headers that only wrap an instruction or a hook, and so mean little to a kernel's author. */
static const char *const wrappers[] = {
    "*kernels/portable/*",
    "*/include/c++/*",
    /* The CUDA toolkit's */
    "*/include/sm_[0-9][0-9]_*",
    "*/include/device_atomic_functions.h*",
    "*/include/vector_functions.h*",
    "*/include/cuda_[bf][fp][0-9]*",
    "*/include/cuda_awbarrier*",
    "*/include/cuda_pipeline*",
    "*/include/cuda_runtime.h",
    "*/include/cuda_device_runtime_api.h",
    "*/include/cooperative_groups[./]*",
    "*/include/crt/*",
    /* libcu++'s */
    "*/cuda/std/*",
    "*/cuda/__*",
    "*/cuda/annotated_ptr",
    "*/cuda/atomic",
    "*/cuda/barrier",
    "*/cuda/pipeline",
};

/* Whether the line is known, and the kernel's own. */
static bool is_own(pc_sim_line line) {
    bool own = line.number != 0;
    for (size_t index = 0; own && index < sizeof wrappers / sizeof *wrappers; index++) {
        own = fnmatch(wrappers[index], line.file, 0) != 0;
    }
    return own;
}

/* clang names a header as it was included, with each step up. A suppression names it without those. */
static const char *without_steps_up(const char *file) {
    if (strstr(file, "/../") == NULL) {
        return file;
    }
    char *path = pc_sim_need(strdup(file));
    for (char *from = path, *step = NULL; (step = strstr(from, "/../")) != NULL;) {
        char *folder = memrchr(path, '/', (size_t)(step - path));
        if (folder == NULL || step[-1] == '.' || step[-1] == '/') {
            from = step + 1;
        } else {
            from = memmove(folder, step + 3, strlen(step + 3) + 1);
        }
    }
    return path;
}

static int take_line(void *list, uintptr_t address, const char *file, int number, const char *function) {
    (void)address;
    if (file != NULL) {
        append(list, (pc_sim_line){without_steps_up(file), (uint32_t)number, function});
    }
    return 0;
}

/* The line table calls a lambda, which a kernel's body becomes, only operator(). */
static void take_symbol(void *line, uintptr_t address, const char *symbol, uintptr_t start, uintptr_t bytes) {
    (void)address;
    (void)start;
    (void)bytes;
    if (symbol != NULL) {
        ((pc_sim_line *)line)->function = symbol;
    }
}

/* A site without lines is reported as such, unless they could not be read for a shortage. */
static void take_error(void *list, const char *message, int number) {
    (void)list;
    (void)message;
    pc_sim_check_shortage(number);
}

uintptr_t pc_sim_add_site(pc_sim_line line, uintptr_t caller) {
    uintptr_t *bucket = &source.last_added[(line.number + caller / 4 * 31) % BUCKETS];
    for (uintptr_t site = *bucket; site != 0; site = source.added[site / 4 - 1].next) {
        const added_site *known = &source.added[site / 4 - 1];
        if (known->caller == caller && known->line.number == line.number && known->line.file == line.file &&
            known->line.function == line.function) {
            return site;
        }
    }
    source.added =
        pc_sim_grow(source.added, sizeof *source.added, source.added_count, &source.added_capacity);
    source.added[source.added_count++] = (added_site){line, caller, *bucket};
    *bucket = 4 * source.added_count;
    return *bucket;
}

uintptr_t pc_sim_site_called_from(uintptr_t site, uintptr_t caller) { /* NOLINT(misc-no-recursion) */
    if (site == 0) {
        return caller;
    }
    const added_site known = source.added[site / 4 - 1];
    return pc_sim_add_site(known.line, pc_sim_site_called_from(known.caller, caller));
}

/* libbacktrace knows the modules that were loaded at its first use. */
static line_list *lines_at(uintptr_t site) {
    line_list *list = find_list(source.sites, site);
    if (list->count > 0) {
        return list;
    }
    if (site <= 4 * source.added_count) {
        for (uintptr_t call = site; call != 0; call = source.added[call / 4 - 1].caller) {
            const pc_sim_line line = source.added[call / 4 - 1].line;
            take_line(list, call, line.file, (int)line.number, line.function);
        }
    } else {
        if (source.state == NULL) {
            source.state = pc_sim_need(backtrace_create_state(NULL, 0, take_error, NULL));
        }
        backtrace_pcinfo(source.state, site - 1, take_line, take_error, list);
        if (list->count > 0) {
            backtrace_syminfo(source.state, site - 1, take_symbol, take_error, &list->lines[list->count - 1]);
        }
    }
    if (list->count == 0) {
        append(list, (pc_sim_line){NULL, 0, NULL});
    }
    for (size_t index = 0; index < list->count; index++) {
        list->has_own_line |= is_own(list->lines[index]);
    }
    return list;
}

static const line_list *path_of(const pc_sim_thread *thread) {
    if (thread->fiber == NULL) {
        return lines_at(thread->site);
    }
    line_list *path = find_list(source.paths, pc_sim_path_key(thread));
    if (path->count > 0) {
        return path;
    }
    for (const pc_sim_frame *frame = thread->frame; frame < thread->fiber->root; frame = frame->caller) {
        const line_list *call = lines_at(frame->site);
        for (size_t index = 0; index < call->count; index++) {
            append(path, call->lines[index]);
        }
    }
    if (path->lines[0].file == NULL) {
        path->count = 0;
        pc_sim_fail("sim needs the module's line table to tell barriers apart: do not strip it");
    }
    return path;
}

static pc_sim_line own_line(const line_list *list, size_t from) {
    for (size_t index = from; index < list->count; index++) {
        if (is_own(list->lines[index])) {
            return list->lines[index];
        }
    }
    while (list->lines[from].number == 0 && from + 1 < list->count) {
        from++;
    }
    return list->lines[from];
}

size_t pc_sim_site_lines(uintptr_t site, pc_sim_line *lines, size_t most) {
    const line_list *list = lines_at(site);
    size_t count = 0;
    lines[0] = own_line(list, 0);
    for (size_t index = 0; index < list->count && count < most; index++) {
        if (is_own(list->lines[index])) {
            lines[count++] = list->lines[index];
        }
    }
    return count == 0 ? 1 : count;
}

uintptr_t pc_sim_own_site(const pc_sim_frame *frame) {
    const pc_sim_fiber *fiber = pc_sim.thread == NULL ? NULL : pc_sim.thread->fiber;
    while (fiber != NULL && frame->caller < fiber->root && !lines_at(frame->site)->has_own_line) {
        frame = frame->caller;
    }
    return frame->site;
}

bool pc_sim_site_suppressed(const char *check, uintptr_t site) {
    line_list *list = lines_at(site);
    if (list->edition != pc_sim_suppressions_edition()) {
        list->edition = pc_sim_suppressions_edition();
        list->asked = 0;
        list->suppressed = 0;
    }
    const uint32_t bit = pc_sim_check_bit(check);
    for (size_t index = 0; (list->asked & bit) == 0 && index < list->count; index++) {
        list->suppressed |= pc_sim_suppressed(check, list->lines[index]) ? bit : 0;
    }
    list->asked |= bit;
    return (list->suppressed & bit) != 0;
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

static uint64_t hash_line(uint64_t hash, pc_sim_line line) {
    for (const char *at = line.file; at != NULL && *at != '\0'; at++) {
        hash = mix(hash, (unsigned char)*at);
    }
    return mix(hash, line.number);
}

pc_sim_site_key pc_sim_key_of(uintptr_t site) {
    pc_sim_site_key *key = &lines_at(site)->line_key;
    if (key->shown == 0) {
        pc_sim_line lines[PC_SIM_SHOWN_LINES];
        const size_t count = pc_sim_site_lines(site, lines, PC_SIM_SHOWN_LINES);
        key->innermost = hash_line(1, lines[0]);
        for (size_t index = 0; index < count; index++) {
            key->shown = hash_line(key->shown + 1, lines[index]);
        }
    }
    return *key;
}

pc_sim_line pc_sim_waiting_line(const pc_sim_thread *thread) {
    return own_line(path_of(thread), 0);
}

static int compare_lines(pc_sim_line a, pc_sim_line b) {
    if (a.number == 0 || b.number == 0) {
        return 0;
    }
    if (a.number != b.number) {
        return a.number < b.number ? -1 : 1;
    }
    return a.file == b.file ? 0 : strcmp(a.file, b.file);
}

/* Steps both indices inwards from the kernel to the first lines that differ, or to the last of one path. */
static int walk_to_fork(const line_list *a, const line_list *b, size_t *a_index, size_t *b_index) {
    *a_index = a->count;
    *b_index = b->count;
    int order = 0;
    while (order == 0 && *a_index > 0 && *b_index > 0) {
        --*a_index;
        --*b_index;
        order = compare_lines(a->lines[*a_index], b->lines[*b_index]);
    }
    return order;
}

int pc_sim_compare_paths(const pc_sim_thread *a, const pc_sim_thread *b) {
    size_t a_index = 0;
    size_t b_index = 0;
    return walk_to_fork(path_of(a), path_of(b), &a_index, &b_index);
}

void pc_sim_find_fork(const pc_sim_thread *a, const pc_sim_thread *b, pc_sim_line *a_line,
                      pc_sim_line *b_line) {
    size_t a_index = 0;
    size_t b_index = 0;
    walk_to_fork(path_of(a), path_of(b), &a_index, &b_index);
    *a_line = own_line(path_of(a), a_index);
    *b_line = own_line(path_of(b), b_index);
}
