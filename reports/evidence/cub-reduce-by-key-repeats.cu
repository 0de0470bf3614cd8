// CUB documents that ReduceByKey gives the same float sums from run to run on one GPU. This sums one long run
// many times. nvcc -arch=native cub-reduce-by-key-repeats.cu && ./a.out    It exits with 1 while the fault is
// there.
#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>

#include <cmath>
#include <cstdio>
#include <set>
#include <vector>

struct add {
    __host__ __device__ float operator()(float a, float b) const {
        return a + b;
    }
};

int main() {
    const int n = 1 << 22;
    const int calls = 200;
    std::vector<float> terms(n);
    for (int i = 0; i < n; i++) {
        terms[i] = 1 + std::sin(static_cast<float>(i));
    }
    const thrust::device_vector<int> keys(n, 7);
    const thrust::device_vector<float> items = terms;
    thrust::device_vector<int> unique(1), count(1);
    thrust::device_vector<float> total(1);
    thrust::device_vector<char> scratch(1 << 24);
    std::set<float> sums;
    for (int call = 0; call < calls; call++) {
        size_t bytes = scratch.size();
        const cudaError_t status = cub::DeviceReduce::ReduceByKey(
            scratch.data().get(), bytes, keys.data().get(), unique.data().get(), items.data().get(),
            total.data().get(), count.data().get(), add{}, n);
        if (status != cudaSuccess) {
            printf("%s\n", cudaGetErrorName(status));
            return 2;
        }
        sums.insert(total[0]);
    }
    printf("CUB %d: %d calls gave %zu different sums, from %.9g to %.9g\n", CUB_VERSION, calls, sums.size(),
           *sums.begin(), *sums.rbegin());
    return sums.size() == 1 ? 0 : 1;
}
