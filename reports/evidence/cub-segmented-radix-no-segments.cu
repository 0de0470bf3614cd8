// Sorts no segments of 16 keys, which is nothing to do.
// nvcc -arch=native cub-segmented-radix-no-segments.cu && ./a.out    It exits with 1 while the fault is
// there.
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/version.cuh>

#include <cstdio>

int main() {
    int *memory = nullptr;
    size_t bytes = 1 << 16;
    if (cudaMalloc(&memory, 2 * bytes) != cudaSuccess) {
        return 2;
    }
    const int *const offsets = memory + 32;
    const cudaError_t status = cub::DeviceSegmentedRadixSort::SortKeys(memory + 1024, bytes, memory,
                                                                       memory + 16, 16, 0, offsets, offsets);
    printf("CUB %d: %s\n", CUB_VERSION, cudaGetErrorName(status));
    return status == cudaSuccess ? 0 : 1;
}
