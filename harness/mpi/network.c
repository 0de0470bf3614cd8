#include "run/process/network.h"

#include <mpi.h>

/* Subjects get a communicator of their own, so that their messages never meet the harness's. */
static MPI_Comm for_subjects;

static void join(uint32_t *rank, uint32_t *count, bool *one_machine, const void **communicator) {
    int threading = 0;
    int numbers[3] = {0};
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_dup(MPI_COMM_WORLD, &for_subjects);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(MPI_COMM_WORLD, &numbers[0]);
    MPI_Comm_size(MPI_COMM_WORLD, &numbers[1]);
    MPI_Comm_size(machine, &numbers[2]);
    MPI_Comm_free(&machine);
    *rank = (uint32_t)numbers[0];
    *count = (uint32_t)numbers[1];
    *one_machine = numbers[2] == numbers[1];
    *communicator = &for_subjects;
}

static void send_message(pc_channel channel, uint32_t to, const void *message, size_t bytes) {
    MPI_Send(message, (int)bytes, MPI_BYTE, (int)to, (int)channel, MPI_COMM_WORLD);
}

static bool peek(pc_channel channel, uint32_t *from, size_t *bytes) {
    int found = 0;
    int count = 0;
    MPI_Status status;
    MPI_Iprobe(*from == PC_ANY_RANK ? MPI_ANY_SOURCE : (int)*from, (int)channel, MPI_COMM_WORLD, &found,
               &status);
    if (found) {
        MPI_Get_count(&status, MPI_BYTE, &count);
        *from = (uint32_t)status.MPI_SOURCE;
        *bytes = (size_t)count;
    }
    return found;
}

static void receive(pc_channel channel, uint32_t from, void *message, size_t bytes) {
    MPI_Recv(message, (int)bytes, MPI_BYTE, (int)from, (int)channel, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void leave(void) {
    MPI_Finalize();
}

const pc_network *primcheck_network(void) {
    static const pc_network network = {PC_VERSION, join, send_message, peek, receive, leave};
    return &network;
}
