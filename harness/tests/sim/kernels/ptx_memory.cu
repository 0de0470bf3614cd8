// Accesses, and the undefined values that the interpreter follows to their use.
#include "subject.h"

#include <cuda_fp16.h>

// ptx_control.cu reads it.
template <int Index>
__device__ uint32_t in_each_file;

__device__ void set_in_other_file(uint32_t value) {
    in_each_file<0> = value;
}

namespace {

__device__ const char text[] = "PTX";
__device__ const char *const texts[] = {text + 1, nullptr};
__constant__ int16_t signed_table[] = {-3, 4, -5};
__device__ double fractions[] = {0.5, -1.25};

__global__ void widths(arrays a) {
    __shared__ uint4 wide[32];
    const uint32_t lane = threadIdx.x;
    wide[lane] = make_uint4(0x80f07f01, a.in[lane], 2, 3);
    __syncwarp();
    const auto *bytes = reinterpret_cast<const volatile int8_t *>(&wide[31 - lane]);
    assert(bytes[0] == 1 && bytes[1] == 127 && bytes[2] == -16 && bytes[3] == -128);
    const short4 shorts = *reinterpret_cast<const short4 *>(&wide[31 - lane]);
    assert(shorts.x == 0x7f01 && shorts.y < 0 && shorts.z == 31 - static_cast<int>(lane) && shorts.w == 0);
    assert(*texts[a.in[0]] == 'T' && signed_table[a.in[2]] == -5 && fractions[a.in[1]] == -1.25);

    uint32_t own[8];
    for (uint32_t index = 0; index < 8; index++) {
        own[(index + a.in[lane]) % 8] = index;
    }
    const uint32_t *any = a.in[lane] % 3 == 0 ? &own[lane % 8] : a.in[lane] % 3 == 1 ? a.in : &wide[0].y;
    assert(*any == 0 && __isLocal(any) == (lane % 3 == 0) && __isGlobal(any) == (lane % 3 == 1) &&
           __isShared(any) == (lane % 3 == 2));
}
SUBJECT("widths", widths, 1, 32);

__global__ void atomics(arrays a) {
    auto *numbers = reinterpret_cast<int *>(a.scratch);
    const int own = static_cast<int>(a.in[threadIdx.x]);
    atomicMin(&numbers[0], -own);
    atomicMax(&a.scratch[1], static_cast<uint32_t>(-own));
    atomicInc(&a.scratch[2], 9);
    atomicAdd(reinterpret_cast<float *>(&a.scratch[3]), 0.5f);
    atomicAdd(reinterpret_cast<float *>(&a.scratch[4]), 1e-40f); // flushed in global memory
    atomicAdd(reinterpret_cast<__half2 *>(&a.scratch[5]), __floats2half2_rn(1, 2));
    atomicAdd(reinterpret_cast<double *>(&a.scratch[6]), 0.25);
    __syncthreads();
    const float2 halves = __half22float2(*reinterpret_cast<__half2 *>(&a.scratch[5]));
    assert(numbers[0] == -63 && a.scratch[1] == ~0u && a.scratch[2] == 4 &&
           __uint_as_float(a.scratch[3]) == 32);
    assert(a.scratch[4] == 0 && halves.x == 64 && halves.y == 128 &&
           *reinterpret_cast<double *>(&a.scratch[6]) == 16);
#if __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 12030
    struct alignas(16) pair {
        uint64_t low, high;
    };
    auto *both = reinterpret_cast<pair *>(&a.scratch[8]);
    const pair old = atomicCAS(both, pair{0, 0}, pair{1, threadIdx.x + 2ull});
    assert(__syncthreads_count(old.low == 0) == 1 && (old.low == 0) == (both->high == threadIdx.x + 2));
#endif
}
SUBJECT("ptx-atomics", atomics, 1, 64);

// Only the first `a.in[20]` words of a tile are written.
enum use {
    discarded,
    output,
    branch,
    address,
    atomic,
    shift,
    local_array,
    argument,
    later_kernel
};

__noinline__ __device__ uint32_t choose(uint32_t first, uint32_t second, uint32_t index) {
    return index == 0 ? first : second;
}

template <use Use>
__global__ void padding(arrays a) {
    __shared__ uint32_t tile[32];
    __shared__ uint32_t packed[32];
    const uint32_t lane = threadIdx.x;
    const uint32_t count = a.in[20];
    if (lane < count) {
        tile[lane] = a.in[lane];
    }
    __syncwarp();
    const uint32_t read = tile[31 - lane]; // fault
    const uint32_t moved = __shfl_xor_sync(0xffffffff, 3 * read + 1, 31);
    packed[lane] = moved << 8 | lane;
    __syncwarp();
    uint32_t own[16] = {};
    own[a.in[1]] = moved;
    if (Use == discarded) {
        const uint32_t odd = __ballot_sync(0xffffffff, moved % 2);
        a.out[lane] = (lane < count ? moved : 0) + (choose(odd, 0, a.in[0]) & ((1u << count) - 1));
        a.out[32 + lane] = reinterpret_cast<volatile uint8_t *>(packed)[4 * (31 - lane)];
        a.out[64 + lane] = choose(moved, lane, a.in[1]) + choose(lane, moved, a.in[0]);
        a.out[96 + lane] = own[a.in[2]];
        own[a.in[1]] = lane;
        a.out[128 + lane] = own[a.in[lane % 4]];
        a.scratch[flag_words + lane] = moved;
    } else if (Use == shift) {
        a.out[lane] = 1u << moved; // fault
    } else if (Use == local_array) {
        a.out[lane] = own[a.in[lane % 4]]; // fault
    } else if (Use == argument) {
        a.out[lane] = choose(lane, moved, a.in[1]); // fault
    } else if (Use == output) {
        a.out[lane] = min(packed[31 - lane], 7u); // fault
    } else if (Use == branch) {
        if (moved == 12345) { // fault
            __nanosleep(1);
        }
    } else if (Use == address) {
        a.out[lane] = a.in[moved % 8]; // fault
    } else if (Use == atomic) {
        atomicAdd(a.scratch, moved); // fault
    } else {
        a.scratch[flag_words + lane] = moved;
    }
}
SUBJECT("padding-discarded", padding<discarded>, 1, 32);
SUBJECT("padding-to-output", padding<output>, 1, 32);
SUBJECT("padding-to-branch", padding<branch>, 1, 32);
SUBJECT("padding-to-address", padding<address>, 1, 32);
SUBJECT("padding-to-atomic", padding<atomic>, 1, 32);
SUBJECT("padding-as-shift", padding<shift>, 1, 32);
SUBJECT("padding-through-array", padding<local_array>, 1, 32);
SUBJECT("padding-through-call", padding<argument>, 1, 32);

__global__ void copy_scratch(arrays a) {
    a.out[threadIdx.x] = a.scratch[flag_words + threadIdx.x]; // fault
}
HOST_SUBJECT("padding-to-later-kernel", [](arrays a) {
    launch(padding<later_kernel>, a, 1, 32);
    launch(copy_scratch, a, 1, 32);
});

__global__ void absent_lane(arrays a) {
    if (threadIdx.x < 16) {
        const uint32_t got = __shfl_down_sync(0xffff, a.in[threadIdx.x], 1); // fault
        a.out[threadIdx.x] = got;                                            // fault
    }
}
SUBJECT("shuffle-from-absent", absent_lane, 1, 32);

// The store lands just before the scratch, which is nearer than the output.
__global__ void far_overrun(arrays a) {
    a.out[a.in[threadIdx.x] + 2 * a.n - 40] = 0; // fault
}
SUBJECT("far-overrun", far_overrun, 1, 1);

__global__ void before_shared(arrays a) {
    __shared__ uint32_t sums[32];
    sums[threadIdx.x] = a.in[threadIdx.x];
    __syncwarp();
    a.out[threadIdx.x] = sums[threadIdx.x - 1]; // fault
}
SUBJECT("before-shared", before_shared, 1, 32);

__global__ void past_local(arrays a) {
    uint32_t own[8] = {};
    own[a.in[9]] = 1; // fault
    a.out[0] = own[a.in[1]];
}
SUBJECT("past-local", past_local, 1, 1);

__global__ void misaligned_vector(arrays a) {
    *reinterpret_cast<uint4 *>(a.out + a.in[1]) = make_uint4(1, 2, 3, 4); // fault
}
SUBJECT("misaligned-store", misaligned_vector, 1, 1);

} // namespace
