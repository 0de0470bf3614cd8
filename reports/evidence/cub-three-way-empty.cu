// Partitions no items three ways, which selects none.
// nvcc -arch=native cub-three-way-empty.cu && ./a.out    It exits with 1 while the fault is there.
#include <cub/device/device_partition.cuh>
#include <cub/version.cuh>

#include <cstdio>

struct is_odd {
    __device__ bool operator()(int item) const {
        return item % 2 != 0;
    }
};

int main() {
    int *memory = nullptr;
    size_t bytes = 1 << 16;
    if (cudaMalloc(&memory, 2 * bytes) != cudaSuccess) {
        return 2;
    }
    cudaMemset(memory, 1, 2 * bytes);
    cub::DevicePartition::If(memory + 1024, bytes, memory + 16, memory + 32, memory + 48, memory + 64, memory,
                             0, is_odd{}, is_odd{});
    int counts[2] = {};
    const cudaError_t status = cudaMemcpy(counts, memory, sizeof counts, cudaMemcpyDeviceToHost);
    printf("CUB %d, %s: the counts are %d and %d\n", CUB_VERSION, cudaGetErrorName(status), counts[0],
           counts[1]);
    return counts[0] == 0 && counts[1] == 0 ? 0 : 1;
}
