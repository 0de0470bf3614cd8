// Finds the runs of 2^31 + 4096 keys that come in runs of 4. It needs a CUB after 3.1.2, and 11 GB of memory.
// nvcc -arch=native --extended-lambda cub-nontrivial-runs-seam.cu && ./a.out    It exits with 1 while the
// fault is there.
#include <cub/device/device_run_length_encode.cuh>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/tabulate.h>

#include <cstdint>
#include <cstdio>

#pragma nv_diag_error 68 // an older release takes n as an int, and would seem to fail

int main() {
    constexpr int64_t n = (int64_t{1} << 31) + 4096;
    thrust::device_vector<uint8_t> keys(n);
    thrust::tabulate(keys.begin(), keys.end(),
                     [] __device__(int64_t i) { return static_cast<uint8_t>(i / 4); });
    thrust::device_vector<int64_t> offsets(n / 4 + 16), lengths(n / 4 + 16), count(1);
    thrust::device_vector<char> scratch(1 << 28);
    size_t bytes = scratch.size();
    const cudaError_t status = cub::DeviceRunLengthEncode::NonTrivialRuns(
        scratch.data().get(), bytes, keys.data().get(), offsets.data().get(), lengths.data().get(),
        count.data().get(), n);
    const int64_t wrong = n / 4 - thrust::count(lengths.begin(), lengths.begin() + n / 4, 4);
    printf("CUB %d, %s: %ld runs of %ld, and %ld lengths are not 4\n", CUB_VERSION, cudaGetErrorName(status),
           static_cast<int64_t>(count[0]), n / 4, wrong);
    return wrong == 0 ? 0 : 1;
}
