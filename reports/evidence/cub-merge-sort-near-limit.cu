// Sorts 2^31 - 1 bytes with an int count.
// nvcc -arch=native cub-merge-sort-near-limit.cu && ./a.out    It exits with 1 while the fault is there.
#include <cub/device/device_merge_sort.cuh>
#include <cub/version.cuh>

#include <climits>
#include <cstdint>
#include <cstdio>

struct less {
    __device__ bool operator()(uint8_t a, uint8_t b) const {
        return a < b;
    }
};

int main() {
    uint8_t *keys = nullptr;
    void *scratch = nullptr;
    size_t bytes = 0;
    cub::DeviceMergeSort::SortKeys(nullptr, bytes, keys, INT_MAX, less{});
    if (cudaMalloc(&keys, INT_MAX) != cudaSuccess || cudaMalloc(&scratch, bytes) != cudaSuccess) {
        return 2;
    }
    cudaMemset(keys, 2, INT_MAX);
    cudaMemset(keys + INT_MAX - 1, 1, 1);
    cub::DeviceMergeSort::SortKeys(scratch, bytes, keys, INT_MAX, less{});
    uint8_t first = 0;
    const cudaError_t status = cudaMemcpy(&first, keys, 1, cudaMemcpyDeviceToHost);
    printf("CUB %d, %s: the first key is %d, and should be 1\n", CUB_VERSION, cudaGetErrorName(status),
           first);
    return status == cudaSuccess && first == 1 ? 0 : 1;
}
