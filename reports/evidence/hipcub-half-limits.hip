// A maximum must start from a value that no item is below. This shows the one that hipCUB hands to rocPRIM for
// halves, so it needs no GPU.
// hipcc -std=gnu++17 --offload-arch=gfx90a hipcub-half-limits.hip && ./a.out
// It exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <rocprim/device/device_segmented_reduce.hpp>

#include <cstdio>

static float start = 0;

namespace rocprim {
template <class In, class Out, class Offsets, class Operator, class Item, class... Others>
hipError_t record_start(void *, size_t &, In, Out, int, Offsets, Offsets, Operator, Item first, Others...) {
    start = static_cast<float>(first);
    return hipSuccess;
}
} // namespace rocprim

#define segmented_reduce(...) record_start(__VA_ARGS__)
#include <hipcub/device/device_segmented_reduce.hpp>

int main() {
    size_t bytes = 0;
    __half *items = nullptr;
    int *offsets = nullptr;
    (void)hipcub::DeviceSegmentedReduce::Max(nullptr, bytes, items, items, 1, offsets, offsets);
    printf("hipCUB %d: the maximum starts from %g, and the lowest half is -65504\n", HIPCUB_VERSION, start);
    return start <= -65504 ? 0 : 1;
}
