#include "run/process/shortage.h"

#include "base/memory.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum {
    HANDLER_STACK_BYTES = 1 << 16,
    LEAST_ROOM_BYTES = 1 << 18
};

static pc_worker_status *own_status;
static void (*listener)(const char *message);

static void report(const char *message) {
    snprintf(own_status->shortage, sizeof own_status->shortage, "%s", message);
    listener(message);
}

/* A stack that cannot grow faults, and code that is refused memory often aborts or uses a null pointer. */
static void examine_crash(int signal_number) {
    if (errno == ENOMEM || mmap(NULL, LEAST_ROOM_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
                                -1, 0) == MAP_FAILED) {
        pc_run_short("host memory");
    }
    raise(signal_number);
}

static bool is_limited(unsigned resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

void pc_report_shortages(pc_worker_status *status, void (*also_tell)(const char *message)) {
    static char stack[HANDLER_STACK_BYTES];
    own_status = status;
    listener = also_tell;
    pc_on_shortage(report);
    if (!is_limited(RLIMIT_AS) && !is_limited(RLIMIT_DATA)) {
        return;
    }
    const struct sigaction action = {.sa_handler = examine_crash,
                                     .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
}
