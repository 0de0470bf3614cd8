// A segmented sum with a block for each segment, which reads its items thousands of times. With HANG set, one
// of the first blocks never ends. It also takes a segscan whose stride is n, where each item is its own sum.
#include <cuda_runtime.h>
#include <primcheck/subject.h>

#include <cstdlib>

__global__ void sum(const uint32_t *items, const int64_t *begins, const int64_t *ends, uint32_t *sums,
                    bool hang) {
    const uint32_t rounds = hang ? 1 : 10000;
    const bool endless = hang && blockIdx.x % 100 == 7;
    for (uint32_t round = 0; round < rounds || endless; round++) {
        uint32_t total = round;
        const int64_t begin = begins != nullptr ? begins[blockIdx.x] : blockIdx.x;
        for (int64_t i = begin; i < (begins != nullptr ? ends[blockIdx.x] : begin + 1); i++) {
            total += items[i];
        }
        *static_cast<volatile uint32_t *>(sums + blockIdx.x) = total + 1 - rounds;
    }
}

static const char *run(const pc_call *call) {
    const bool by_lines = call->op == PC_SEGSCAN;
    sum<<<static_cast<uint32_t>(by_lines ? call->stride : call->segment_count), 1, 0,
          static_cast<cudaStream_t>(call->stream)>>>(
        static_cast<const uint32_t *>(call->items_in), by_lines ? nullptr : call->begins_in, call->ends_in,
        static_cast<uint32_t *>(call->items_out), getenv("HANG") != nullptr);
    return nullptr;
}

PC_SUBJECT("heavy/kernel", PC_SEGREDUCE | PC_SEGSCAN, "", "", nullptr, nullptr, run);
