/* What passes between the supervisor and a worker. They have a socket for messages. They also share some
 * memory, in which the worker shows what it is doing; the supervisor can still read that after a crash.
 *
 * The first message is the setup (setup.h). A worker that is to run jobs answers PC_READY, and then answers
 * each job with one PC_RESULT for each of the job's subjects. */
#ifndef PC_RUN_PROCESS_PROTOCOL_H
#define PC_RUN_PROCESS_PROTOCOL_H

#include "case/case.h"
#include "result/golden.h"
#include "run/process/verdict_record.h"

#include <jansson.h>
#include <stdatomic.h>
#include <sys/types.h>

/* The descriptors that a worker starts with. */
enum {
    PC_SOCKET_FD = 100,
    PC_STATUS_FD = 101, /* the shared memory */
    PC_OUTPUT_FD = 102, /* all that it and its wrapper print */
    PC_PARENT_FD = 103  /* a pipe that closes when the supervisor ends */
};

enum {
    PC_MOST_SUBJECTS = 256,
    PC_MOST_THREADS = 16
};

/* Subjects are numbered by their places in the setup's list. */
typedef struct pc_subject_set {
    uint64_t words[PC_MOST_SUBJECTS / 64];
} pc_subject_set;

static inline bool pc_has_subject(const pc_subject_set *set, size_t subject) {
    return (set->words[subject / 64] >> (subject % 64) & 1) != 0;
}

static inline void pc_put_subject(pc_subject_set *set, size_t subject, bool present) {
    set->words[subject / 64] &= ~(UINT64_C(1) << (subject % 64));
    set->words[subject / 64] |= (uint64_t)present << (subject % 64);
}

static inline bool pc_has_any_subject(const pc_subject_set *set) {
    return (set->words[0] | set->words[1] | set->words[2] | set->words[3]) != 0;
}

/* One case, for some subjects. */
typedef struct pc_job {
    uint64_t id;
    pc_subject_set subjects;
    pc_subject_set solitary;  /* those that must have the device to themselves */
    pc_subject_set excusable; /* those for which a known issue may cover the case */
    bool named;               /* the case was asked for by its name */
    uint32_t repeats;
    uint32_t samples;   /* how often to time it */
    bool alone;         /* nothing else may run on the device meanwhile */
    bool stand_ins;     /* as in pc_suite */
    uint64_t sim_limit; /* as in pc_walk */
    double time_limit;  /* for one run of a subject, in seconds */
    bool frozen;        /* the case has golden digests */
    pc_digests golden;
    pc_name name; /* sent only as far as it goes */
} pc_job;

typedef enum pc_reply_kind {
    PC_READY, /* `subject` is the number of its threads */
    PC_RESULT,
    PC_SUSPICION,        /* a failure that further runs will look into, if the worker lives */
    PC_SELF_TEST_FAILED, /* the device's checks were wrong about a known output */
    PC_LIBRARY,          /* it has loaded the one whose path is the detail, and which has the digest */
    PC_SOURCE_FILE,      /* the detail is the path of a file that the subject's next result may name */
    PC_FATAL_ERROR,      /* the detail says why the worker is about to end */
} pc_reply_kind;

typedef struct pc_reply {
    pc_reply_kind kind;
    uint64_t job;
    uint32_t subject;
    pc_name stand_in; /* for a skip: a case to run instead, or empty */
    pc_verdict verdict;
} pc_reply;

/* What one of the worker's threads is doing. The other fields hold while `since` is not 0. */
typedef struct pc_thread_status {
    _Atomic double since; /* when it entered a subject, or began to work the device for one */
    _Atomic uint64_t job;
    _Atomic uint32_t subject;
    _Atomic bool alone;
    _Atomic bool outside_contract;
    char circumstance[128]; /* a line for the detail of a crash or a timeout, or empty */
} __attribute__((aligned(64))) pc_thread_status;

/* The memory that a worker shares with its supervisor. */
typedef struct pc_worker_status {
    pc_thread_status threads[PC_MOST_THREADS];
    pid_t worker;               /* which under a wrapper is not the process that the supervisor started */
    char shortage[256];         /* what the harness ran out of, if that ended the worker */
    off_t greeting_bytes;       /* that a wrapper printed before the first execution */
    _Atomic off_t output_taken; /* how much of a wrapper's output is accounted for */

    /* In a collective: the ranks that rank 0 has waited long for; when another rank last heard from it, and
     * how long that rank should wait for more. */
    char awaited[128];
    _Atomic double heard;
    _Atomic double patience;
} pc_worker_status;

bool pc_send_json(int socket, const json_t *message);

/* NULL if the other side has gone. */
json_t *pc_receive_json(int socket);

#endif
