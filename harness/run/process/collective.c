#include "run/process/collective.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/process/reply.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    LARGEST_MESSAGE = 1 << 30, /* MPI counts in ints */
    REFERENCE_SECONDS = 120    /* that rank 0 may take over a case before any subject runs */
};

/* What a rank says before each thing that it sends to rank 0. */
typedef enum intent {
    SENDS,
    GATHERS,
    FINISHES,
    EXITS,
    RUNS_SHORT, /* deserts for lack of memory or the like */
} intent;

typedef struct notice {
    intent intent;
    uint64_t bytes;
} notice;

static struct {
    pc_ranks ranks;
    const pc_network *network;
    pc_worker_status *status;
    notice *notices; /* on rank 0, the latest from each rank */
} collective = {.ranks = {.count = 1, .one_machine = true}};

void pc_collective_join(const pc_network *network, pc_worker_status *status) {
    collective.network = network;
    collective.status = status;
    network->join(&collective.ranks.rank, &collective.ranks.count, &collective.ranks.one_machine,
                  &collective.ranks.communicator);
    collective.notices = pc_allocate(collective.ranks.count, sizeof *collective.notices);
}

const pc_ranks *pc_collective(void) {
    return &collective.ranks;
}

static bool has_sent(uint32_t rank) {
    size_t bytes = 0;
    return collective.network->peek(PC_BETWEEN_WORKERS, &rank, &bytes);
}

/* The supervisor names these ranks if the wait never ends. Those before `first` have answered. */
static void post_awaited(uint32_t first) {
    char names[sizeof collective.status->awaited] = "";
    for (uint32_t rank = first; rank < collective.ranks.count; rank++) {
        if (rank == first || !has_sent(rank)) {
            pc_append(names, sizeof names, "%srank %" PRIu32, rank == first ? "" : ", ", rank);
        }
    }
    memcpy(collective.status->awaited, names, sizeof names);
}

/* It sleeps, since ranks may outnumber the cores. */
static void await(uint32_t rank) {
    for (uint32_t looks = 0; !has_sent(rank); looks++) {
        if (collective.ranks.rank == 0 && looks % 128 == 127) {
            post_awaited(rank);
        }
        usleep(looks < 1000 ? 20 : 1000);
    }
    collective.status->awaited[0] = '\0';
    collective.status->heard = pc_seconds();
}

static void send_bytes(uint32_t to, const void *message, size_t bytes) {
    for (size_t done = 0; done < bytes; done += LARGEST_MESSAGE) {
        collective.network->send(PC_BETWEEN_WORKERS, to, (const char *)message + done,
                                 bytes - done < LARGEST_MESSAGE ? bytes - done : LARGEST_MESSAGE);
    }
}

static void receive_bytes(uint32_t from, void *message, size_t bytes) {
    for (size_t done = 0; done < bytes; done += LARGEST_MESSAGE) {
        await(from);
        collective.network->receive(PC_BETWEEN_WORKERS, from, (char *)message + done,
                                    bytes - done < LARGEST_MESSAGE ? bytes - done : LARGEST_MESSAGE);
    }
}

static void give_notice(intent purpose, size_t bytes) {
    send_bytes(0, &(notice){purpose, bytes}, sizeof(notice));
}

static notice take_notice(uint32_t from) {
    notice *latest = &collective.notices[from];
    receive_bytes(from, latest, sizeof *latest);
    if (latest->intent == EXITS || latest->intent == RUNS_SHORT) {
        pc_error cause;
        receive_bytes(from, &cause, sizeof cause);
        if (latest->intent == RUNS_SHORT) {
            pc_append(collective.status->shortage, sizeof collective.status->shortage, "rank %" PRIu32 ": %s",
                      from, cause.text);
        }
        pc_prefix_error(&cause, "rank %" PRIu32, from);
        pc_send_exit_cause(cause.text);
        _exit(PC_EXIT_BROKEN);
    }
    return *latest;
}

void pc_collective_report_exit(const char *cause) {
    if (collective.ranks.rank != 0) {
        pc_error words;
        pc_set_error(&words, "%s", cause);
        give_notice(collective.status->shortage[0] != '\0' ? RUNS_SHORT : EXITS, sizeof words);
        send_bytes(0, &words, sizeof words);
    }
}

void pc_collective_send(uint32_t to, const void *message, size_t bytes) {
    if (to == 0) {
        give_notice(SENDS, bytes);
    }
    send_bytes(to, message, bytes);
}

void pc_collective_receive(uint32_t from, void *message, size_t bytes) {
    if (from != 0) {
        take_notice(from);
    }
    receive_bytes(from, message, bytes);
}

void pc_collective_broadcast(void *message, size_t bytes) {
    if (collective.ranks.rank != 0) {
        receive_bytes(0, message, bytes);
    }
    for (uint32_t rank = 1; collective.ranks.rank == 0 && rank < collective.ranks.count; rank++) {
        send_bytes(rank, message, bytes);
    }
}

void pc_collective_pass_on(pc_job *job) {
    pc_collective_broadcast(job, sizeof *job);
    if (collective.ranks.rank != 0) {
        collective.status->patience = 2 * job->time_limit + REFERENCE_SECONDS;
    }
}

/* Hears each rank that has not finished, and tells those that gather whether all do so, alike. */
static bool hold_meeting(notice own) {
    bool unanimous = true;
    for (uint32_t rank = 1; rank < collective.ranks.count; rank++) {
        const notice heard =
            collective.notices[rank].intent == FINISHES ? collective.notices[rank] : take_notice(rank);
        unanimous &= heard.intent == own.intent && heard.bytes == own.bytes;
    }
    for (uint32_t rank = 1; rank < collective.ranks.count; rank++) {
        if (collective.notices[rank].intent == GATHERS) {
            send_bytes(rank, &unanimous, sizeof unanimous);
        }
    }
    return unanimous;
}

bool pc_collective_gather(const void *mine, size_t bytes, void *all) {
    bool unanimous = false;
    if (collective.ranks.rank == 0) {
        unanimous = hold_meeting((notice){GATHERS, bytes});
    } else {
        give_notice(GATHERS, bytes);
        receive_bytes(0, &unanimous, sizeof unanimous);
    }
    if (!unanimous || bytes == 0) {
        return unanimous;
    }
    if (collective.ranks.rank == 0) {
        memcpy(all, mine, bytes);
        for (uint32_t rank = 1; rank < collective.ranks.count; rank++) {
            pc_collective_receive(rank, (char *)all + rank * bytes, bytes);
        }
    } else {
        pc_collective_send(0, mine, bytes);
    }
    pc_collective_broadcast(all, collective.ranks.count * bytes);
    return true;
}

void pc_collective_finish(void) {
    if (collective.ranks.rank != 0) {
        give_notice(FINISHES, 0);
        return;
    }
    while (!hold_meeting((notice){FINISHES, 0})) {
    }
    for (uint32_t rank = 1; rank < collective.ranks.count; rank++) {
        collective.notices[rank].intent = SENDS;
    }
}
