/* Findings, and the names and source lines that go into them. */
#ifndef PRIMCHECK_SIM_REPORT_H
#define PRIMCHECK_SIM_REPORT_H

#include "primcheck/backend.h"
#include "sim/detect.h"

/* symbols.c. In each of these, `site` picks the module. */

typedef enum pc_sim_role {
    PC_SIM_ORDINARY,
    PC_SIM_BOOKKEEPING, /* the compiler's: coverage counters and guard variables */
    PC_SIM_DYNAMIC_SHARED,
} pc_sim_role;

typedef struct pc_sim_symbol {
    uintptr_t start; /* for a thread-local one, its offset */
    size_t bytes;
    pc_sim_role role;
    char *name; /* as in the source */
} pc_sim_symbol;

const pc_sim_symbol *pc_sim_tls_symbol(uintptr_t site, uint64_t offset);

/* The writable variable that holds the address, or NULL. */
const pc_sim_symbol *pc_sim_data_symbol(uintptr_t site, uintptr_t address);
bool pc_sim_is_constant(uintptr_t site, uintptr_t address);

/* source.c */

typedef struct pc_sim_line {
    const char *file; /* NULL if the module has no line table */
    uint32_t number;
} pc_sim_line;

/* The kernel's own lines at a return address, not those of the dialect or the C++ library: first the line
 * itself, then the calls that were inlined around it. Returns how many it gave, which is at least one. */
size_t pc_sim_site_lines(uintptr_t site, pc_sim_line *lines, size_t most);

/* The frame's site, or if that lies in a function of the dialect that was not inlined, the call to it. */
uintptr_t pc_sim_own_site(const pc_sim_frame *frame);

/* Whether the check is suppressed at a return address, or at a call that was inlined around it. */
bool pc_sim_site_suppressed(const char *check, uintptr_t site);

/* A waiting thread's path is the lines of all the calls that it is in, from the kernel down. */
pc_sim_line pc_sim_waiting_line(const pc_sim_thread *thread);

/* Threads with the same key have the same path. Threads with different keys may have too. */
static inline uint64_t pc_sim_path_key(const pc_sim_thread *thread) {
    uint64_t key = 0;
    for (const pc_sim_frame *frame = thread->frame; frame < thread->fiber->root; frame = frame->caller) {
        key = (key ^ key >> 29 ^ frame->site) * 0x9e3779b97f4a7c15;
    }
    return key;
}

/* Negative if `a` is earlier in the source. */
int pc_sim_compare_paths(const pc_sim_thread *a, const pc_sim_thread *b);

/* The lines at which two paths part. */
void pc_sim_find_fork(const pc_sim_thread *a, const pc_sim_thread *b, pc_sim_line *a_line,
                      pc_sim_line *b_line);

/* finding.c */

#define PC_SIM_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))

const char *pc_sim_suppress(const char *check, const char *file, uint32_t line);
bool pc_sim_suppressed(const char *check, pc_sim_line line);

/* With `latest`, suppresses the line of the latest fault, and says whether it could. Without, ends all such
 * suppressions. The worker finds it by its name; it is no public interface. */
__attribute__((visibility("default"))) bool primcheck_pass_over(bool latest);

/* For a fault that is about to be recorded. */
void pc_sim_forbid_passing_over(void);

/* Records a fault and calls pc_sim_stop. pc_sim_fail does so for the check `error`. */
PC_SIM_PRINTF(2) void pc_sim_fault(const char *check, const char *format, ...);
#define pc_sim_fail(...) pc_sim_fault("error", __VA_ARGS__)

/* Records a fault without stopping. A race in the same launch replaces it. */
PC_SIM_PRINTF(2) void pc_sim_suspect(const char *check, const char *format, ...);
bool pc_sim_has_suspicion(void);

PC_SIM_PRINTF(2) void pc_sim_note(const char *check, const char *format, ...);
bool pc_sim_wants_note(void);

/* What has been found so far. */
const pc_finding *pc_sim_finding(void);
void pc_sim_clear_finding(void);

/* report.c. Each report is dropped if one of its lines is suppressed. */

typedef struct pc_sim_text {
    char text[320];
} pc_sim_text;

pc_sim_text pc_sim_line_text(pc_sim_line line);
pc_sim_text pc_sim_site_text(uintptr_t site);
pc_sim_text pc_sim_thread_text(uint32_t thread_id);
pc_sim_text pc_sim_place_text(const pc_sim_region *region, uintptr_t address);

typedef struct pc_sim_race {
    const pc_sim_region *region;
    uintptr_t address;
    pc_sim_access earlier;
    uint32_t thread_id;
    uint32_t kind;
    uintptr_t site;
} pc_sim_race;

void pc_sim_report_race(const pc_sim_race *race, bool same_value);
void pc_sim_report_stray(uintptr_t address, size_t bytes, uint32_t kind, uintptr_t site);
void pc_sim_report_misaligned(uintptr_t address, uint32_t alignment, uintptr_t site);
void pc_sim_report_index(const char *array_type, int64_t index, uintptr_t site);

/* Only raises a suspicion; false if it was dropped. */
bool pc_sim_report_unwritten(const pc_sim_region *region, uintptr_t address, uintptr_t site);

/* Reports it if host code is touching device memory. */
void pc_sim_check_host_access(uintptr_t address, uintptr_t site);

#endif
