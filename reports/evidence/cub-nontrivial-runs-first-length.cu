// Finds the runs of keys that are all distinct at first, and then come in pairs.
// nvcc -arch=native cub-nontrivial-runs-first-length.cu && ./a.out
// It exits with 1 while the fault is there.
#include <cub/device/device_run_length_encode.cuh>
#include <cub/version.cuh>

#include <cstdio>
#include <vector>

int main() {
    constexpr int n = 1 << 16;
    std::vector<int> keys(n);
    for (int i = 0; i < n; i++) {
        keys[i] = i < n / 2 ? i : i / 2 * 2;
    }
    int *memory = nullptr;
    if (cudaMalloc(&memory, 5 * n * sizeof(int)) != cudaSuccess) {
        return 2;
    }
    cudaMemset(memory, 0xff, 5 * n * sizeof(int));
    cudaMemcpy(memory, keys.data(), n * sizeof(int), cudaMemcpyHostToDevice);
    int *const lengths = memory + 2 * n;
    size_t bytes = n * sizeof(int);
    cub::DeviceRunLengthEncode::NonTrivialRuns(memory + 4 * n, bytes, memory, memory + n, lengths,
                                               memory + 3 * n, n);
    int before = 0;
    const cudaError_t status = cudaMemcpy(&before, lengths - 1, sizeof before, cudaMemcpyDeviceToHost);
    printf("CUB %d, %s: lengths[-1] was -1, and is %d\n", CUB_VERSION, cudaGetErrorName(status), before);
    return before == -1 ? 0 : 1;
}
