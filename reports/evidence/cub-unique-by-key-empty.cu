// Gives UniqueByKey no items, and scratch of the size that it asks for at an odd address, as CUB allows.
// nvcc -arch=native cub-unique-by-key-empty.cu && ./a.out    It exits with 1 while the fault is there.
#include <cub/device/device_select.cuh>
#include <cub/version.cuh>

#include <algorithm>
#include <cstdio>

int main() {
    constexpr char untouched = 0x5a;
    char copy[4096];
    char *scratch = nullptr;
    int *items = nullptr;
    if (cudaMalloc(&scratch, sizeof copy) != cudaSuccess || cudaMalloc(&items, 64) != cudaSuccess) {
        return 2;
    }
    cudaMemset(scratch, untouched, sizeof copy);
    size_t bytes = 0;
    for (char *const place : {static_cast<char *>(nullptr), scratch + 1}) {
        cub::DeviceSelect::UniqueByKey(place, bytes, items, items + 1, items + 2, items + 3, items + 4, 0);
    }
    const cudaError_t status = cudaMemcpy(copy, scratch, sizeof copy, cudaMemcpyDeviceToHost);
    const long stray =
        std::count_if(copy + 1 + bytes, copy + sizeof copy, [](char byte) { return byte != untouched; });
    printf("CUB %d, %s: %ld bytes changed past the scratch\n", CUB_VERSION, cudaGetErrorName(status), stray);
    return stray == 0 ? 0 : 1;
}
