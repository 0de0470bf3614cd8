// The maximum of the segment {-inf} is -inf, at position 0, and that of {-inf, -inf, -FLT_MAX} is at
// position 2. Only an empty segment should give the initial value and position 1. nvcc -arch=native
// cub-segmented-argmax-infinity.cu && ./a.out    It exits with 1 while the fault is there.
#include <cub/device/device_segmented_reduce.cuh>
#include <thrust/device_vector.h>

#include <cfloat>
#include <cmath>
#include <cstdio>

int main() {
    using pair = cub::KeyValuePair<int, float>;
    const thrust::device_vector<float> items = std::vector<float>{-INFINITY, -INFINITY, -INFINITY, -FLT_MAX};
    const thrust::device_vector<int> offsets = std::vector<int>{0, 1, 4};
    thrust::device_vector<pair> out(2);
    thrust::device_vector<char> scratch(1 << 20);
    size_t bytes = scratch.size();
    const cudaError_t status =
        cub::DeviceSegmentedReduce::ArgMax(scratch.data().get(), bytes, items.data().get(), out.data().get(),
                                           2, offsets.data().get(), offsets.data().get() + 1);
    const pair found = out[0];
    printf("CUB %d, %s: the segment {-inf} gave %g at position %d\n", CUB_VERSION, cudaGetErrorName(status),
           found.value, found.key);
    const pair tied = out[1];
    printf("the segment {-inf, -inf, -FLT_MAX} gave position %d\n", tied.key);
    return found.value == -INFINITY && found.key == 0 && tied.key == 2 ? 0 : 1;
}
