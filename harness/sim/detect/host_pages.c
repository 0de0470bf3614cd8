#include "sim/detect/host_pages.h"

#include "sim/common/host_memory.h"
#include "sim/common/lock.h"
#include "sim/detect/commands.h"
#include "sim/detect/region.h"
#include "sim/detect/shadow.h"

#include <dlfcn.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

enum {
    PAGE_BYTES = 4096,
    WRITE_FAULT = 2,    /* in the error code of x86's page fault */
    SINGLE_STEP = 0x100 /* in its flags */
};

typedef struct page_range {
    uintptr_t start;
    size_t bytes;
} page_range;

static struct {
    page_range *ranges;
    size_t count;
    size_t capacity;
    struct sigaction other_fault_action;
    struct sigaction other_step_action;
} protection;

/* A page that the region shares may hold what the fault's handler needs. */
static page_range pages_of(const pc_sim_region *region) {
    const size_t inward = region->own_pages ? 0 : PAGE_BYTES - 1;
    const uintptr_t start = (region->start + inward) / PAGE_BYTES * PAGE_BYTES;
    const uintptr_t end = (region->start + region->bytes + PAGE_BYTES - 1 - inward) / PAGE_BYTES * PAGE_BYTES;
    return (page_range){start, end > start ? end - start : 0};
}

static int allowed_in(page_range pages) {
    if (!pc_sim_is_in_use(pages.start, pages.bytes, PC_SIM_WRITE)) {
        return PROT_READ | PROT_WRITE;
    }
    return pc_sim_is_in_use(pages.start, pages.bytes, PC_SIM_READ) ? PROT_NONE : PROT_READ;
}

static void allow(page_range pages, int allowed) {
    pc_sim_need(mprotect(pc_sim_pointer(pages.start), pages.bytes, allowed) == 0 ? &protection : NULL);
}

static const void *library_of(uintptr_t address) {
    Dl_info library = {0};
    dladdr(pc_sim_pointer(address), &library);
    return library.dli_fbase;
}

/* Finds the subject's own code in a stack, since the access may be in a function such as memset, which is
 * libc's or a sanitizer's. */
static _Unwind_Reason_Code find_subject(struct _Unwind_Context *frame, void *site) {
    int interrupted = 0;
    const uintptr_t next = _Unwind_GetIPInfo(frame, &interrupted);
    const void *library = library_of(next);
    if (library == library_of((uintptr_t)find_subject) || library == library_of((uintptr_t)getpid) ||
        library == library_of((uintptr_t)memset)) {
        return _URC_NO_REASON;
    }
    *(uintptr_t *)site = next + (uintptr_t)interrupted;
    return _URC_END_OF_STACK;
}

static bool is_protected(uintptr_t address) {
    size_t index = 0;
    while (index < protection.count &&
           address - protection.ranges[index].start >= protection.ranges[index].bytes) {
        index++;
    }
    return index < protection.count;
}

/* The instruction runs again when this returns. */
static void take_fault(int signal_number, siginfo_t *fault, void *context) {
    PC_SIM_LOCKED;
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    const uintptr_t address = (uintptr_t)fault->si_addr;
    const bool writes = (registers[REG_ERR] & WRITE_FAULT) != 0;
    const uint32_t kind = writes ? PC_SIM_WRITE : PC_SIM_READ;
    (void)signal_number;
    if (!is_protected(address)) {
        pc_sim_open_pages();
    } else if (pc_sim_is_in_use(address, 1, kind)) {
        uintptr_t site = (uintptr_t)registers[REG_RIP] + 1;
        _Unwind_Backtrace(find_subject, &site);
        pc_sim_check_host_use(address, 1, kind, site);
    } else {
        const page_range page = {address - address % PAGE_BYTES, PAGE_BYTES};
        const int allowed = allowed_in(page);
        const bool shares_page = (allowed & (writes ? PROT_WRITE : PROT_READ)) == 0;
        allow(page, shares_page ? PROT_READ | PROT_WRITE : allowed);
        registers[REG_EFL] |= shares_page ? SINGLE_STEP : 0;
    }
}

/* Follows a harmless access to a page of which other bytes are in use. */
static void take_step(int signal_number, siginfo_t *step, void *context) {
    PC_SIM_LOCKED;
    (void)signal_number;
    (void)step;
    ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] &= ~SINGLE_STEP;
    pc_sim_protect_pages();
}

void pc_sim_open_pages(void) {
    if (protection.count > 0) {
        sigaction(SIGSEGV, &protection.other_fault_action, NULL);
        sigaction(SIGTRAP, &protection.other_step_action, NULL);
    }
    for (; protection.count > 0; protection.count--) {
        allow(protection.ranges[protection.count - 1], PROT_READ | PROT_WRITE);
    }
}

void pc_sim_protect_pages(void) {
    pc_sim_open_pages();
    for (const pc_sim_region *region = pc_sim_first_region(); region != NULL; region = region->next) {
        const page_range pages = pages_of(region);
        if (pages.bytes > 0 && pc_sim_may_be_in_use(region)) {
            protection.ranges =
                pc_sim_grow(protection.ranges, sizeof pages, protection.count, &protection.capacity);
            protection.ranges[protection.count++] = pages;
            allow(pages, PROT_NONE);
        }
    }
    if (protection.count > 0) {
        sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = take_fault, .sa_flags = SA_SIGINFO},
                  &protection.other_fault_action);
        sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = take_step, .sa_flags = SA_SIGINFO},
                  &protection.other_step_action);
    }
}
