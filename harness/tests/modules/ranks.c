/* Subjects for jobs of several ranks. They work on the host, and rank 1 goes wrong only where n is 13. */
#include "primcheck/ranks.h"

#include "primcheck/module.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_KEYS = 64,
    MOST_RANKS = 8
};

extern atomic_bool mock_faulted __attribute__((weak));

typedef struct hand {
    uint64_t count;
    uint32_t keys[MOST_KEYS];
} hand;

static const char *accept(const pc_call *call, pc_contract *contract) {
    (void)contract;
    return call->key == PC_U32 && call->n <= MOST_KEYS ? NULL : "only a few u32";
}

static int compare_keys(const void *left, const void *right) {
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}

/* The first rank keeps one half and the last rank the other, so those between are empty. */
static const char *sort_halves(const pc_call *call, bool swapped) {
    const pc_ranks *ranks = call->ranks;
    hand own = {.count = call->n};
    hand all[MOST_RANKS];
    memcpy(own.keys, call->keys_in, call->n * sizeof(uint32_t));
    const char *problem = ranks->gather(ranks, &own, sizeof own, all);
    ranks->end_phase(ranks, "gather");
    own.count = 0;
    for (uint32_t rank = 0; problem == NULL && rank < ranks->count; rank++) {
        memcpy(own.keys + own.count, all[rank].keys, all[rank].count * sizeof(uint32_t));
        own.count += all[rank].count;
    }
    qsort(own.keys, own.count, sizeof(uint32_t), compare_keys);
    const uint64_t begin = ranks->rank == (swapped ? ranks->count - 1 : 0) ? 0 : own.count / 2;
    const uint64_t end = ranks->rank == (swapped ? 0 : ranks->count - 1) ? own.count : own.count / 2;
    memcpy(call->keys_out, own.keys + begin, (end - begin) * sizeof(uint32_t));
    call->count_out[0] = (int64_t)(end - begin);
    ranks->end_phase(ranks, "sort");
    return problem;
}

static const char *sort(const pc_call *call) {
    return sort_halves(call, false);
}

static const char *swap_halves(const pc_call *call) {
    return sort_halves(call, true);
}

static bool is_unlucky(const pc_call *call) {
    return call->ranks->rank == 1 && call->total_n == 13;
}

static const char *count_one_short(const pc_call *call) {
    const char *problem = sort(call);
    call->count_out[0] -= call->ranks->rank == 0;
    return problem;
}

static const char *change_a_key(const pc_call *call) {
    const char *problem = sort(call);
    ((uint32_t *)call->keys_out)[0] = call->ranks->rank == 0 ? 0 : ((uint32_t *)call->keys_out)[0];
    return problem;
}

static const char *invent_a_key(const pc_call *call) {
    const char *problem = sort(call);
    if (is_unlucky(call)) {
        ((uint32_t *)call->keys_out)[call->count_out[0]++] = 30000;
    }
    return problem;
}

static const char *miscount(const pc_call *call) {
    const char *problem = sort(call);
    call->count_out[0] = is_unlucky(call) ? -1 : call->count_out[0];
    return problem;
}

static const char *give_up(const pc_call *call) {
    return is_unlucky(call) ? "out of luck" : sort(call);
}

static const char *fault(const pc_call *call) {
    const char *problem = sort(call);
    mock_faulted = is_unlucky(call);
    return problem;
}

static const char *die(const pc_call *call) {
    if (is_unlucky(call)) {
        raise(SIGKILL);
    }
    return sort(call);
}

static const char *hang(const pc_call *call) {
    while (is_unlucky(call)) {
        pause();
    }
    return sort(call);
}

static const char *accept_or_hang(const pc_call *call, pc_contract *contract) {
    while (is_unlucky(call)) {
        pause();
    }
    return accept(call, contract);
}

/* An ordinary op, in which rank 1 sends its own supervisor the signal RANKS_SIGNAL at its fifth case. */
static const char *copy_keys(const pc_call *call) {
    static atomic_int calls;
    const char *rank = getenv("OMPI_COMM_WORLD_RANK");
    const char *signal_number = getenv("RANKS_SIGNAL");
    if (signal_number != NULL && rank != NULL && strcmp(rank, "1") == 0 && ++calls == 5) {
        sleep(1);
        kill(getppid(), (int)strtol(signal_number, NULL, 10));
    }
    memcpy(call->keys_out, call->keys_in, call->n * sizeof(uint32_t));
    return NULL;
}

PC_SUBJECT("ranks/right", PC_BUCKETSORT, NULL, NULL, accept, NULL, sort);
PC_SUBJECT("ranks/swaps-halves", PC_BUCKETSORT, NULL, NULL, accept, NULL, swap_halves);
PC_SUBJECT("ranks/past-count", PC_BUCKETSORT, NULL, NULL, accept, NULL, count_one_short);
PC_SUBJECT("ranks/changes-a-key", PC_BUCKETSORT, NULL, NULL, accept, NULL, change_a_key);
PC_SUBJECT("ranks/invents-a-key", PC_BUCKETSORT, NULL, NULL, accept, NULL, invent_a_key);
PC_SUBJECT("ranks/miscounts", PC_BUCKETSORT, NULL, NULL, accept, NULL, miscount);
PC_SUBJECT("ranks/gives-up", PC_BUCKETSORT, NULL, NULL, accept, NULL, give_up);
PC_SUBJECT("ranks/faults", PC_BUCKETSORT, NULL, NULL, accept, NULL, fault);
PC_SUBJECT("ranks/dies", PC_BUCKETSORT, NULL, NULL, accept, NULL, die);
PC_SUBJECT("ranks/hangs", PC_BUCKETSORT, NULL, NULL, accept, NULL, hang);
PC_SUBJECT("ranks/hesitates", PC_BUCKETSORT, NULL, NULL, accept_or_hang, NULL, sort);
PC_SUBJECT("ranks/copies", PC_SORT, NULL, NULL, accept, NULL, copy_keys);
PC_MODULE(BACKEND, 0, "cc", "", NULL)
