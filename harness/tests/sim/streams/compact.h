// A compaction of the odd items, in parts that the subjects of this folder put together. Most come as twins:
// right/NAME must pass, and wrong/NAME must fail. The comment "fault" marks each line that a report may name.
#pragma once

#include <cuda_runtime.h>
#include <primcheck/subject.h>

namespace {

struct job {
    const uint32_t *items;
    uint32_t *kept;
    int64_t *count;
    int64_t *scratch; // two words
    uint32_t n;
    cudaStream_t stream;
};

__global__ void compact(job j, int64_t *count) {
    int64_t kept = 0;
    for (uint32_t index = 0; index < j.n; index++) {
        const uint32_t item = j.items[index]; // fault
        if (item % 2 != 0) {
            j.kept[kept++] = item; // fault
        }
    }
    *count = kept; // fault
}

__global__ void forward(int64_t *to, const int64_t *from) {
    *to = *from; // fault
}

__global__ void store(int64_t *to, int64_t value) {
    *to = value; // fault
}

enum manner {
    plain,
    graphs,
    unordered,
    synchronous
};

template <manner how>
const char *accept(const pc_call *call, pc_contract *contract) {
    contract->allows_graph = how == graphs;
    contract->unordered = how == unordered;
    contract->synchronous = how == synchronous;
    return call->by_predicate && pc_type_bytes(call->item) == 4 ? nullptr : "only 32-bit items, by predicate";
}

const char *size_scratch(const pc_call *, size_t *bytes) {
    *bytes = 2 * sizeof(int64_t);
    return nullptr;
}

template <void (*work)(job)>
const char *run(const pc_call *call) {
    work({static_cast<const uint32_t *>(call->items_in), static_cast<uint32_t *>(call->items_out),
          call->count_out, static_cast<int64_t *>(call->scratch), static_cast<uint32_t>(call->n),
          static_cast<cudaStream_t>(call->stream)});
    const cudaError_t status = cudaGetLastError();
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

} // namespace

#define SUBJECT(name, how, ...)                                                                              \
    PC_SUBJECT(name, PC_SELECT, nullptr, nullptr, accept<how>, size_scratch, run<__VA_ARGS__>)
