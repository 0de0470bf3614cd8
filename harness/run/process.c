#include "run/process.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "run/jit.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A process that is stuck in a driver outlives SIGKILL. */
enum {
    KILL_SECONDS = 30
};

static _Noreturn void become_worker(const json_t *setup, int socket, int board, int output, int lifeline,
                                    pid_t supervisor) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* In a group of its own, it is spared a terminal's Ctrl-C, and can be killed together with a wrapper. */
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    pc_announce_jit(setup);
    const char *wrap = pc_json_text(setup, "wrap");
    const int printed = wrap[0] != '\0' ? output : STDERR_FILENO;
    char program[PATH_MAX] = "";
    /* What a subject prints must not mix with a listing. */
    const bool prepared = getppid() == supervisor && dup2(printed, STDOUT_FILENO) >= 0 &&
                          dup2(printed, STDERR_FILENO) >= 0 && dup2(socket, PC_SOCKET_FD) >= 0 &&
                          dup2(board, PC_BOARD_FD) >= 0 && dup2(output, PC_OUTPUT_FD) >= 0 &&
                          dup2(lifeline, PC_LIFELINE_FD) >= 0;
    if (prepared && wrap[0] == '\0') {
        execl("/proc/self/exe", "primcheck", "worker", (char *)NULL);
    } else if (prepared && readlink("/proc/self/exe", program, sizeof program - 1) > 0) {
        execl("/bin/sh", "sh", "-c", pc_format("exec %s \"$0\" worker", wrap), program, (char *)NULL);
    }
    _exit(PC_EXIT_BROKEN);
}

bool pc_process_start(pc_process *process, const json_t *setup, pc_error *error) {
    int sockets[2] = {-1, -1};
    int lifeline[2] = {-1, -1};
    const int board = memfd_create("primcheck-board", MFD_CLOEXEC);
    const int output = memfd_create("primcheck-output", MFD_CLOEXEC);
    const pid_t supervisor = getpid();
    const bool prepared = board >= 0 && output >= 0 && fcntl(output, F_SETFL, O_APPEND) == 0 &&
                          ftruncate(board, sizeof(pc_board)) == 0 && pipe2(lifeline, O_CLOEXEC) == 0 &&
                          socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) == 0 &&
                          pc_send_json(sockets[0], setup);
    void *mapped =
        prepared ? mmap(NULL, sizeof(pc_board), PROT_READ | PROT_WRITE, MAP_SHARED, board, 0) : MAP_FAILED;
    const pid_t id = mapped != MAP_FAILED ? fork() : -1;
    if (id == 0) {
        become_worker(setup, sockets[1], board, output, lifeline[0], supervisor);
    }
    const bool ok = id > 0 || PC_FAIL(error, "cannot start a worker: %m");
    close(board);
    close(sockets[1]);
    close(lifeline[0]);
    *process = (pc_process){id, sockets[0], output, lifeline[1], mapped != MAP_FAILED ? mapped : NULL};
    if (!ok) {
        pc_process_close(process);
    }
    return ok;
}

void pc_hold_lifeline(void) {
    fcntl(PC_LIFELINE_FD, F_SETOWN, -getpgrp());
    fcntl(PC_LIFELINE_FD, F_SETSIG, SIGKILL);
    fcntl(PC_LIFELINE_FD, F_SETFL, O_ASYNC);
    /* It may have been cut already. */
    struct pollfd lifeline = {.fd = PC_LIFELINE_FD};
    if (poll(&lifeline, 1, 0) > 0 && (lifeline.revents & POLLHUP) != 0) {
        kill(0, SIGKILL);
    }
}

static bool wait_for(pid_t id, double seconds, int *status) {
    const double deadline = pc_seconds() + seconds;
    while (waitpid(id, status, WNOHANG) != id) {
        if (pc_seconds() >= deadline) {
            return false;
        }
        usleep(1000);
    }
    return true;
}

bool pc_process_dismiss(const pc_process *process) {
    siginfo_t ending = {0};
    shutdown(process->socket, SHUT_WR);
    return waitid(P_PID, (id_t)process->id, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid != 0;
}

pc_ending pc_process_end(const pc_process *process, double grace_seconds, pc_error *how) {
    int status = 0;
    shutdown(process->socket, SHUT_WR);
    if (!wait_for(process->id, grace_seconds, &status)) {
        kill(-process->id, SIGKILL);
        kill(process->id, SIGKILL);
        if (!wait_for(process->id, KILL_SECONDS, &status)) {
            pc_set_error(how, "the worker, process %d, cannot be killed", process->id);
            return PC_UNKILLABLE;
        }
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
    close(process->lifeline);
    if (process->board != NULL) {
        munmap(process->board, sizeof(pc_board));
    }
    *process = (pc_process){0};
}
