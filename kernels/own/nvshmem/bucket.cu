// The bucket sort over NVSHMEM, whose puts and gets are issued from the kernels.
#include "own/bucket_sort.h"

#include <mpi.h>
#include <nvshmem.h>
#include <nvshmemx.h>

#define PC_TEXT_EXPANDED(number) #number
#define PC_TEXT(number) PC_TEXT_EXPANDED(number)

namespace pc::own {
namespace {

struct nvshmem_link {
    char *window; // a symmetric address, which names every rank's

    template <class T>
    __device__ void put(uint32_t rank, size_t offset, const T *from) const {
        for (size_t word = 0; word < sizeof(T) / sizeof(uint64_t); word++) {
            nvshmem_uint64_p(reinterpret_cast<uint64_t *>(window + offset) + word,
                             reinterpret_cast<const uint64_t *>(from)[word], static_cast<int>(rank));
        }
    }

    template <class T>
    __device__ void get(T *to, uint32_t rank, size_t offset) const {
        if constexpr (sizeof(T) == sizeof(uint32_t)) {
            *to =
                nvshmem_uint32_g(reinterpret_cast<const uint32_t *>(window + offset), static_cast<int>(rank));
        } else {
            *to =
                nvshmem_uint64_g(reinterpret_cast<const uint64_t *>(window + offset), static_cast<int>(rank));
        }
    }

    __device__ void complete() const {
        nvshmem_quiet();
    }
};

const char *start(const pc_ranks &ranks) {
    static MPI_Comm communicator = *static_cast<const MPI_Comm *>(ranks.communicator);
    nvshmemx_init_attr_t attributes = NVSHMEMX_INIT_ATTR_INITIALIZER;
    attributes.mpi_comm = &communicator;
    return nvshmemx_init_attr(NVSHMEMX_INIT_WITH_MPI_COMM, &attributes) == 0 ? nullptr
                                                                             : "NVSHMEM does not start";
}

struct nvshmem_transport : direct_transport<nvshmem_link> {
    static const char *accept(const pc_ranks &ranks) {
        return ranks.communicator != nullptr ? nullptr : "it runs only under mpiexec or srun";
    }

    const char *open(const pc_call &opening, size_t bytes) {
        call = &opening;
        static const char *const problem = start(*call->ranks);
        PC_TRY(problem);
        window = link.window = static_cast<char *>(nvshmem_malloc(bytes));
        PC_TRY(window == nullptr ? "no symmetric memory for the window" : clear_window(window, bytes, *call));
        return barrier();
    }

    const char *close() const {
        nvshmem_free(window);
        return nullptr;
    }
};

using subject = bucket_subject<nvshmem_transport>;
PC_SUBJECT("own/bucket-nvshmem", PC_BUCKETSORT, "NVSHMEM",
           PC_TEXT(NVSHMEM_VENDOR_MAJOR_VERSION) "." PC_TEXT(NVSHMEM_VENDOR_MINOR_VERSION) "." PC_TEXT(
               NVSHMEM_VENDOR_PATCH_VERSION),
           subject::accept, size_scratch<plan_buckets>, subject::run);

} // namespace
} // namespace pc::own
