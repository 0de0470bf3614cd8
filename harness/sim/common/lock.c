#include "sim/common/lock.h"

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool taken_for_fork;

_Thread_local bool pc_sim_holds_lock;

void pc_sim_lock(void) {
    pthread_mutex_lock(&mutex);
    pc_sim_holds_lock = true;
}

void pc_sim_unlock(void) {
    pc_sim_holds_lock = false;
    pthread_mutex_unlock(&mutex);
}

static void before_fork(void) {
    taken_for_fork = pc_sim_enter();
}

static void after_fork(void) {
    pc_sim_leave(&taken_for_fork);
}

/* A child has only the forking thread, so no other may be inside. */
__attribute__((constructor)) static void prepare_for_forks(void) {
    pthread_atfork(before_fork, after_fork, after_fork);
}
