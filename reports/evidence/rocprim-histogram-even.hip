// histogram_even counts an item in whichever bin this function object gives, with no further test. The host can
// call it, so this needs no GPU.
// hipcc -std=gnu++17 --offload-arch=gfx90a rocprim-histogram-even.hip && ./a.out
// It exits with 1 while either fault is there.
#include <hip/hip_runtime.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <iostream>

#include <rocprim/device/device_histogram.hpp>

template <class Edge>
bool is_in_last_bin(const char *what, Edge item, unsigned bins, Edge lower, Edge upper) {
    const rocprim::detail::sample_to_bin_even<Edge> rule(bins, lower, upper);
    decltype(rule.bins) bin = 0;
    const bool counted = rule(item, bin);
    printf("%s: bin %u of 0 to %u\n", what, static_cast<unsigned>(bin), bins - 1);
    return counted && bin == bins - 1;
}

int main() {
    bool right = is_in_last_bin<long>("99 in 7 bins from 0 to 100", 99, 7, 0, 100);
    right &= is_in_last_bin<float>("the float under 8 in 4 bins from -8 to 8", nextafterf(8, 0), 4, -8, 8);
    return right ? 0 : 1;
}
