#include "sim/common/lock.h"

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool held;
static _Thread_local bool taken_for_fork;

bool pc_sim_lock(void) {
    if (held) {
        return false;
    }
    pthread_mutex_lock(&mutex);
    held = true;
    return true;
}

void pc_sim_unlock(const bool *taken) {
    if (*taken) {
        held = false;
        pthread_mutex_unlock(&mutex);
    }
}

static void before_fork(void) {
    taken_for_fork = pc_sim_lock();
}

static void after_fork(void) {
    pc_sim_unlock(&taken_for_fork);
}

/* A child has only the forking thread, so no other may be inside. */
__attribute__((constructor)) static void prepare_for_forks(void) {
    pthread_atfork(before_fork, after_fork, after_fork);
}
