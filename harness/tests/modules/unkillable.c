/* Preloaded, it lets SIGKILL from kill() miss, as it does a process that is stuck in a driver. */
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

__attribute__((visibility("default"))) int kill(pid_t pid, int sig) {
    return sig == SIGKILL ? 0 : (int)syscall(SYS_kill, pid, sig);
}
