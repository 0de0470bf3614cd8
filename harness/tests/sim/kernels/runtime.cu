// The runtime calls that launchers make.
#include "subject.h"

namespace {

__global__ void copy_words(uint32_t *to, const uint32_t *from) {
    to[threadIdx.x] = from[threadIdx.x];
}

// The second stream joins a capture through the event.
HOST_SUBJECT("copy-in-steps", [](arrays a) {
    cudaStream_t side;
    cudaEvent_t event;
    cudaStreamCreate(&side);
    cudaEventCreate(&event);
    cudaMemsetAsync(a.scratch, 0, 4 * a.n, a.stream);
    pc_sim_launch(copy_words, 1, a.n, 0, a.stream, a.scratch, a.in);
    cudaEventRecord(event, a.stream);
    cudaStreamWaitEvent(side, event);
    cudaMemcpyAsync(a.out, a.scratch, 4 * a.n, cudaMemcpyDeviceToDevice, side);
    cudaEventRecord(event, side);
    cudaStreamWaitEvent(a.stream, event);
    cudaEventDestroy(event);
    cudaStreamDestroy(side);
});

// The first allocation outlasts a watch, as a library's cached workspace does.
HOST_SUBJECT("copy-through-allocations", [](arrays a) {
    static uint32_t *cached;
    if (cached == nullptr) {
        cudaMalloc(&cached, 4 * a.n);
        pc_sim_launch(copy_words, 1, a.n, 0, nullptr, cached, a.in);
    }
    uint32_t *managed = nullptr;
    cudaMallocManaged(&managed, 4 * a.n);
    pc_sim_launch(copy_words, 1, a.n, 0, nullptr, managed, cached);
    cudaDeviceSynchronize();
    assert(managed[5] == 5);
    cudaMemcpy(a.out, managed, 4 * a.n, cudaMemcpyDefault);
    cudaFree(managed);
});

HOST_SUBJECT("registered", [](arrays a) {
    uint32_t host[40] = {7};
    uint32_t *device = nullptr;
    assert(cudaHostGetDevicePointer(&device, host, 0) == cudaErrorInvalidValue);
    assert(cudaHostRegister(host + 8, 4 * 32, cudaHostRegisterMapped) == cudaSuccess);
    assert(cudaHostRegister(host, 4 * 9, cudaHostRegisterDefault) == cudaErrorHostMemoryAlreadyRegistered);
    assert(cudaHostGetDevicePointer(&device, host + 8, 0) == cudaSuccess);
    pc_sim_launch(copy_words, 1, 32, 0, a.stream, a.out, device);
    pc_sim_launch(copy_words, 1, 32, 0, a.stream, device, a.in);
    cudaMemcpy(host, device + 5, 4, cudaMemcpyDefault);
    assert(host[0] == 5 && host[39] == 31);
    assert(cudaHostUnregister(host + 9) == cudaErrorHostMemoryNotRegistered);
    assert(cudaHostUnregister(host + 8) == cudaSuccess);
    assert(cudaGetLastError() == cudaErrorHostMemoryNotRegistered);
});

__global__ void write_ninth(uint32_t *words) {
    words[8] = 0; // fault
}

HOST_SUBJECT("registered-past-end", [](arrays a) {
    uint32_t host[9];
    cudaHostRegister(host, 4 * 8, cudaHostRegisterDefault);
    pc_sim_launch(write_ninth, 1, 1, 0, a.stream, host);
    cudaHostUnregister(host);
});

HOST_SUBJECT("synchronise", [](arrays a) { cudaStreamSynchronize(a.stream); });

HOST_SUBJECT("bad-calls", [](arrays a) {
    const auto refused = [&](dim3 grid, dim3 block, size_t shared_bytes) {
        pc_sim_launch(copy_words, grid, block, shared_bytes, a.stream, a.out, a.in);
        return cudaPeekAtLastError() != cudaSuccess && cudaGetLastError() == cudaErrorInvalidConfiguration;
    };
    assert(refused(0, 1, 0) && refused(1, 1025, 0) && refused(1, dim3(64, 32), 0));
    assert(refused(dim3(1, 65536), 1, 0));
    pc_sim_launch(copy_words, 1, 1, 1 << 20, a.stream, a.out, a.in);
    assert(cudaGetLastError() != cudaSuccess);
    void *memory = nullptr;
    assert(cudaMalloc(&memory, size_t{1} << 40) == cudaErrorMemoryAllocation);
    assert(cudaFree(nullptr) == cudaSuccess && cudaFree(a.out) == cudaErrorInvalidValue);
    assert(cudaMemcpy(nullptr, a.in, 4, cudaMemcpyDefault) == cudaErrorInvalidValue);
    assert(cudaStreamDestroy(nullptr) == cudaErrorInvalidValue);
    assert(strcmp(cudaGetErrorString(cudaGetLastError()), "invalid argument") == 0);
});

#ifdef PC_BACKEND_SIM
__global__ void synchronise_in_kernel(arrays) {
    cudaDeviceSynchronize();
}
SUBJECT("device-synchronise", synchronise_in_kernel, 1, 1);
#endif

} // namespace
