// HIP as ROCm 7 has it, with what only the translator makes possible.
#include "subject.h"

#include <hip/hip_bf16.h>

namespace {

#if defined(__AMDGCN_WAVEFRONT_SIZE) || defined(__AMDGCN_WAVEFRONT_SIZE__) || !defined(__GFX11__)
#error "ROCm 7 tells the wave's size only by the family of the GPU"
#endif

template <class T, int = T{} + warpSize>
constexpr bool is_constant(int) {
    return true;
}

template <class T>
constexpr bool is_constant(...) {
    return false;
}

static_assert(HIP_VERSION == 70200000 && !is_constant<int>(0));
static_assert(sizeof __activemask() == 8);

__host__ int side() {
    return 1;
}

__device__ int side() {
    return 2;
}

__global__ void use_rocm_7(arrays a) {
    assert(warpSize == 32 && side() == 2);
    assert(__ballot_sync(~0ULL, threadIdx.x == 31) == 1ULL << 31);
    assert(static_cast<float>(__hip_bfloat16(257.0F)) == 256.0F);

    // Each lane of a row of 16 reads the one before it.
    const uint32_t lane = threadIdx.x;
    const bool first = lane % 16 == 0;
    const float fraction = __builtin_amdgcn_mov_dpp(lane + 0.5F, 0x111, 15, 15, true);
    assert(fraction == (first ? 0.0F : lane - 0.5F));
    const uint64_t wide = __builtin_amdgcn_update_dpp(-1LL, (1ULL << 40 | 1) * lane, 0x111, 15, 15, false);
    assert(wide == (first ? UINT64_MAX : (1ULL << 40 | 1) * (lane - 1)));

    unsigned __int128 words = 0;
    asm volatile("flat_load_dwordx4 %0, %1 sc1\t\ns_waitcnt vmcnt(0)"
                 : "=v"(words)
                 : "v"(a.in + 4)
                 : "memory");
    asm volatile("global_store_b32 %0, %1, off" : : "v"(a.out + threadIdx.x), "v"(uint32_t(words >> 96)));
    assert(a.out[threadIdx.x] == 7);
}
SUBJECT("rocm-7", use_rocm_7, 1, 32);

__global__ void do_nothing() {
}

void launch_too_many_threads(arrays a) {
    do_nothing<<<1 << 22, 1024, 0, a.stream>>>();
    assert(hipGetLastError() == hipErrorInvalidConfiguration);
}
HOST_SUBJECT("too-many-threads", launch_too_many_threads);

} // namespace
