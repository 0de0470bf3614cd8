// The calls of NVIDIA's runtime that only the stand-in for it has.
#include "../ordinary/checked.h"
#include "subject.h"

#include <cuda.h>

#include <cstring>

namespace {

__global__ void put(uint32_t *word, uint32_t value) {
    *word = value;
}

uint32_t word_at(const uint32_t *device, cudaStream_t stream) {
    uint32_t word = 0;
    CHECKED(cudaMemcpyAsync(&word, device, sizeof word, cudaMemcpyDeviceToHost, stream));
    CHECKED(cudaStreamSynchronize(stream));
    return word;
}

// Every block waits until all have started.
__global__ void __launch_bounds__(512) meet(uint32_t *count) {
    __shared__ uint32_t tile[1024];
    tile[threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x == 0) {
        atomicAdd(count, tile[blockDim.x - 1]);
        while (atomicAdd(count, 0) < gridDim.x) {
        }
    }
}

HOST_SUBJECT("fills-the-device", [](arrays a) {
    cudaDeviceProp device;
    CHECKED(cudaGetDeviceProperties(&device, 0));
    for (const int threads : {1, 96, 512}) {
        int each = 0;
        CHECKED(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, threads, 0));
        const uint32_t blocks = each * device.multiProcessorCount;
        void *arguments[] = {&a.scratch};
        CHECKED(cudaMemsetAsync(a.scratch, 0, 4, a.stream));
        CHECKED(cudaLaunchCooperativeKernel(meet, blocks, threads, arguments, 0, a.stream));
        assert(each > 1 && word_at(a.scratch, a.stream) == blocks);
        assert(cudaLaunchCooperativeKernel(meet, blocks + 1, threads, arguments, 0, a.stream) ==
               cudaErrorCooperativeLaunchTooLarge);
        assert(strcmp(cudaGetErrorName(cudaGetLastError()), "cudaErrorCooperativeLaunchTooLarge") == 0);
    }
});

HOST_SUBJECT("kernel-attributes", [](arrays a) {
    cudaFuncAttributes kernel;
    int major = 0, minor = 0, most = 0, each = 0;
    CHECKED(cudaFuncGetAttributes(&kernel, meet));
    CHECKED(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
    CHECKED(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0));
    CHECKED(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
    assert(10 * kernel.ptxVersion == __CUDA_ARCH_LIST__ && kernel.ptxVersion == 10 * major + minor);
    assert(kernel.maxThreadsPerBlock == 512 && kernel.sharedSizeBytes == 4096);

    most -= 4096;
    CHECKED(cudaMemsetAsync(a.scratch, 0, 4, a.stream));
    CHECKED(cudaFuncSetAttribute(meet, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024));
    meet<<<1, 32, 1025, a.stream>>>(a.scratch);
    assert(cudaGetLastError() != cudaSuccess);
    assert(cudaFuncSetAttribute(meet, cudaFuncAttributeMaxDynamicSharedMemorySize, most + 1) ==
           cudaErrorInvalidValue);
    assert(cudaFuncGetAttributes(&kernel, reinterpret_cast<const void *>(word_at)) ==
           cudaErrorInvalidDeviceFunction);
    assert(cudaGetLastError() == cudaErrorInvalidDeviceFunction);
    CHECKED(cudaFuncSetAttribute(meet, cudaFuncAttributeMaxDynamicSharedMemorySize, most));
    CHECKED(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, 32, most));
    meet<<<1, 32, most, a.stream>>>(a.scratch);
    assert(each == 1 && word_at(a.scratch, a.stream) == 1);
});

cudaMemoryType type_of(const void *memory) {
    cudaPointerAttributes attributes;
    CHECKED(cudaPointerGetAttributes(&attributes, memory));
    return attributes.type;
}

HOST_SUBJECT("kinds-of-memory", [](arrays a) {
    uint32_t *pinned = nullptr, *managed = nullptr, *pooled = nullptr;
    cudaMemPool_t pool;
    CHECKED(cudaMallocHost(&pinned, 8));
    CHECKED(cudaMallocManaged(&managed, 8));
    CHECKED(cudaDeviceGetDefaultMemPool(&pool, 0));
    CHECKED(cudaMallocFromPoolAsync(&pooled, 8, pool, a.stream));
    CHECKED(cudaStreamAttachMemAsync(a.stream, managed));
    assert(type_of(&a) == cudaMemoryTypeUnregistered && type_of(a.in + 1) == cudaMemoryTypeDevice);
    assert(type_of(pinned + 1) == cudaMemoryTypeHost && type_of(managed) == cudaMemoryTypeManaged);
    assert(type_of(pooled) == cudaMemoryTypeDevice);
    assert(cudaFree(pinned) == cudaErrorInvalidValue && cudaFreeHost(pooled) == cudaErrorInvalidValue);
    assert(cudaMemcpy(pinned, a.in, 4, static_cast<cudaMemcpyKind>(7)) == cudaErrorInvalidMemcpyDirection);
    assert(cudaGetLastError() == cudaErrorInvalidMemcpyDirection);
    CHECKED(cudaFreeAsync(pooled, a.stream));
    CHECKED(cudaFree(managed));
    CHECKED(cudaFreeHost(pinned));
});

HOST_SUBJECT("callback", [](arrays) {
    cudaStream_t side;
    unsigned flags = 0;
    const auto note_flags = [](cudaStream_t stream, cudaError_t, void *noted) {
        CHECKED(cudaStreamGetFlags(stream, static_cast<unsigned *>(noted)));
    };
    CHECKED(cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking));
    CHECKED(cudaStreamAddCallback(side, note_flags, &flags, 0));
    CHECKED(cudaStreamSynchronize(side));
    CHECKED(cudaStreamDestroy(side));
    assert(flags == cudaStreamNonBlocking);
});

HOST_SUBJECT("own-graph", [](arrays a) {
    cudaGraph_t graph;
    cudaGraphExec_t instance;
    put<<<1, 1, 0, a.stream>>>(a.out, 1);
    CHECKED(cudaStreamBeginCapture(a.stream, cudaStreamCaptureModeGlobal));
    put<<<1, 1, 0, a.stream>>>(a.out, 2);
    CHECKED(cudaStreamEndCapture(a.stream, &graph));
    CHECKED(cudaGraphInstantiate(&instance, graph, 0));
    CHECKED(cudaGraphDestroy(graph));
    assert(word_at(a.out, a.stream) == 1);
    CHECKED(cudaGraphLaunch(instance, a.stream));
    assert(word_at(a.out, a.stream) == 2);
    CHECKED(cudaGraphExecDestroy(instance));
});

void launch_in_clusters(arrays a, unsigned blocks) {
    cudaLaunchAttribute cluster = {};
    cluster.id = cudaLaunchAttributeClusterDimension;
    cluster.val.clusterDim = {blocks, 1, 1};
    const cudaLaunchConfig_t launch = {blocks, 1, 0, a.stream, &cluster, 1};
    (void)cudaLaunchKernelEx(&launch, put, a.out, 3);
}
HOST_SUBJECT("extended-launch", [](arrays a) {
    launch_in_clusters(a, 1);
    assert(word_at(a.out, a.stream) == 3);
});

// These go on as if the call had worked, and must fail all the same.
HOST_SUBJECT("clusters", [](arrays a) { launch_in_clusters(a, 2); });
HOST_SUBJECT("textures", [](arrays) { (void)cudaCreateChannelDesc<float>(); });
HOST_SUBJECT("driver", [](arrays a) { (void)cuMemsetD32(reinterpret_cast<CUdeviceptr>(a.out), 0, 1); });

} // namespace
