// Asks for the 8 largest of no keys, which is nothing to do: k is capped at the number of keys. From CCCL 3.5
// it also asks for those of no segments.
// nvcc -std=c++17 -arch=native cub-topk-empty.cu && ./a.out    It exits with 1 while the fault is there.
#include <cub/device/device_topk.cuh>
#include <cub/version.cuh>

#if __has_include(<cub/device/device_batched_topk.cuh>)
#include <cub/device/device_batched_topk.cuh>
#define HAS_BATCHES
#endif

#include <cstdio>

int main() {
    namespace execution = cuda::execution;
    int *memory = nullptr;
    size_t bytes = 1 << 20;
    if (cudaMalloc(&memory, 2 * bytes) != cudaSuccess) {
        return 2;
    }
    const cudaError_t whole = cub::DeviceTopK::MaxKeys(
        memory + 1024, bytes, memory, memory + 16, 0, 8,
        execution::require(execution::determinism::not_guaranteed, execution::output_ordering::unsorted));
    printf("CUB %d: DeviceTopK gives %s\n", CUB_VERSION, cudaGetErrorName(whole));
    cudaError_t batched = cudaSuccess;
#ifdef HAS_BATCHES
    cudaGetLastError();
    int **const segments = reinterpret_cast<int **>(memory);
    batched = cub::DeviceBatchedTopK::MaxKeys(
        memory + 1024, bytes, segments, segments + 8, cuda::args::constant<256>{}, 8, 0,
        execution::require(execution::determinism::not_guaranteed, execution::tie_break::unspecified,
                           execution::output_ordering::unsorted));
    printf("DeviceBatchedTopK gives %s\n", cudaGetErrorName(batched));
#endif
    return whole == cudaSuccess && batched == cudaSuccess ? 0 : 1;
}
