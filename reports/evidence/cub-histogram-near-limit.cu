// Counts 2^31 - 4097 bytes of 1, which have 2 GiB of zeros before them. Only bin 1 should have a count.
// nvcc -std=c++17 -arch=native cub-histogram-near-limit.cu && ./a.out    It exits with 1 while the fault is there.
#include <cub/device/device_histogram.cuh>
#include <cub/version.cuh>

#include <cstdint>
#include <cstdio>

int main() {
    constexpr int64_t before = int64_t{1} << 31;
    constexpr int64_t n = before - 4097;
    uint8_t *memory = nullptr;
    unsigned *counts = nullptr;
    void *scratch = nullptr;
    size_t bytes = 0;
    unsigned got[2] = {};
    const auto count = [&] {
        return cub::DeviceHistogram::HistogramEven(scratch, bytes, memory + before, counts, 257, 0, 256, n);
    };
    if (cudaMalloc(&memory, before + n) != cudaSuccess || cudaMalloc(&counts, 256 * sizeof *counts) != cudaSuccess ||
        cudaMemset(memory, 0, before) != cudaSuccess || cudaMemset(memory + before, 1, n) != cudaSuccess ||
        count() != cudaSuccess || cudaMalloc(&scratch, bytes) != cudaSuccess || count() != cudaSuccess ||
        cudaMemcpy(got, counts, sizeof got, cudaMemcpyDeviceToHost) != cudaSuccess) {
        return 2;
    }
    printf("CUB %d: %u zeros and %u ones among %lld ones\n", CUB_VERSION, got[0], got[1], static_cast<long long>(n));
    return got[0] == 0 && got[1] == n ? 0 : 1;
}
