// State that calls share.
#include "compact.h"

#include <map>
#include <mutex>

namespace {

__device__ int64_t total;

__global__ void compact_to_total(job j) {
    int64_t kept = 0;
    for (uint32_t index = 0; index < j.n; index++) {
        if (j.items[index] % 2 != 0) {
            j.kept[kept++] = j.items[index];
        }
    }
    total = kept; // fault
}

__global__ void forward_total(job j) {
    *j.count = total; // fault
}

template <bool locks, bool waits>
void use_variable(job j) {
    static std::mutex mutex;
    std::unique_lock<std::mutex> lock(mutex, std::defer_lock);
    if (locks) {
        lock.lock();
    }
    compact_to_total<<<1, 1, 0, j.stream>>>(j);
    forward_total<<<1, 1, 0, j.stream>>>(j);
    if (waits) {
        cudaStreamSynchronize(j.stream);
    }
}
SUBJECT("right/variable-declared", synchronous, use_variable<false, false>);
SUBJECT("right/variable-under-lock", plain, use_variable<true, true>);
SUBJECT("wrong/variable", plain, use_variable<false, false>);
SUBJECT("wrong/variable-without-lock", plain, use_variable<false, true>);
SUBJECT("wrong/variable-without-wait", plain, use_variable<true, false>);

template <bool for_each_stream>
void keep_workspace(job j) {
    static std::mutex mutex;
    static std::map<cudaStream_t, int64_t *> workspaces;
    const std::lock_guard<std::mutex> lock(mutex);
    int64_t *&count = workspaces[for_each_stream ? j.stream : nullptr];
    if (count == nullptr) {
        cudaMalloc(&count, sizeof *count);
    }
    compact<<<1, 1, 0, j.stream>>>(j, count);
    forward<<<1, 1, 0, j.stream>>>(j.count, count);
}
SUBJECT("right/workspace", plain, keep_workspace<true>);
SUBJECT("wrong/workspace", plain, keep_workspace<false>);

__constant__ uint32_t setting;

__global__ void read_setting(job j) {
    *j.scratch = setting; // fault
}

template <bool always_the_same>
void upload_setting(job j) {
    const uint32_t value = always_the_same ? 7 : j.n;
    cudaMemcpyToSymbolAsync(setting, &value, sizeof value, 0, cudaMemcpyHostToDevice, j.stream); // fault
    read_setting<<<1, 1, 0, j.stream>>>(j);
    compact<<<1, 1, 0, j.stream>>>(j, j.count);
}
SUBJECT("right/constant", plain, upload_setting<true>);
SUBJECT("wrong/constant", plain, upload_setting<false>);

__device__ unsigned arrivals;
__device__ unsigned blocks_ever;

template <bool resets>
__global__ void arrive() {
    if (resets) {
        atomicInc(&arrivals, gridDim.x - 1); // fault
    } else {
        atomicAdd(&blocks_ever, 1);
    }
}

template <bool resets>
void count_blocks(job j) {
    arrive<resets><<<3, 1, 0, j.stream>>>();
    compact<<<1, 1, 0, j.stream>>>(j, j.count);
}
SUBJECT("right/counter", plain, count_blocks<false>);
SUBJECT("wrong/counter", plain, count_blocks<true>);

} // namespace
