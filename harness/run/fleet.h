/* The supervisors of a job under mpiexec or srun. Each runs its share of the suite and sends its results to
 * rank 0, which keeps the only result folder. Then all do the ops across ranks together. */
#ifndef PC_RUN_FLEET_H
#define PC_RUN_FLEET_H

#include "run/launcher.h"
#include "run/ledger.h"
#include "run/process.h"

typedef struct pc_fleet {
    pc_launch launch;
    pc_process courier;
    json_t *own_devices; /* with their `share` and `shares` */
    double patience;     /* how long a rank may be silent */
    double last_word;    /* when this rank last wrote unasked, or on rank 0 last looked */
    size_t problems_sent;
    size_t libraries_sent;
    bool broken; /* a rank is lost, so the others cannot take their leave */
    bool dismissed;
    bool teams_up; /* as rank 0 said in dismissing it */
    struct pc_member {
        double heard;
        double share;
        bool done;
        char host[64];
    } * members; /* one a rank */
} pc_fleet;

/* Meets the other ranks through the module at `network`. Then the plan has all ranks' devices, and on any but
 * rank 0 an observer of its own. Leave the fleet whether or not this worked. */
bool pc_fleet_join(pc_fleet *fleet, pc_plan *plan, const char *network, pc_error *error);
void pc_fleet_leave(pc_fleet *fleet);

/* Once each has its ledger: rank 0 tells the others what an earlier run has done already. */
void pc_fleet_begin(pc_fleet *fleet, pc_ledger *ledger);

/* Reads and writes letters. `done` says that this rank's share is. Returns whether to go on doing so: on rank
 * 0 until all are done, and on the others until it dismisses them. */
bool pc_fleet_attend(pc_fleet *fleet, pc_ledger *ledger, bool done);

/* Ends the letters. With a setup from rank 0, each rank's courier becomes a worker with its own; without,
 * they end. Returns whether rank 0 gave one, and the team is there. */
bool pc_fleet_dismiss(pc_fleet *fleet, pc_ledger *ledger, const json_t *setup);

/* On any rank but 0: waits for its worker in the team to end. */
void pc_fleet_follow(pc_fleet *fleet, pc_ledger *ledger);

/* How much of the suite the slowest of the other ranks has done. */
double pc_fleet_share(const pc_fleet *fleet);

#endif
