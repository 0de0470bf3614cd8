// BlockMergeSort merges only as many keys as blockDim.x threads hold, so a block of two dimensions loses the others.
// hipcc -std=gnu++17 hipcub-block-merge-2d.hip && ./a.out
// It needs an AMD GPU, and exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <hipcub/block/block_merge_sort.hpp>

#include <cstdio>

__global__ void sort_reversed(unsigned *out) {
    using sorter = hipcub::BlockMergeSort<unsigned, 32, 1, hipcub::NullType, 2>;
    __shared__ sorter::TempStorage storage;
    const unsigned thread = threadIdx.x + 32 * threadIdx.y;
    unsigned keys[1] = {63 - thread};
    sorter(storage).Sort(keys, [](unsigned a, unsigned b) { return a < b; });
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
        wrong += sorted[i] != i;
    }
    printf("%u of 64 keys are wrong\n", wrong);
    return wrong == 0 ? 0 : 1;
}
