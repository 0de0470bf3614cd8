// It must not compile as ROCm 7.
#include <hip/hip_runtime.h>

__global__ void vote(unsigned long long *out) {
    *out = __ballot_sync(0xffffffff, 1);
}
