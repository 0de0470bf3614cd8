#include "run/process/process.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A process that is stuck in a driver outlives SIGKILL. */
enum {
    KILL_SECONDS = 30
};

/* Puts the four descriptors at PC_SOCKET_FD and after. One of them may have such a number already. */
static bool place_descriptors(int *descriptors) {
    for (int i = 0; i <= PC_PARENT_FD - PC_SOCKET_FD; i++) {
        if (descriptors[i] >= PC_SOCKET_FD && descriptors[i] <= PC_PARENT_FD) {
            descriptors[i] = fcntl(descriptors[i], F_DUPFD_CLOEXEC, PC_PARENT_FD + 1);
        }
    }
    for (int i = 0; i <= PC_PARENT_FD - PC_SOCKET_FD; i++) {
        if (descriptors[i] < 0 || dup2(descriptors[i], PC_SOCKET_FD + i) < 0) {
            return false;
        }
    }
    return true;
}

/* Returns only if it fails. */
static void execute_worker(const char *wrap) {
    char program[PATH_MAX] = "";
    if (wrap == NULL) {
        execl("/proc/self/exe", "primcheck", "worker", (char *)NULL);
    } else if (readlink("/proc/self/exe", program, sizeof program - 1) > 0) {
        execl("/bin/sh", "sh", "-c", pc_format("exec %s \"$0\" worker", wrap), program, (char *)NULL);
    }
}

static bool is_piped(const pc_setup *setup) {
    return setup->role == PC_ROLE_JOBS && setup->wrap == NULL;
}

/* Sets the supervisor's end, and then the worker's, which is the same one unless it is a pipe. */
static bool open_output(const pc_setup *setup, int *ends) {
    if (is_piped(setup)) {
        return pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
    }
    ends[0] = ends[1] = memfd_create("primcheck-output", MFD_CLOEXEC);
    return ends[0] >= 0 && fcntl(ends[0], F_SETFL, O_APPEND) == 0;
}

static _Noreturn void become_worker(const pc_setup *setup, int *descriptors, pc_worker_status *shared,
                                    pid_t supervisor) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* In a group of its own, it is spared a terminal's Ctrl-C, and can be killed together with a wrapper. */
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    pc_announce_jit(setup);
    /* What a subject prints must not mix with a listing. */
    const int printed = setup->wrap != NULL || is_piped(setup) ? PC_OUTPUT_FD : STDERR_FILENO;
    if (getppid() == supervisor && place_descriptors(descriptors) && dup2(printed, STDOUT_FILENO) >= 0 &&
        dup2(printed, STDERR_FILENO) >= 0) {
        execute_worker(setup->wrap);
    }
    snprintf(shared->shortage, sizeof shared->shortage, "cannot start a worker: %m");
    _exit(PC_EXIT_BROKEN);
}

static uint64_t count_oom_kills(void) {
    const char *root = getenv("PRIMCHECK_SYSROOT");
    char *path = pc_format("%s/proc/vmstat", root != NULL ? root : "");
    FILE *file = fopen(path, "re");
    free(path);
    if (file == NULL) {
        return 0;
    }
    static const char label[] = "oom_kill ";
    uint64_t count = 0;
    for (char line[128]; fgets(line, sizeof line, file) != NULL;) {
        if (strncmp(line, label, strlen(label)) == 0) {
            count = strtoull(line + strlen(label), NULL, 10);
        }
    }
    fclose(file);
    return count;
}

static uint64_t limit_of(unsigned resource) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_cur;
}

static void explain_failed_start(pc_error *error) {
    const int cause = errno;
    pc_set_error(error, "cannot start a worker: %m%s",
                 cause == EAGAIN   ? " (too many processes: see ulimit -u)"
                 : cause == EMFILE ? " (too few file descriptors: see ulimit -n)"
                                   : "");
    pc_append_limits(error);
}

static bool send_setup(int socket, const pc_setup *setup) {
    json_t *message = pc_setup_to_json(setup);
    const bool sent = pc_send_json(socket, message);
    json_decref(message);
    return sent;
}

bool pc_process_start(pc_process *process, const pc_setup *setup, pc_error *error) {
    *process = (pc_process){0};
    if (limit_of(RLIMIT_NOFILE) <= PC_PARENT_FD) {
        return PC_FAIL(
            error,
            "too few file descriptors: a worker needs a limit of %d open files, and ulimit -n is %" PRIu64,
            PC_PARENT_FD + 1, limit_of(RLIMIT_NOFILE));
    }
    process->oom_kills = count_oom_kills();
    if (setup->wrap != NULL) {
        pc_watch_named_logs(&process->logs, setup->wrap);
    }
    int sockets[2] = {-1, -1};
    int parent_pipe[2] = {-1, -1};
    const int shared = memfd_create("primcheck-status", MFD_CLOEXEC);
    int output[2] = {-1, -1};
    const pid_t supervisor = getpid();
    const bool prepared =
        shared >= 0 && open_output(setup, output) && ftruncate(shared, sizeof(pc_worker_status)) == 0 &&
        pipe2(parent_pipe, O_CLOEXEC) == 0 &&
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) == 0 && send_setup(sockets[0], setup);
    void *mapped = prepared
                       ? mmap(NULL, sizeof(pc_worker_status), PROT_READ | PROT_WRITE, MAP_SHARED, shared, 0)
                       : MAP_FAILED;
    const pid_t id = mapped != MAP_FAILED ? fork() : -1;
    if (id == 0) {
        become_worker(setup, (int[]){sockets[1], shared, output[1], parent_pipe[0]}, mapped, supervisor);
    }
    if (id < 0) {
        explain_failed_start(error);
    }
    close(shared);
    close(sockets[1]);
    close(parent_pipe[0]);
    process->piped = is_piped(setup);
    if (process->piped) {
        close(output[1]);
    }
    process->id = id;
    process->socket = sockets[0];
    process->output = output[0];
    process->parent_pipe = parent_pipe[1];
    process->status = mapped != MAP_FAILED ? mapped : NULL;
    if (id < 0) {
        pc_process_close(process);
    }
    return id > 0;
}

bool pc_process_wait(const pc_process *process, int seconds) {
    return poll(&(struct pollfd){.fd = process->socket, .events = POLLIN}, 1, 1000 * seconds) > 0;
}

void pc_die_with_supervisor(void) {
    fcntl(PC_PARENT_FD, F_SETOWN, -getpgrp());
    fcntl(PC_PARENT_FD, F_SETSIG, SIGKILL);
    fcntl(PC_PARENT_FD, F_SETFL, O_ASYNC);
    /* The supervisor may have ended already. */
    struct pollfd parent_pipe = {.fd = PC_PARENT_FD};
    if (poll(&parent_pipe, 1, 0) > 0 && (parent_pipe.revents & POLLHUP) != 0) {
        kill(0, SIGKILL);
    }
}

void pc_process_pass_output_on(pc_process *process) {
    if (process->piped) {
        pc_pass_output_on(&process->last_output, process->output);
    }
}

static bool wait_for(pc_process *process, double seconds, int *status) {
    const double deadline = pc_seconds() + seconds;
    while (waitpid(process->id, status, WNOHANG) != process->id) {
        pc_process_pass_output_on(process);
        if (pc_seconds() >= deadline) {
            return false;
        }
        usleep(1000);
    }
    if (process->piped) {
        pc_finish_output(&process->last_output, process->output);
    }
    return true;
}

bool pc_process_dismiss(const pc_process *process) {
    siginfo_t ending = {0};
    shutdown(process->socket, SHUT_WR);
    return waitid(P_PID, (id_t)process->id, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid != 0;
}

static bool ran_short(const pc_process *process, bool killed_by_others, pc_error *how) {
    const pc_worker_status *shared = process->status;
    struct stat output = {0};
    fstat(process->output, &output);
    if (shared->shortage[0] != '\0') {
        pc_set_error(how, "%.*s", (int)sizeof shared->shortage, shared->shortage);
    } else if (killed_by_others && count_oom_kills() > process->oom_kills) {
        pc_set_error(how, "the machine ran out of memory, and the kernel killed the worker");
    } else if (output.st_size > 0 && (uint64_t)output.st_size >= limit_of(RLIMIT_FSIZE)) {
        pc_set_error(how, "the harness ran out of room for the wrapper's output");
        pc_append_limits(how);
    } else {
        return false;
    }
    return true;
}

pc_ending pc_process_end(pc_process *process, double grace_seconds, pc_error *how) {
    int status = 0;
    shutdown(process->socket, SHUT_WR);
    const bool ended = wait_for(process, grace_seconds, &status);
    if (!ended) {
        kill(-process->id, SIGKILL);
        kill(process->id, SIGKILL);
        if (!wait_for(process, KILL_SECONDS, &status)) {
            pc_set_error(how, "the worker, process %d, cannot be killed", process->id);
            return PC_UNKILLABLE;
        }
    }
    /* A shell between them passes the signal on as an exit code. */
    const bool killed =
        WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 128 + SIGKILL;
    if (ran_short(process, ended && killed, how)) {
        return PC_RAN_SHORT;
    }
    if (WIFSIGNALED(status)) {
        pc_set_error(how, "the worker died of signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    } else {
        pc_set_error(how, "the worker exited with code %d", WEXITSTATUS(status));
    }
    return status == 0 ? PC_ENDED_WELL : PC_ENDED_BADLY;
}

void pc_process_close(pc_process *process) {
    close(process->socket);
    close(process->output);
    close(process->parent_pipe);
    pc_logs_free(&process->logs);
    if (process->status != NULL) {
        munmap(process->status, sizeof(pc_worker_status));
    }
    *process = (pc_process){0};
}
