// With many segments, rocPRIM's segmented radix sort groups them by length and copies the groups' sizes to the host.
// This sees how many bytes it copies, and into how many. It stands in for the calls before that, so it needs no GPU.
// hipcc -std=gnu++17 -O2 --offload-arch=gfx90a rocprim-segment-counts.hip && ./a.out
// It exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>

static hipError_t see_copy(size_t room, size_t bytes) {
    printf("it copies %zu bytes into an array of %zu on the host's stack\n", bytes, room);
    exit(bytes > room ? 1 : 0);
}

#undef hipLaunchKernelGGL
#define hipLaunchKernelGGL(...) (void)0
#define hipGetLastError() hipSuccess
#define hipMemsetAsync(...) hipSuccess
#define hipGetDevice(device) (*(device) = 0, hipSuccess)
#define hipGetDeviceProperties(properties, device) (*(properties) = {}, hipSuccess)
#define hipMemcpyAsync(to, from, bytes, ...) see_copy(__builtin_object_size(to, 0), bytes)

#include <rocprim/device/device_segmented_radix_sort.hpp>

int main() {
    const unsigned n = 3000;
    static unsigned keys[n], sorted[n], offsets[n + 1];
    alignas(256) static char scratch[1 << 20];
    size_t bytes = sizeof scratch;
    const hipError_t error =
        rocprim::segmented_radix_sort_keys(scratch, bytes, keys, sorted, n, n, offsets, offsets + 1);
    printf("it made no copy, and returned %d\n", error);
    return 2;
}
