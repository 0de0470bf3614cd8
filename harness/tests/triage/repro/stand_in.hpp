// A GPU runtime on host memory, and in place of the library, a call that plays back the harness's answer.
#pragma once

#include <cuda_bf16.h> // sim's
#include <cuda_fp16.h>
#include <hip/hip_bfloat16.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <unistd.h>

const pc_sim_place pc_sim_here = {}; // sim's headers refer to it

#define CUB_VERSION 1
#define THRUST_VERSION 1
#define ROCPRIM_VERSION 1
#define HIPCUB_VERSION 1
#define ROCTHRUST_VERSION 1

namespace stand_in {

struct job {
    int64_t n;
    std::vector<const void *> arrays; // in the shape's order, and then the scratch
};

inline std::mutex lock;
inline std::map<char *, size_t> blocks;
inline std::atomic<int> fault;
inline thread_local bool capturing;
inline thread_local job captured;

inline char *allocate(size_t bytes) {
    const std::lock_guard<std::mutex> held(lock);
    char *const memory = static_cast<char *>(aligned_alloc(256, (bytes + 255) / 256 * 256));
    blocks[memory] = bytes;
    return memory;
}

inline int release(void *memory) {
    const std::lock_guard<std::mutex> held(lock);
    blocks.erase(static_cast<char *>(memory));
    free(memory);
    return 0;
}

inline void flip(char *byte) {
    const std::lock_guard<std::mutex> held(lock);
    for (const auto &[begin, bytes] : blocks) {
        if (byte >= begin && byte < begin + bytes) {
            *byte ^= 1;
            return;
        }
    }
    fault = 700;
}

// The file script-N has stretches of bytes: those of the inputs must be there, and those of the outputs are
// written. Then FLIP="ARRAY BYTE" changes a byte.
inline void play(const job &work) {
    FILE *const script = fopen(("script-" + std::to_string(work.n)).c_str(), "rb");
    bool right_input = true;
    for (uint64_t head[4]; right_input && fread(head, sizeof head, 1, script) == 1;) {
        const auto [is_input, array, offset, size] = head;
        char *const place = (char *)work.arrays[array] + offset;
        std::string bytes(size, 0);
        right_input = fread(bytes.data(), 1, size, script) == size;
        if (is_input) {
            right_input &= memcmp(place, bytes.data(), size) == 0;
        } else {
            memcpy(place, bytes.data(), size);
        }
    }
    fclose(script);
    long array = 0, byte = 0;
    if (right_input && getenv("FLIP") != nullptr && sscanf(getenv("FLIP"), "%ld %ld", &array, &byte) == 2) {
        flip((char *)work.arrays[array] + byte);
    }
}

inline void enqueue(const job &work) {
    if (capturing) {
        captured = work;
    } else {
        play(work);
    }
}

template <class Allocator>
struct policy {
    Allocator &allocator;

    policy on(void *) const {
        return *this;
    }
};

} // namespace stand_in

namespace thrust::cuda {

template <class Allocator>
stand_in::policy<Allocator> par_nosync(Allocator &allocator) {
    return {allocator};
}

} // namespace thrust::cuda

namespace thrust {
namespace hip = cuda;
}

// clang-format off
#define RUNTIME(api)                                                                                          \
    using api##Error_t = int;                                                                                 \
    using api##Stream_t = void *;                                                                             \
    using api##Graph_t = void *;                                                                              \
    using api##GraphExec_t = void *;                                                                          \
    enum { api##Success, api##MemcpyDefault, api##StreamNonBlocking, api##StreamCaptureModeThreadLocal };     \
    inline const char *api##GetErrorString(int) { return "an illegal memory access"; }                        \
    inline int api##DeviceSynchronize() { return stand_in::fault; }                                           \
    inline int api##StreamSynchronize(void *) { return stand_in::fault; }                                     \
    inline int api##StreamCreateWithFlags(void **, int) { return getenv("NO_DEVICE") != nullptr; }            \
    inline int api##StreamCreateWithPriority(void **, int, int) { return 0; }                                 \
    inline int api##MemcpyAsync(void *to, const void *from, size_t bytes, int, void *) {                      \
        return memcpy(to, from, bytes), 0;                                                                    \
    }                                                                                                         \
    inline int api##MemsetAsync(void *to, int byte, size_t bytes, void *) { return memset(to, byte, bytes), 0; } \
    inline int api##StreamBeginCapture(void *, int) { return stand_in::capturing = true, 0; }                 \
    inline int api##StreamEndCapture(void *, void **) { return stand_in::capturing = false, 0; }              \
    inline int api##GraphInstantiate(void **, void *, void *, void *, int) { return 0; }                      \
    inline int api##GraphLaunch(void *, void *) { return stand_in::play(stand_in::captured), 0; }
RUNTIME(cuda)
RUNTIME(hip)

inline int hipMalloc(char **memory, size_t bytes) { return *memory = stand_in::allocate(bytes), 0; }
inline int hipFree(void *memory) { return stand_in::release(memory); }

// The driver. Only the middle of a reservation is memory.
using CUresult = int;
using CUdeviceptr = uintptr_t;
using CUmemGenericAllocationHandle = int;
enum { CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_LOCATION_TYPE_DEVICE, CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
       CU_MEM_ALLOC_GRANULARITY_MINIMUM, cudaEnableDefault };
struct CUmemLocation { int type; };
struct CUmemAllocationProp { int type; CUmemLocation location; };
struct CUmemAccessDesc { CUmemLocation location; int flags; };
constexpr size_t moat_bytes = size_t{1} << 36;

inline int cuMemGetAllocationGranularity(size_t *page, void *, int) { return *page = 4096, 0; }
inline int cuMemAddressReserve(CUdeviceptr *start, size_t bytes, size_t, int, int) {
    return *start = CUdeviceptr(stand_in::allocate(bytes - 2 * moat_bytes)) - moat_bytes, 0;
}
inline int cuMemAddressFree(CUdeviceptr start, size_t) { return stand_in::release((void *)(start + moat_bytes)); }
inline int succeed(...) { return 0; }
int cuMemCreate(...), cuMemMap(...), cuMemRelease(...), cuMemSetAccess(...), cuMemUnmap(...);
// clang-format on

inline void cudaGetDriverEntryPoint(const std::string &name, void **function, int, void *) {
    *function = name == "cuMemGetAllocationGranularity" ? (void *)cuMemGetAllocationGranularity
                : name == "cuMemAddressReserve"         ? (void *)cuMemAddressReserve
                : name == "cuMemAddressFree"            ? (void *)cuMemAddressFree
                                                        : (void *)succeed;
}
