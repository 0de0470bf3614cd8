// What the harness's work costs with no harness: CUB alone, unchecked. ci/benchmark builds and runs it.
// It prints small scans a second, then the seconds of two large sorts.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

namespace {

void require(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "bare_loops: %s\n", cudaGetErrorString(status));
        exit(1);
    }
}

template <class T>
struct array {
    T *items = nullptr;
    explicit array(size_t n) {
        require(cudaMalloc(&items, n * sizeof(T)));
    }
    ~array() {
        cudaFree(items);
    }
};

template <class Work>
double seconds_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    require(cudaDeviceSynchronize());
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// 4,096 items up, a scan, and back, one case after another.
void scan_small(uint32_t cases) {
    constexpr int n = 4096;
    const array<uint32_t> items(n);
    const array<char> scratch(1 << 16);
    uint32_t *host = nullptr;
    cudaStream_t stream = nullptr;
    require(cudaMallocHost(&host, n * sizeof *host));
    require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    for (uint32_t i = 0; i < cases; i++) {
        size_t bytes = 1 << 16;
        require(cudaMemcpyAsync(items.items, host, n * sizeof *host, cudaMemcpyDefault, stream));
        require(cub::DeviceScan::InclusiveSum(scratch.items, bytes, items.items, items.items, n, stream));
        require(cudaMemcpyAsync(host, items.items, n * sizeof *host, cudaMemcpyDefault, stream));
        require(cudaStreamSynchronize(stream));
    }
}

double small_scans_a_second() {
    constexpr uint32_t cases = 20000;
    std::vector<std::thread> threads(4);
    scan_small(1);
    return threads.size() * cases / seconds_of([&] {
               std::generate(threads.begin(), threads.end(), [=] { return std::thread(scan_small, cases); });
               std::for_each(threads.begin(), threads.end(), [](std::thread &thread) { thread.join(); });
           });
}

template <class Key>
__global__ void scramble(Key *keys, uint64_t n) {
    for (uint64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        const uint64_t word = i * 0x9e3779b97f4a7c15;
        keys[i] = static_cast<Key>((word ^ word >> 32) * 0xff51afd7ed558ccd >> 32);
    }
}

// The median of 9.
template <class Key, bool WithValues>
double sort_seconds(int64_t n) {
    const array<Key> keys(n), sorted(n);
    const array<uint32_t> values(WithValues ? n : 1), carried(WithValues ? n : 1);
    scramble<<<1024, 256>>>(keys.items, n);
    size_t bytes = 0;
    const auto sort = [&](void *scratch) {
        if constexpr (WithValues) {
            require(cub::DeviceRadixSort::SortPairs(scratch, bytes, keys.items, sorted.items, values.items,
                                                    carried.items, n));
        } else {
            require(cub::DeviceRadixSort::SortKeys(scratch, bytes, keys.items, sorted.items, n));
        }
    };
    sort(nullptr);
    const array<char> scratch(bytes);
    std::vector<double> times(9);
    std::generate(times.begin(), times.end(), [&] { return seconds_of([&] { sort(scratch.items); }); });
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

} // namespace

int main() {
    printf("%.0f ", small_scans_a_second());
    printf("%.6f ", sort_seconds<uint32_t, false>(int64_t{1} << 28));
    printf("%.6f\n", sort_seconds<uint8_t, true>((int64_t{1} << 32) - 1));
}
