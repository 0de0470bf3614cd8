/* The input and the reference's answers of the case that a worker's thread is running. They are made on first
 * use, once for all subjects. */
#ifndef PC_RUN_CHECK_CASE_DATA_H
#define PC_RUN_CHECK_CASE_DATA_H

#include "ops/op.h"
#include "run/process/protocol.h"

#include <pthread.h>

typedef struct pc_answer {
    pc_contract contract;
    pc_call call;
    uint64_t digest;
} pc_answer;

typedef struct pc_case_data {
    const pc_job *job;
    pc_case named;
    pc_shape shape;
    bool has_inputs;
    pc_call inputs;
    pc_answer *answers;
    size_t answer_count;
    bool golden_matched;
    pthread_mutex_t *lock; /* held to the end, if the case takes much of the host's memory */
} pc_case_data;

/* `job` may be NULL for a case that has no golden digests. */
void pc_case_data_begin(pc_case_data *data, const pc_case *named, const pc_job *job);
void pc_case_data_end(pc_case_data *data);

/* Makes the inputs too. It lasts until another is asked for. */
const pc_answer *pc_case_data_answer(pc_case_data *data, const pc_contract *contract);

/* Whether the input and the reference's answer are the frozen ones, if the case has any. */
bool pc_case_data_matches_golden(pc_case_data *data, pc_error *error);

/* The least that a subject must read and write, given the right counts. */
uint64_t pc_case_data_traffic(const pc_case_data *data, const pc_contract *contract, const int64_t *counts);

/* The bytes of the case's arrays on the device, and a bound on all that checking it on the host takes. */
uint64_t pc_case_data_device_bytes(const pc_case_data *data);
uint64_t pc_case_data_host_bytes(const pc_case_data *data);

#endif
