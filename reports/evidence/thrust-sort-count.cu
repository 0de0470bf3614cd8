// Sorts 2^32 + 1000 bytes, of which only the last is out of place. It needs 9 GB on the device.
// nvcc -arch=native thrust-sort-count.cu && ./a.out    It exits with 1 while the fault is there.
#include <thrust/device_vector.h>
#include <thrust/sort.h>

#include <cstdint>
#include <cstdio>

int main() {
    thrust::device_vector<uint8_t> keys((int64_t{1} << 32) + 1000, 2);
    keys.back() = 1;
    thrust::sort(keys.begin(), keys.end());
    const int first = keys.front();
    printf("Thrust %d: the first key is %d, and should be 1\n", THRUST_VERSION, first);
    return first == 1 ? 0 : 1;
}
