// Keeps all of 2^32 + 1000 bytes, in three ways. It needs 14 GB on the device.
// nvcc -arch=native thrust-select-count.cu && ./a.out    It fails while the fault is there.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/partition.h>
#include <thrust/remove.h>

#include <cstdint>
#include <cstdio>

struct equals {
    uint8_t value;

    __host__ __device__ bool operator()(uint8_t item) const {
        return item == value;
    }
};

int main() {
    constexpr int64_t n = (int64_t{1} << 32) + 1000;
    thrust::device_vector<uint8_t> items(n, 1), out(n);
    const int64_t copied = thrust::copy_if(items.begin(), items.end(), out.begin(), equals{1}) - out.begin();
    const int64_t left = thrust::remove_if(items.begin(), items.end(), equals{0}) - items.begin();
    printf("Thrust %d: of %ld items copy_if keeps %ld and remove_if %ld\n", THRUST_VERSION, n, copied, left);
    fflush(stdout);
    const int64_t first = thrust::stable_partition(items.begin(), items.end(), equals{1}) - items.begin();
    printf("stable_partition keeps %ld\n", first);
    return copied == n && left == n && first == n ? 0 : 1;
}
