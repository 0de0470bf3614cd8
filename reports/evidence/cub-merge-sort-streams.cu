// Eight threads sort their own keys, each on its own stream with its own scratch, for up to 20 seconds.
// nvcc -arch=native cub-merge-sort-streams.cu && ./a.out    It exits with 1 if the fault shows.
#include <cub/device/device_merge_sort.cuh>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <random>
#include <thread>
#include <vector>

struct less {
    __device__ bool operator()(uint32_t a, uint32_t b) const {
        return a < b;
    }
};

static cudaError_t sort_repeatedly(int place) {
    const int n = 1 << (22 - place);
    std::vector<uint32_t> host(n);
    std::mt19937 random(place);
    for (uint32_t &key : host) {
        key = random();
    }
    cudaStream_t stream = nullptr;
    uint32_t *input = nullptr, *keys = nullptr;
    void *scratch = nullptr;
    size_t bytes = 0;
    cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -(place % 3));
    cudaMalloc(&input, n * sizeof *input);
    cudaMalloc(&keys, n * sizeof *keys);
    cub::DeviceMergeSort::SortKeys(nullptr, bytes, keys, n, less{}, stream);
    cudaMalloc(&scratch, bytes);
    cudaError_t status = cudaMemcpyAsync(input, host.data(), n * sizeof *input, cudaMemcpyDefault, stream);

    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    while (status == cudaSuccess && std::chrono::steady_clock::now() < end) {
        cudaMemcpyAsync(keys, input, n * sizeof *keys, cudaMemcpyDefault, stream);
        cudaMemsetAsync(scratch, 0x7b, bytes, stream);
        cub::DeviceMergeSort::SortKeys(scratch, bytes, keys, n, less{}, stream);
        status = cudaStreamSynchronize(stream);
    }
    return status;
}

int main() {
    std::atomic<cudaError_t> status{cudaSuccess};
    std::vector<std::thread> threads;
    for (int place = 0; place < 8; place++) {
        threads.emplace_back([&status, place] {
            if (const cudaError_t error = sort_repeatedly(place)) {
                status = error;
            }
        });
    }
    for (std::thread &thread : threads) {
        thread.join();
    }
    printf("CUB %d: %s\n", CUB_VERSION, cudaGetErrorString(status));
    return status == cudaSuccess ? 0 : 1;
}
