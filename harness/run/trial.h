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
    bool excusable;               /* a known issue covers the case, so all of a failure must be found out */
    bool even_dirt;               /* on the device, each byte of dirt is even, where usually each is odd */
    uint32_t encores; /* further calls straight after the first, where the input survives and nothing is
                         allocated */

    pc_call call;       /* as the subject gets it */
    size_t extras_used; /* of the station's */
    bool allocated;     /* the subject asked for memory */
    bool out_of_memory; /* and was refused, which gave a verdict to use if it then fails */
    bool erred;         /* it reported an error, which is the verdict; only its memory is left to check */
    pc_finding finding; /* from the backend's detectors */
    float milliseconds; /* if it is timed */
    pc_verdict *verdict;
};

static inline const pc_backend *pc_backend_of(const pc_trial *trial) {
    return trial->station->worker->backend;
}

/* Gives the verdict for a trial that needs so many bytes of the device, and holds some. Returns false. */
bool pc_trial_lacks_memory(const pc_trial *trial, uint64_t needed, uint64_t held);

/* A stray write goes to `strays`, which outrank the trial's other faults. But one inside an output that is
 * wrong anyway most likely follows from that, and goes to the trial's verdict. */
static inline pc_verdict *pc_verdict_for_stray_in(const pc_trial *trial, const pc_array *array,
                                                  pc_verdict *strays) {
    const bool follows = trial->verdict->status == PC_FAILED && !pc_is_input(&trial->work->shape, array);
    return follows ? trial->verdict : strays;
}

/* Whether the trial may have passed only because an item that was never written held the right answer. */
bool pc_trial_needs_other_dirt(const pc_trial *trial);

/* Chooses the method for a trial that has its station, subject and contract. False if the case must be
 * skipped. */
bool pc_trial_plan(pc_trial *trial, pc_work *work, pc_verdict *verdict);

/* Places the arrays and calls the subject. The station must have been entered. If this returns true, the
 * method's `judge` is still to be called. */
bool pc_trial_run(pc_trial *trial);

#endif
