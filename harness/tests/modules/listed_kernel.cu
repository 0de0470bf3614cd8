// A gather that always reads scratch which it never wrote. By n, it has a second such read or a wrong item.
#include <cuda_runtime.h>
#include <primcheck/subject.h>

__global__ void gather(const uint32_t *items, const int64_t *indices, const volatile uint32_t *scratch,
                       uint32_t *gathered, uint64_t n) {
    (void)scratch[0];
    if (n == 41) {
        (void)scratch[1];
    }
    for (uint64_t i = threadIdx.x; i < n; i += blockDim.x) {
        gathered[i] = items[indices[i]] + (n == 42 && i == 5);
    }
}

static const char *size_scratch(const pc_call *, size_t *bytes) {
    *bytes = 2 * sizeof(uint32_t);
    return nullptr;
}

static const char *run(const pc_call *call) {
    gather<<<1, 32, 0, static_cast<cudaStream_t>(call->stream)>>>(
        static_cast<const uint32_t *>(call->items_in), call->indices_in,
        static_cast<const uint32_t *>(call->scratch), static_cast<uint32_t *>(call->items_out), call->n);
    return nullptr;
}

PC_SUBJECT("listed/kernel", PC_GATHER, "Listed", "1.0", nullptr, size_scratch, run);
