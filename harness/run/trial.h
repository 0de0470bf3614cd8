/* One run of one subject on one case, with its checks. */
#ifndef PC_RUN_TRIAL_H
#define PC_RUN_TRIAL_H

#include "run/station.h"
#include "run/work.h"

typedef struct pc_trial pc_trial;

/* Where a case is made and checked: on the host, against the reference, or on the device, by a certificate.
 */
typedef struct pc_method {
    /* Gets the memory, and puts the arrays in the trial's call. False if that gave the verdict. */
    bool (*place)(pc_trial *trial);

    /* Enqueues the inputs and the dirt. A decoy has other inputs. */
    void (*send)(pc_trial *trial, bool decoy);

    /* The call's `allocate`. */
    void *(*allocate)(pc_trial *trial, size_t bytes);

    /* The last of the work on the device, whether or not the subject ran. */
    void (*collect)(pc_trial *trial, bool ran);

    /* Gives the verdict, unless it is NULL and `collect` has. */
    void (*judge)(pc_trial *trial);
} pc_method;

extern const pc_method pc_host_method, pc_device_method;

struct pc_trial {
    pc_station *station;
    const pc_work *work;
    const pc_subject *subject;
    pc_contract contract;
    const pc_method *method;
    const pc_answer *answer;      /* for the host's method */
    const char *outside_contract; /* why the input is, or NULL */
    uint64_t seed;                /* of the dirt, and of sim's schedule */
    bool alone;                   /* the station has the device to itself */
    bool timed;                   /* and not checked */
    uint32_t encores; /* further calls straight after the first, where the input survives and nothing is
                         allocated */

    pc_call call;       /* as the subject gets it */
    size_t extras_used; /* of the station's */
    bool allocated;     /* the subject asked for memory */
    bool out_of_memory; /* and was refused, which gave a verdict to use if it then fails */
    pc_finding finding; /* from the backend's detectors */
    float milliseconds; /* if it is timed */
    pc_verdict *verdict;
};

static inline const pc_backend *pc_backend_of(const pc_trial *trial) {
    return trial->station->worker->backend;
}

/* Chooses the method for a trial that has its station, subject and contract. False if the case must be
 * skipped. */
bool pc_trial_plan(pc_trial *trial, pc_work *work, pc_verdict *verdict);

/* Places the arrays and calls the subject. The station must have been entered. If this returns true, the
 * method's `judge` is still to be called. */
bool pc_trial_run(pc_trial *trial);

#endif
