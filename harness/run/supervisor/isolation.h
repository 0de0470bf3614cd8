/* Finds the case that crashed a worker. If several cases were on the device at the time, each is a suspect,
 * and runs again alone. */
#ifndef PC_RUN_SUPERVISOR_ISOLATION_H
#define PC_RUN_SUPERVISOR_ISOLATION_H

#include "run/supervisor/queue.h"

typedef struct pc_suspect {
    pc_queued_job queued;
    uint32_t subject;
    pc_verdict verdict; /* of its run alone */
} pc_suspect;

/* All zeros is none. */
typedef struct pc_isolation {
    pc_suspect suspects[PC_MOST_THREADS];
    uint32_t count;
    uint32_t finished; /* how many have run again */
    pc_verdict death;  /* what the worker died of */
} pc_isolation;

void pc_isolation_add(pc_isolation *isolation, const pc_queued_job *queued, uint32_t subject);

/* Once it has its suspects, notes the death in the recorder, since the run may be stopped before it ends. */
void pc_isolation_begin(pc_isolation *isolation, const pc_recorder *recorder, const pc_device_record *device);

/* The job of the suspect to run next, or NULL if there are no suspects. */
pc_queued_job *pc_isolation_next(pc_isolation *isolation);

/* Takes that suspect's verdict. After the last, it records them all. */
void pc_isolation_take(pc_isolation *isolation, const pc_verdict *verdict, pc_recorder *recorder,
                       const pc_device_record *device);

#endif
