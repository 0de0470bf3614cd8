// CUB documents that Encode writes "the first key of the run". -0 and +0 are one run, which shows which it
// wrote. nvcc -arch=native cub-encode-last-key.cu && ./a.out    It exits with 1 while the fault is there.
#include <cub/device/device_run_length_encode.cuh>
#include <thrust/device_vector.h>

#include <cmath>
#include <cstdio>

int main() {
    const thrust::device_vector<float> keys = std::vector<float>{-0.0F, 0.0F, 1.0F};
    thrust::device_vector<float> firsts(3);
    thrust::device_vector<int> lengths(3), count(1);
    thrust::device_vector<char> scratch(1 << 20);
    size_t bytes = scratch.size();
    const cudaError_t status =
        cub::DeviceRunLengthEncode::Encode(scratch.data().get(), bytes, keys.data().get(),
                                           firsts.data().get(), lengths.data().get(), count.data().get(), 3);
    const float first = firsts[0];
    printf("CUB %d, %s: the run {-0, 0} of length %d gave %g\n", CUB_VERSION, cudaGetErrorName(status),
           static_cast<int>(lengths[0]), first);
    return std::signbit(first) ? 0 : 1;
}
