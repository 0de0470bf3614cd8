// A GPU runtime on host memory, and in place of the library, a call that plays back the outputs in a file.
#pragma once

#include <cuda_bf16.h> // sim's
#include <cuda_fp16.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <cstring>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include <unistd.h>

#undef __host__
#undef __device__
#define __host__
#define __device__

const pc_sim_place pc_sim_here = {}; // sim's headers refer to it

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
    return memory == nullptr && getenv("NO_DEVICE") != nullptr;
}

// Far from any block it faults only if there are moats, and otherwise lands in memory that nobody looks at.
inline bool has_moats;

inline void flip(char *byte) {
    const std::lock_guard<std::mutex> held(lock);
    for (const auto &[begin, bytes] : blocks) {
        if (byte >= begin && byte < begin + bytes) {
            *byte ^= 1;
            return;
        }
    }
    fault = has_moats ? 700 : 0;
}

// The file script-N has stretches of bytes: those of the inputs must be there, and those of the outputs are
// written. Then FLIP="ARRAY BYTE" changes a byte. `real` is false for a graph's launch on zeros.
inline void play(const job &work, bool real) {
    std::ifstream script("script-" + std::to_string(work.n));
    for (uint64_t head[4]; real && script.read(reinterpret_cast<char *>(head), sizeof head);) {
        const auto [is_input, array, offset, size] = head;
        char *const place = (char *)work.arrays[array] + offset;
        std::string bytes(size, 0);
        script.read(bytes.data(), size);
        if (is_input && memcmp(place, bytes.data(), size) != 0) {
            std::cout << "array " << array << " is not the harness's input" << std::endl;
            _Exit(9);
        }
        memcpy(place, bytes.data(), size);
    }
    long array = 0, byte = 0;
    if (real && getenv("FLIP") != nullptr && sscanf(getenv("FLIP"), "%ld %ld", &array, &byte) == 2) {
        flip((char *)work.arrays[array] + byte);
    }
    if (getenv("RAISE") != nullptr) {
        raise(atoi(getenv("RAISE")));
    }
}

inline int call(char *scratch, size_t &bytes, int64_t n, std::vector<const void *> arrays, void * = nullptr) {
    bytes = 100;
    arrays.push_back(scratch);
    if (capturing) {
        captured = {n, arrays};
    } else if (scratch != nullptr) {
        play({n, arrays}, true);
    }
    return 0;
}

} // namespace stand_in

// clang-format off
using cudaError_t = int;
using cudaStream_t = void *;
using cudaGraph_t = void *;
using cudaGraphExec_t = void *;
enum { cudaSuccess, cudaErrorMemoryAllocation = 2, cudaErrorNoKernelImageForDevice, cudaMemcpyDefault,
       cudaStreamNonBlocking, cudaStreamCaptureModeThreadLocal };
inline const char *cudaGetErrorString(int) { return "an illegal memory access"; }
inline int cudaMalloc(char **memory, size_t bytes) { return *memory = stand_in::allocate(bytes), 0; }
inline int cudaFree(void *memory) { return stand_in::release(memory); }
inline int cudaDeviceSynchronize() { return stand_in::fault; }
inline int cudaStreamSynchronize(void *) { return stand_in::fault; }
inline int cudaStreamCreateWithFlags(...) { return 0; }
inline int cudaStreamCreateWithPriority(...) { return 0; }
inline int cudaStreamDestroy(...) { return 0; }
inline int cudaMemcpy(void *to, const void *from, size_t bytes, int) { return memcpy(to, from, bytes), 0; }
inline int cudaMemset(void *to, int byte, size_t bytes) { return memset(to, byte, bytes), 0; }
inline int cudaMemsetAsync(void *to, int byte, size_t bytes, void *) { return cudaMemset(to, byte, bytes); }
inline int cudaStreamBeginCapture(...) { return stand_in::capturing = true, 0; }
inline int cudaStreamEndCapture(...) { return stand_in::capturing = false, 0; }
inline int cudaGraphInstantiate(...) { return 0; }
inline int cudaGraphDestroy(...) { return 0; }
inline int cudaGraphExecDestroy(...) { return 0; }
inline int cudaGraphLaunch(...) {
    static int launches;
    return stand_in::play(stand_in::captured, launches++ % 2 != 0), 0;
}

// The driver. Only the middle of a reservation is memory.
using CUdeviceptr = uintptr_t;
using CUmemGenericAllocationHandle = int;
enum { CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_LOCATION_TYPE_DEVICE, CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
       CU_MEM_ALLOC_GRANULARITY_MINIMUM };
struct CUmemLocation { int type, id; };
struct CUmemAllocationProp { int type, handles; CUmemLocation location; };
struct CUmemAccessDesc { CUmemLocation location; int flags; };
constexpr size_t moat_bytes = size_t{1} << 36;

inline int cuMemGetAllocationGranularity(size_t *page, void *, int) { return *page = 4096, 0; }
inline int cuMemAddressReserve(CUdeviceptr *start, size_t bytes, size_t, int, int) {
    stand_in::has_moats = true;
    return *start = CUdeviceptr(stand_in::allocate(bytes - 2 * moat_bytes)) - moat_bytes, 0;
}
inline int cuMemAddressFree(CUdeviceptr start, size_t) { return stand_in::release((void *)(start + moat_bytes)); }
inline int succeed(...) { return 0; }
int cuMemCreate(...), cuMemMap(...), cuMemRelease(...), cuMemSetAccess(...), cuMemUnmap(...);
// clang-format on

inline void *find_in_driver(const std::string &name) {
    return name == "cuMemGetAllocationGranularity" ? (void *)cuMemGetAllocationGranularity
           : name == "cuMemAddressReserve"         ? (void *)cuMemAddressReserve
           : name == "cuMemAddressFree"            ? (void *)cuMemAddressFree
                                                   : (void *)succeed;
}

#define dlsym(library, name) find_in_driver(name)
