// thrust::reduce_by_key of one pair, whose key is a NaN, into outputs with room to spare.
// nvcc -arch=native thrust-reduce-by-key-nan.cu && ./a.out    It exits with 1 while the fault is there.
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

#include <cmath>
#include <cstdio>

int main() {
    const int room = 1 << 16;
    const thrust::device_vector<float> keys(1, NAN);
    const thrust::device_vector<int> items(1, 5);
    thrust::device_vector<float> unique(room);
    thrust::device_vector<int> totals(room, -1);
    const auto ends =
        thrust::reduce_by_key(keys.begin(), keys.end(), items.begin(), unique.begin(), totals.begin());
    const long runs = ends.first - unique.begin();
    const long written = room - thrust::count(totals.begin(), totals.end(), -1);
    printf("Thrust %d: one pair gave %ld runs, and %ld totals were written\n", THRUST_VERSION, runs, written);
    return runs == 1 && written == 1 ? 0 : 1;
}
