// Above 2^20 keys, rocPRIM's merge in place fills its scratch and launches kernels on the null stream,
// whatever stream it is given. A non-blocking stream is not ordered with that one. This sees where the first
// fill goes. It stands in for the calls before that, so it needs no GPU. hipcc -std=gnu++17
// --offload-arch=gfx90a rocprim-merge-inplace-stream.hip && ./a.out It exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>

static bool waited = false;

static hipError_t see_fill(hipStream_t stream) {
    printf("it fills its scratch on %s stream, %s waiting for the caller's\n",
           stream == nullptr ? "the null" : "the caller's", waited ? "after" : "without");
    exit(stream == nullptr && !waited ? 1 : 0);
}

#define hipMemcpyAsync(...) hipSuccess
#define hipStreamSynchronize(stream) (waited = true, hipSuccess)
#define hipMemset(...) see_fill(nullptr)
#define hipMemsetAsync(to, value, bytes, stream) see_fill(stream)

// The second header uses the first without including it.
#include <rocprim/type_traits_functions.hpp>

#include <rocprim/device/device_merge_inplace.hpp>

int main() {
    const size_t half = 1 << 20;
    static unsigned char keys[2 * half];
    alignas(256) static char scratch[1 << 16];
    static char stream;
    size_t bytes = sizeof scratch;
    const hipError_t error =
        rocprim::merge_inplace(scratch, bytes, keys, half, half, rocprim::less<unsigned char>(),
                               reinterpret_cast<hipStream_t>(&stream));
    printf("it made no fill, and returned %d\n", error);
    return 2;
}
