/* A module's link redirects its calls of the heap's functions here, and those that release a lock. The C++
 * library is part of the module, so `new` and `delete` come here too. */
#include "sim/common/lock.h"
#include "sim/detect/commands.h"
#include "sim/detect/finding.h"
#include "sim/detect/host_array.h"
#include "sim/detect/shadow.h"
#include "sim/native/hook.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

PC_SIM_WRAP(void *, malloc, size_t bytes) {
    PC_SIM_LOCKED;
    if (pc_sim.thread != NULL) {
        pc_sim_fail("sim does not support malloc or new in device code");
    }
    void *memory = malloc(bytes);
    pc_sim_add_heap_block((uintptr_t)memory, bytes);
    return memory;
}

PC_SIM_WRAP(void *, calloc, size_t count, size_t bytes) {
    void *memory = calloc(count, bytes);
    pc_sim_add_heap_block((uintptr_t)memory, count * bytes);
    return memory;
}

PC_SIM_WRAP(void *, realloc, void *old, size_t bytes) {
    pc_sim_drop_heap_block((uintptr_t)old);
    void *memory = realloc(old, bytes);
    pc_sim_add_heap_block((uintptr_t)memory, bytes);
    return memory;
}

/* The memory may still be registered. */
PC_SIM_WRAP(void, free, void *memory) {
    PC_SIM_LOCKED;
    pc_sim_check_host_use((uintptr_t)memory, 1, PC_SIM_WRITE, PC_SIM_SITE);
    pc_sim_drop_heap_block((uintptr_t)memory);
    free(memory);
}

#define RELEASE_HOOK(name, type)                                                                             \
    PC_SIM_WRAP(int, name, __typeof__(type) *lock) {                                                         \
        PC_SIM_LOCKED;                                                                                       \
        pc_sim_release_lock();                                                                               \
        return name(lock);                                                                                   \
    }

RELEASE_HOOK(pthread_mutex_unlock, pthread_mutex_t)
RELEASE_HOOK(pthread_rwlock_unlock, pthread_rwlock_t)
RELEASE_HOOK(pthread_spin_unlock, pthread_spinlock_t)
RELEASE_HOOK(sem_post, sem_t)
