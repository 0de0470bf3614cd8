/* Turns sites and call stacks into source lines, through libbacktrace. A waiting thread's path is the list of
 * the lines of all the calls that it is in. Paths tell barriers apart, since the compiler may copy or merge
 * the calls themselves. */
#ifndef PRIMCHECK_SIM_DETECT_LINES_H
#define PRIMCHECK_SIM_DETECT_LINES_H

#include "sim/common/machine.h"
#include "sim/detect/suppression.h"

/* Makes a site for interpreted code: a small multiple of 4, but not 0. Its lines are `line` and then those of
 * `caller`, which is 0 for none. The line's strings must never be freed. The same arguments give the same
 * site. */
uintptr_t pc_sim_add_site(pc_sim_line line, uintptr_t caller);

/* For two such sites: the first, in a function that was not inlined, as the call at the second reaches it. */
uintptr_t pc_sim_site_called_from(uintptr_t site, uintptr_t caller);

/* Gives the kernel's own lines at a site, leaving out unknown lines and those of kernels/portable/, the CUDA
 * toolkit and the C++ library: first
 * the line itself, then the calls that were inlined around it. Returns how many it gave, which is at least
 * one. */
size_t pc_sim_site_lines(uintptr_t site, pc_sim_line *lines, size_t most);

enum {
    PC_SIM_SHOWN_LINES = 3 /* of one site, in a finding */
};

/* Hashes of a site's own lines. The copies that a compiler makes of a line have the same. */
typedef struct pc_sim_site_key {
    uint64_t innermost;
    uint64_t shown;
} pc_sim_site_key;

pc_sim_site_key pc_sim_key_of(uintptr_t site);

/* Returns the frame's site. If that lies in a function of kernels/portable/ that was not inlined, it returns
 * the kernel's call to that function. */
uintptr_t pc_sim_own_site(const pc_sim_frame *frame);

/* Whether the check is suppressed at a return address, or at a call that was inlined around it. */
bool pc_sim_site_suppressed(const char *check, uintptr_t site);

/* Returns the innermost of the kernel's own lines in a waiting thread's path. */
pc_sim_line pc_sim_waiting_line(const pc_sim_thread *thread);

/* Threads with the same key have the same path. Threads with different keys may have too. */
static inline uint64_t pc_sim_path_key(const pc_sim_thread *thread) {
    if (thread->fiber == NULL) {
        return thread->site;
    }
    uint64_t key = 0;
    for (const pc_sim_frame *frame = thread->frame; frame < thread->fiber->root; frame = frame->caller) {
        key = (key ^ key >> 29 ^ frame->site) * 0x9e3779b97f4a7c15;
    }
    return key;
}

/* Returns 0 for paths that are not known to differ, and a negative number if `a` waits earlier in the source.
 */
int pc_sim_compare_paths(const pc_sim_thread *a, const pc_sim_thread *b);

/* Gives the lines at which two paths part. */
void pc_sim_find_fork(const pc_sim_thread *a, const pc_sim_thread *b, pc_sim_line *a_line,
                      pc_sim_line *b_line);

#endif
