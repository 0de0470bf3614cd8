#include "run/worker/further.h"

#include "base/clock.h"
#include "base/memory.h"
#include "run/check/verdict.h"
#include "run/device/simulator.h"
#include "run/process/collective.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_CPU_SECONDS = 10, /* for a case that has failed anyway */
    POLL_MICROSECONDS = 500
};

/* The copy must end before the supervisor would end the worker. */
static const double share_of_time_limit = 0.9;

/* What the copy has found. It writes this to a file, where a stray store cannot reach it. */
typedef struct report {
    pc_finding listed[PC_MOST_LISTED + 1]; /* the last is the one that stopped it */
    pc_verdict verdict;
    bool finished;
} report;

static int report_file;

static void put(size_t offset, const void *part, size_t bytes) {
    if (pwrite(report_file, part, bytes, (off_t)offset) != (ssize_t)bytes) {
        _exit(PC_EXIT_BROKEN);
    }
}

static void put_finding(uint32_t place, const pc_finding *finding) {
    put(offsetof(report, listed) + place * sizeof *finding, finding, sizeof *finding);
}

/* The copy says nothing to the supervisor or to the user, and leaves no core file. */
static void detach(const pc_execution *execution) {
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    dup2(nowhere, PC_SOCKET_FD);
    prctl(PR_SET_DUMPABLE, 0);
    pc_on_shortage(NULL);
    execution->thread->worker->output_taken = NULL;
    if (!execution->excusable) {
        setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = MOST_CPU_SECONDS}, NULL);
    }
}

_Noreturn static void run_copy(pc_execution execution, pc_runner *run, uint32_t repeat) {
    detach(&execution);
    pc_verdict verdict;
    execution.verdict = &verdict;
    run(&execution, repeat);
    pc_finding *last = &execution.finding;
    if (last->check != NULL && !last->note) {
        /* A hang or an assertion is what a wrong value would bring about. */
        last->note = !pc_checks[pc_check_named(last->check)].suppressible;
        put_finding(PC_MOST_LISTED, last);
    }
    put(offsetof(report, verdict), &verdict, sizeof verdict);
    put(offsetof(report, finished), &(bool){true}, sizeof(bool));
    _exit(0);
}

/* Says how the copy ended, for when it did not finish. NULL if it reached MOST_CPU_SECONDS. */
static const char *wait_for_copy(pid_t copy, const pc_execution *execution) {
    pc_thread_status *status = execution->thread->status;
    const double limit = share_of_time_limit * execution->data->job->time_limit;
    bool late = false;
    int ending = 0;
    while (waitpid(copy, &ending, WNOHANG) == 0) {
        const double since = status->since;
        if (since != 0 && pc_seconds() - since > limit) {
            late = true;
            status->since = 0;
            kill(copy, SIGKILL);
        }
        usleep(POLL_MICROSECONDS);
    }
    status->since = 0;
    if (WIFSIGNALED(ending) && WTERMSIG(ending) == SIGPROF && !execution->excusable) {
        return NULL;
    }
    return late ? "ran out of time" : WIFSIGNALED(ending) ? "crashed" : "could not finish";
}

/* Whether other fill values have shown that a read of unwritten memory matters, and it is in no race. */
static bool blames_other_read(const report *found) {
    const char *line = strstr(found->verdict.detail.text, " at ");
    bool blames = pc_check_named(found->verdict.check) == PC_CHECK_UNINIT && line != NULL;
    for (const pc_finding *finding = found->listed; blames && finding <= found->listed + PC_MOST_LISTED;
         finding++) {
        blames = memmem(finding->detail, strlen(finding->detail), line, strcspn(line, "\n")) == NULL;
    }
    return blames;
}

static void take_report(const report *found, const char *ending, const pc_execution *stopped) {
    for (const pc_finding *finding = found->listed; finding <= found->listed + PC_MOST_LISTED; finding++) {
        pc_verdict alone = {0};
        if (finding->check != NULL) {
            pc_verdict_detected(&alone, finding);
            pc_verdict_join_sequel(stopped->verdict, &alone, !finding->note || stopped->excusable);
        }
    }
    if (found->finished) {
        pc_verdict_join_sequel(stopped->verdict, &found->verdict,
                               stopped->excusable || blames_other_read(found));
    } else if (ending != NULL) {
        pc_verdict death = {0};
        pc_verdict_fail(&death, PC_CHECK_ERROR, "when it went on past its findings, it %s", ending);
        pc_verdict_join_sequel(stopped->verdict, &death, stopped->excusable);
    } else {
        stopped->verdict->partial = true;
    }
}

void pc_add_further_findings(const pc_execution *stopped, pc_runner *run, uint32_t repeat) {
    __typeof__(primcheck_go_on) *const go_on = dlsym(RTLD_DEFAULT, "primcheck_go_on");
    /* A copy cannot take its rank's place among the others. */
    if (go_on == NULL || (stopped->data->shape.op->across_ranks && pc_collective()->count > 1)) {
        return;
    }
    report_file = memfd_create("findings", MFD_CLOEXEC);
    const pid_t copy = report_file < 0 ? -1 : fork();
    if (copy < 0) {
        pc_run_short("processes or open files (see ulimit -u and -n), or of memory for them");
    }
    if (copy == 0) {
        go_on(put_finding);
        run_copy(*stopped, run, repeat);
    }
    const char *ending = wait_for_copy(copy, stopped);
    /* What the copy has not written reads as zeros. */
    report *found = pc_allocate(1, sizeof *found);
    if (pread(report_file, found, sizeof *found, 0) < 0) {
        pc_abandon("its further findings could not be read");
    }
    close(report_file);
    take_report(found, ending, stopped);
    free(found);
}
