// Five calls of DeviceHistogram, each within its documentation, and each with one item.
// nvcc -arch=native cub-histogram.cu && ./a.out    It exits with 1 while any of the faults is there.
#include <cub/device/device_histogram.cuh>
#include <thrust/device_vector.h>

#include <cmath>
#include <cstdio>

template <class Item, class Edge>
bool counts_once(const char *what, Item item, int bins, Edge lower, Edge upper, int bin) {
    const thrust::device_vector<Item> items(1, item);
    thrust::device_vector<int> counts(bins + 64);
    thrust::device_vector<char> scratch(1 << 24);
    size_t bytes = scratch.size();
    const cudaError_t status = cub::DeviceHistogram::HistogramEven(scratch.data().get(), bytes, items.data().get(),
                                                                   counts.data().get(), bins + 1, lower, upper, 1);
    const int count = counts[bin];
    printf("CUB %d, %s: %s: bin %d has %d\n", CUB_VERSION, cudaGetErrorName(status), what, bin, count);
    return count == 1;
}

int main() {
    bool right = counts_once<short, short>("32,000 in 4 bins over all of short", 32000, 4, -32768, 32767, 3);
    right &= counts_once<signed char, int>("the byte -1 in 4 bins from -128 to 128", -1, 4, -128, 128, 1);
    right &= counts_once<short, short>("15,000 in 70,000 bins from 0 to 30,000", 15000, 70000, 0, 30000, 35000);
    right &= counts_once<float, float>("the float under 8 in 4 bins from -8 to 8", nextafterf(8, 0), 4, -8, 8, 3);
    right &= counts_once<unsigned, unsigned>("65,999 in 66,000 bins of one", 65999, 66000, 0, 66000, 65999);
    return right ? 0 : 1;
}
