// Selects all of 2^31 - 2017 bytes into the upper half of a buffer, and counts the bytes that change in the
// lower half. nvcc -arch=native cub-select-stray-stores.cu && ./a.out    It exits with 1 while the fault is
// there.
#include <cub/device/device_select.cuh>
#include <thrust/count.h>
#include <thrust/device_vector.h>

#include <cstdint>
#include <cstdio>

struct keep_all {
    __device__ bool operator()(uint8_t) const {
        return true;
    }
};

int main() {
    constexpr int64_t half = int64_t{1} << 31;
    constexpr uint8_t untouched = 0x5a;
    const thrust::device_vector<uint8_t> items(half, 1);
    thrust::device_vector<uint8_t> buffer(2 * half, untouched);
    thrust::device_vector<int64_t> count(1);
    thrust::device_vector<char> scratch(1 << 26);
    size_t bytes = scratch.size();
    const cudaError_t status =
        cub::DeviceSelect::If(scratch.data().get(), bytes, items.data().get(), buffer.data().get() + half,
                              count.data().get(), static_cast<int>(half - 2017), keep_all{});
    const int64_t stray = half - thrust::count(buffer.begin(), buffer.begin() + half, untouched);
    printf("CUB %d, %s: %ld bytes changed before the output\n", CUB_VERSION, cudaGetErrorName(status), stray);
    return stray == 0 ? 0 : 1;
}
