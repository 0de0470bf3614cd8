/* Coordinates the supervisors of a job under mpiexec or srun. Each runs its share of the suite and sends its
 * results to rank 0, which keeps the only result folder. Then all ranks do the ops across ranks together. */
#ifndef PC_RUN_DISTRIBUTED_COORDINATOR_H
#define PC_RUN_DISTRIBUTED_COORDINATOR_H

#include "run/distributed/placement.h"
#include "run/process/launcher.h"
#include "run/process/process.h"
#include "run/record/recorder.h"

typedef struct pc_coordinator {
    pc_launch launch;
    pc_process relay;
    pc_assignment assignment; /* this rank's devices */
    double patience;          /* how long a rank may be silent, in seconds */
    double last_heartbeat;    /* when this rank last sent one, or on rank 0 last looked for them */
    size_t problems_sent;
    size_t libraries_sent;
    bool broken;         /* a rank is lost, so the others cannot end MPI in good order */
    bool dismissed;      /* rank 0 has ended the exchange of messages */
    bool collectives_up; /* and has said that the ops across ranks follow */
    struct pc_member {
        double heard;
        double share;
        bool done;
        char host[64];
    } * members; /* one a rank */
} pc_coordinator;

/* Meets the other ranks through the module at `network`. Then the plan has all ranks' devices, and on any but
 * rank 0 an observer of its own. Leave the coordinator whether or not this worked. */
bool pc_coordinator_join(pc_coordinator *coordinator, pc_plan *plan, const char *network, pc_error *error);
void pc_coordinator_leave(pc_coordinator *coordinator);

/* To be called once each rank has its recorder: rank 0 tells the others what an earlier run has done already.
 */
void pc_coordinator_begin(pc_coordinator *coordinator, pc_recorder *recorder);

/* Reads and writes messages. `done` says that this rank has run its share. Returns whether to go on doing so:
 * on rank 0 until all are done, and on the others until it dismisses them. */
bool pc_coordinator_attend(pc_coordinator *coordinator, pc_recorder *recorder, bool done);

/* Ends the messages. With a setup from rank 0, each rank's relay becomes a worker with its own; without,
 * they end. Returns whether rank 0 gave one, and the collective is there. */
bool pc_coordinator_dismiss(pc_coordinator *coordinator, pc_recorder *recorder, const pc_setup *setup);

/* On any rank but 0: waits for its worker in the collective to end. */
void pc_coordinator_follow(pc_coordinator *coordinator, pc_recorder *recorder);

/* How much of the suite the slowest of the other ranks has done. */
double pc_coordinator_share(const pc_coordinator *coordinator);

#endif
