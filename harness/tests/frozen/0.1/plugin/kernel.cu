// A kernel that loads scratch which it never wrote, on the line that suppressions.yaml names.
#include <cuda_runtime.h>
#include <primcheck/subject.h>

__global__ void gather(const uint32_t *items, const int64_t *indices, const volatile uint32_t *scratch,
                       uint32_t *gathered, uint64_t n) {
    const uint32_t unused = *scratch;
    for (uint64_t i = threadIdx.x; i < n; i += blockDim.x) {
        gathered[i] = items[indices[i]] ^ unused ^ unused;
    }
}

static const char *size_scratch(const pc_call *, size_t *bytes) {
    *bytes = sizeof(uint32_t);
    return nullptr;
}

static const char *run(const pc_call *call) {
    gather<<<1, 32, 0, static_cast<cudaStream_t>(call->stream)>>>(
        static_cast<const uint32_t *>(call->items_in), call->indices_in,
        static_cast<const uint32_t *>(call->scratch), static_cast<uint32_t *>(call->items_out), call->n);
    const cudaError_t status = cudaGetLastError();
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

PC_SUBJECT("frozen/kernel", PC_GATHER, nullptr, nullptr, nullptr, size_scratch, run);
