/* The supervisor's side of one device: its worker, and the jobs that the worker holds. */
#ifndef PC_RUN_SEAT_H
#define PC_RUN_SEAT_H

#include "run/batch.h"
#include "run/inquiry.h"
#include "run/process.h"

typedef struct pc_seat {
    pc_ledger *ledger;
    pc_queue *queue;
    const json_t *device;
    json_t *setup;

    pc_process process;
    double started;
    double resumed;  /* time limits count from here at the earliest, after the whole run was paused */
    uint32_t window; /* how many jobs the worker may hold; 0 until it is ready */
    pc_error last_words;
    pc_ticket held[PC_MOST_HELD];
    uint32_t held_count;
    uint64_t last_id;
    pc_inquiry inquiry;
    uint32_t idle_deaths;
    uint32_t shortages;
    pc_batcher *batcher; /* under a wrapper, but not for a team */
    double dismissed;    /* when the worker was told that its batch is over, or 0 */
    bool retired;
    bool leads_team; /* its worker came ready, and no other can take its place */
} pc_seat;

/* For one run of a subject on so many items, in seconds. */
double pc_time_limit(const pc_plan *plan, uint64_t n);

/* Enters a worker's PC_LIBRARY in the run's identity, and halts the run if the library has changed. */
void pc_take_library(pc_ledger *ledger, const pc_reply *reply);

/* Starts a worker if one is needed, and hands it jobs. False if the seat has nothing to do. */
bool pc_seat_feed(pc_seat *seat);

/* Takes the worker's replies, and deals with its death or with a time limit. */
void pc_seat_attend(pc_seat *seat);

/* Whether its worker is ready and has no job. */
static inline bool pc_seat_is_idle(const pc_seat *seat) {
    return seat->window > 0 && seat->held_count == 0;
}

void pc_seat_close(pc_seat *seat);

#endif
