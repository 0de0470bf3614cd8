// Copies 16-byte items with DeviceTransform, from an array that starts one item past a 128-byte boundary. From
// CCCL 3.4, DeviceFind's LowerBound and UpperBound read their queries in this way. It needs sm_90.
// nvcc -std=c++17 -arch=native cub-transform-wide-items.cu && ./a.out    It exits with 1 while the fault is there.
#include <cub/device/device_transform.cuh>
#include <cub/version.cuh>

#include <cstdio>
#include <vector>

struct low_half {
    __device__ unsigned long long operator()(unsigned __int128 item) const {
        return static_cast<unsigned long long>(item);
    }
};

int main() {
    constexpr int n = 1 << 14;
    std::vector<unsigned __int128> items(n);
    for (int i = 0; i < n; i++) {
        items[i] = 1000000 + i;
    }
    unsigned __int128 *in = nullptr;
    unsigned long long *out = nullptr;
    std::vector<unsigned long long> got(n);
    if (cudaMalloc(&in, (n + 1) * sizeof *in) != cudaSuccess || cudaMalloc(&out, n * sizeof *out) != cudaSuccess ||
        cudaMemcpy(in + 1, items.data(), n * sizeof *in, cudaMemcpyHostToDevice) != cudaSuccess ||
        cub::DeviceTransform::Transform(in + 1, out, n, low_half{}) != cudaSuccess ||
        cudaMemcpy(got.data(), out, n * sizeof *out, cudaMemcpyDeviceToHost) != cudaSuccess) {
        return 2;
    }
    int wrong = 0;
    for (int i = 0; i < n; i++) {
        wrong += got[i] != items[i];
    }
    printf("CUB %d: %d of %d items are wrong\n", CUB_VERSION, wrong, n);
    return wrong == 0 ? 0 : 1;
}
