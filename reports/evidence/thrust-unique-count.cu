// Keys in runs of 4 have a quarter as many runs, however many there are. It needs 9 GB on the device.
// nvcc -arch=native --extended-lambda thrust-unique-count.cu && ./a.out    It exits with 1 while the fault is
// there.
#include <thrust/device_vector.h>
#include <thrust/tabulate.h>
#include <thrust/unique.h>

#include <cstdint>
#include <cstdio>

int main() {
    bool right = true;
    for (const int64_t n : {(int64_t{1} << 31) + 4096, (int64_t{1} << 32) + 1000}) {
        thrust::device_vector<uint8_t> keys(n), out(n);
        thrust::tabulate(keys.begin(), keys.end(),
                         [] __device__(int64_t i) { return static_cast<uint8_t>(i / 4); });
        const int64_t count = thrust::unique_copy(keys.begin(), keys.end(), out.begin()) - out.begin();
        printf("Thrust %d: %ld keys gave %ld runs, and have %ld\n", THRUST_VERSION, n, count, n / 4);
        right &= count == n / 4;
    }
    return right ? 0 : 1;
}
