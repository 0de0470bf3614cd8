// Where a block is a multiple of a wave, block_radix_sort ranks by `match`, which takes threadIdx.x for the
// thread's number. So in a block of two dimensions most counters are neither cleared nor scanned.
// hipcc -std=gnu++17 rocprim-block-radix-2d.hip && ./a.out
// It needs an AMD GPU, and exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <rocprim/block/block_radix_sort.hpp>

#include <cstdio>

__global__ void sort_reversed(unsigned *out) {
    using sorter = rocprim::block_radix_sort<unsigned char, 32, 1, rocprim::empty_type, 2>;
    __shared__ sorter::storage_type storage;
    const unsigned thread = threadIdx.x + 32 * threadIdx.y;
    unsigned char keys[1] = {static_cast<unsigned char>(4 * (63 - thread))};
    sorter().sort(keys, storage);
    out[thread] = keys[0];
}

int main() {
    unsigned *out, sorted[64];
    if (hipMalloc(&out, sizeof sorted) != hipSuccess) {
        return 2;
    }
    sort_reversed<<<1, dim3(32, 2)>>>(out);
    if (hipMemcpy(sorted, out, sizeof sorted, hipMemcpyDeviceToHost) != hipSuccess) {
        return 2;
    }
    unsigned wrong = 0;
    for (unsigned i = 0; i < 64; i++) {
        wrong += sorted[i] != 4 * i;
    }
    printf("%u of 64 keys are wrong\n", wrong);
    return wrong == 0 ? 0 : 1;
}
