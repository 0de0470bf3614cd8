// Copies all of 2^31 + 4097 words, by a stencil, into the upper half of a buffer, and counts the words that
// change in the lower half. It needs 28 GB on the device. nvcc -arch=native thrust-copy-if-stray-stores.cu &&
// ./a.out    It exits with 1 while the fault is there.
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>

#include <cstdint>
#include <cstdio>

struct is_set {
    __host__ __device__ bool operator()(uint8_t flag) const {
        return flag != 0;
    }
};

int main() {
    constexpr int64_t n = (int64_t{1} << 31) + 4097;
    constexpr uint32_t untouched = 0x5a5a5a5a;
    const thrust::device_vector<uint32_t> items(n, 1);
    const thrust::device_vector<uint8_t> flags(n, 1);
    thrust::device_vector<uint32_t> buffer(2 * n, untouched);
    const uint32_t *const first = items.data().get();
    thrust::copy_if(thrust::device, first, first + n, flags.data().get(), buffer.data().get() + n, is_set{});
    const int64_t stray = n - thrust::count(buffer.begin(), buffer.begin() + n, untouched);
    printf("Thrust %d: %ld words changed before the output\n", THRUST_VERSION, stray);
    return stray == 0 ? 0 : 1;
}
