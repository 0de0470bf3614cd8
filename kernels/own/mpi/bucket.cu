// The bucket sort over MPI's one-sided calls. They work on a copy of the window in host memory, so any MPI
// will do, whether or not it knows of GPUs.
#include "own/bucket_sort.h"
#include "portable/peer_memory.h"

#include <mpi.h>
#include <vector>

namespace pc::own {
namespace {

// MPI counts in ints.
constexpr uint64_t largest_get = tuned(1 << 30, 1000);

// Its errors end the job, so no call's result is looked at.
struct mpi_transport {
    const pc_call *call;
    char *window;
    char *mirror;
    size_t window_bytes;
    MPI_Win exposed;

    static const char *accept(const pc_ranks &ranks) {
        return ranks.communicator != nullptr ? nullptr : "it runs only under mpiexec or srun";
    }

    const char *open(const pc_call &opening, size_t bytes) {
        call = &opening;
        window_bytes = bytes;
        window = static_cast<char *>(call->allocate(call, bytes));
        PC_TRY(window == nullptr ? "no memory for the window" : clear_window(window, bytes, *call));
        // No rank must enter MPI's collective call while another has given up.
        PC_TRY(call->ranks->barrier(call->ranks));
        // Some MPIs lay the ranks' windows end to end.
        MPI_Win_allocate(static_cast<MPI_Aint>(divide_up(bytes, sizeof(notice)) * sizeof(notice)), 1,
                         MPI_INFO_NULL, *static_cast<const MPI_Comm *>(call->ranks->communicator), &mirror,
                         &exposed);
        MPI_Win_lock_all(MPI_MODE_NOCHECK, exposed);
        return nullptr;
    }

    const char *put(const notice *notices) const {
        const pc_ranks &ranks = *call->ranks;
        const size_t inbox = inbox_bytes(ranks.count);
        std::vector<notice> outgoing(ranks.count);
        PC_TRY(read_back(outgoing.data(), notices, inbox, stream_of(*call)));
        PC_TRY(read_back(mirror + inbox, window + inbox, window_bytes - inbox, stream_of(*call)));
        for (uint32_t to = 0; to < ranks.count; to++) {
            MPI_Put(&outgoing[to], sizeof(notice), MPI_BYTE, static_cast<int>(to),
                    static_cast<MPI_Aint>(ranks.rank * sizeof(notice)), sizeof(notice), MPI_BYTE, exposed);
        }
        MPI_Win_flush_all(exposed);
        return nullptr;
    }

    const char *barrier() const {
        MPI_Win_sync(exposed);
        PC_TRY(call->ranks->barrier(call->ranks));
        MPI_Win_sync(exposed);
        return copy_to_device(window, mirror, inbox_bytes(call->ranks->count), stream_of(*call));
    }

    template <class Key>
    const char *get(const uint64_t *, uint64_t total, Key *received) const {
        const uint32_t ranks = call->ranks->count;
        std::vector<char> fetched(total * sizeof(Key) + 1);
        uint64_t start = 0;
        for (uint32_t from = 0; from < ranks; from++) {
            const notice offered = reinterpret_cast<const notice *>(mirror)[from];
            const uint64_t bytes = offered.count * sizeof(Key);
            for (uint64_t done = 0; done < bytes; done += largest_get) {
                const int piece = static_cast<int>(smaller(bytes - done, largest_get));
                MPI_Get(&fetched[start + done], piece, MPI_BYTE, static_cast<int>(from),
                        static_cast<MPI_Aint>(inbox_bytes(ranks) + offered.first * sizeof(Key) + done), piece,
                        MPI_BYTE, exposed);
            }
            start += bytes;
        }
        MPI_Win_flush_all(exposed);
        return copy_to_device(received, fetched.data(), total * sizeof(Key), stream_of(*call));
    }

    const char *close() {
        MPI_Win_unlock_all(exposed);
        MPI_Win_free(&exposed);
        return nullptr;
    }
};

using subject = bucket_subject<mpi_transport>;
PC_SUBJECT("own/bucket-mpi", PC_BUCKETSORT, nullptr, nullptr, subject::accept, size_scratch<plan_buckets>,
           subject::run);

} // namespace
} // namespace pc::own
