// The bucket sort on one machine, where kernels read and write their peers' memory.
#include "bucket_sort.h"
#include "portable/peer_memory.h"

#include <vector>

namespace pc::own {
namespace {

struct peer_link {
    char *const *windows; // one a rank

    template <class T>
    __device__ void put(uint32_t rank, size_t offset, const T *from) const {
        *reinterpret_cast<T *>(windows[rank] + offset) = *from;
    }

    template <class T>
    __device__ void get(T *to, uint32_t rank, size_t offset) const {
        *to = *reinterpret_cast<const T *>(windows[rank] + offset);
    }

    __device__ void complete() const {
    }
};

struct peer_transport : direct_transport<peer_link> {
    std::vector<peer_handle> handles;
    std::vector<void *> windows;
    size_t window_bytes;

    static const char *accept(const pc_ranks &ranks) {
        return ranks.one_machine ? nullptr : "peer memory does not reach other machines";
    }

    const char *open(const pc_call &opening, size_t bytes) {
        const pc_ranks &ranks = *opening.ranks;
        call = &opening;
        window_bytes = bytes;
        handles.resize(ranks.count);
        windows.resize(ranks.count);
        peer_handle own = {};
        PC_TRY(export_memory(bytes, windows[ranks.rank], own));
        window = static_cast<char *>(windows[ranks.rank]);
        PC_TRY(clear_window(window, bytes, *call));
        PC_TRY(ranks.gather(&ranks, &own, sizeof own, handles.data()));
        for (uint32_t rank = 0; rank < ranks.count; rank++) {
            PC_TRY(rank == ranks.rank ? nullptr : open_peer(handles[rank], bytes, windows[rank]));
        }
        void *const table = call->allocate(call, ranks.count * sizeof(void *));
        link.windows = static_cast<char *const *>(table);
        return table == nullptr
                   ? "no memory for the table of windows"
                   : copy_to_device(table, windows.data(), ranks.count * sizeof(void *), stream_of(*call));
    }

    const char *close() const {
        const pc_ranks &ranks = *call->ranks;
        for (uint32_t rank = 0; rank < ranks.count; rank++) {
            PC_TRY(rank == ranks.rank ? nullptr : close_peer(windows[rank], window_bytes));
        }
        // Memory must not be freed while a peer has it open.
        PC_TRY(barrier());
        return free_exported(window, window_bytes, handles[ranks.rank]);
    }
};

using subject = bucket_subject<peer_transport>;
PC_SUBJECT("own/bucket", PC_BUCKETSORT, nullptr, nullptr, subject::accept, size_scratch<plan_buckets>,
           subject::run);

} // namespace
} // namespace pc::own
