#include "sim/detect/further.h"

#include "run/device/simulator.h"
#include "sim/detect/lines.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Four checks can be passed, and many faults of one must not crowd out the others. */
enum {
    MOST_OF_A_CHECK = PC_MOST_LISTED / 4
};

typedef struct listed_fault {
    pc_sim_site_key keys[2];
    uint32_t launch_time;
    pc_finding finding;
} listed_fault;

static struct {
    pc_lister *tell;
    uint32_t count;
    listed_fault faults[PC_MOST_LISTED];
} list;

void primcheck_go_on(pc_lister *tell) {
    list.tell = tell;
}

static bool is_of(const listed_fault *fault, const char *check) {
    return strcmp(fault->finding.check, check) == 0;
}

bool pc_sim_is_listed(const char *check, uintptr_t site, uintptr_t other_site) {
    if (list.count == 0) {
        return false;
    }
    const uint64_t pair = pc_sim_key_of(site).shown + pc_sim_key_of(other_site).shown;
    uint32_t count = 0;
    for (const listed_fault *fault = list.faults; fault < list.faults + list.count; fault++) {
        if (is_of(fault, check) &&
            (++count == MOST_OF_A_CHECK || fault->keys[0].shown + fault->keys[1].shown == pair)) {
            return true;
        }
    }
    return false;
}

/* A read finds its bytes unwritten whenever it wins its race with their writer. */
static bool is_early_read(const listed_fault *read, const listed_fault *race) {
    return is_of(read, "uninit") && is_of(race, "race") &&
           (read->keys[0].shown == race->keys[0].shown || read->keys[0].shown == race->keys[1].shown);
}

static bool names(const listed_fault *fault, pc_sim_site_key key) {
    return fault->keys[0].innermost == key.innermost || fault->keys[1].innermost == key.innermost;
}

/* One missing barrier makes many pairs of lines race, and one function has many callers. So a fault adds
 * something only if it names a line that no earlier one of its check does. */
static bool adds_nothing(const listed_fault *fault) {
    bool named[2] = {false, false};
    for (const listed_fault *earlier = list.faults; earlier < fault; earlier++) {
        /* Threads that have met at different barriers are out of step from then on. */
        const bool out_of_step = is_of(earlier, "barrier") && earlier->launch_time == fault->launch_time &&
                                 !is_of(fault, "bounds");
        if (out_of_step || is_early_read(fault, earlier)) {
            return true;
        }
        const bool alike = !earlier->finding.note && is_of(fault, earlier->finding.check);
        named[0] |= alike && names(earlier, fault->keys[0]);
        named[1] |= alike && names(earlier, fault->keys[1]);
    }
    return named[0] && named[1];
}

static void add(const pc_finding *finding, uintptr_t site, uintptr_t other_site) {
    if (pc_sim_is_listed(finding->check, site, other_site)) {
        return;
    }
    listed_fault *fault = &list.faults[list.count];
    *fault = (listed_fault){{pc_sim_key_of(site), pc_sim_key_of(other_site)}, pc_sim.launch_time, *finding};
    fault->finding.note |= adds_nothing(fault);
    for (uint32_t place = 0; !fault->finding.note && place < list.count; place++) {
        if (is_early_read(&list.faults[place], fault)) {
            list.faults[place].finding.note = true;
            list.tell(place, &list.faults[place].finding);
        }
    }
    list.tell(list.count++, &fault->finding);
}

void pc_sim_passable_fault(const char *check, uintptr_t site, uintptr_t other_site, const char *format, ...) {
    pc_finding finding = {.check = check};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(finding.detail, sizeof finding.detail, format, arguments);
    va_end(arguments);
    if (list.tell != NULL) {
        add(&finding, site, other_site);
    } else {
        pc_sim_fault(check, "%s", finding.detail);
    }
}

bool pc_sim_unwritten_fault(uintptr_t site, const char *format, ...) {
    pc_finding finding = {.check = "uninit"};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(finding.detail, sizeof finding.detail, format, arguments);
    va_end(arguments);
    if (list.tell != NULL) {
        add(&finding, site, site);
    } else {
        pc_sim_provisional_fault(finding.check, "%s", finding.detail);
    }
    return list.tell == NULL;
}

void pc_sim_blame_earlier_fault(void) {
    if (list.count > 1) {
        pc_finding *latest = &list.faults[list.count - 1].finding;
        latest->note = true;
        list.tell(list.count - 1, latest);
    }
}
