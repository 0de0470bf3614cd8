// Built-in variables, shared memory, atomics and arithmetic.
#include "subject.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace {

__global__ void number_threads(arrays a) {
    const uint32_t block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const uint32_t thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const uint32_t i = block * blockDim.x * blockDim.y * blockDim.z + thread;
    assert(__shfl_sync(0xffffffff, thread, 0) == thread / warpSize * warpSize);
    a.out[i] = a.in[i];
}
SUBJECT("copy", number_threads, 8, 128);
SUBJECT("copy-3d", number_threads, dim3(2, 2, 2), dim3(4, 8, 4));

__global__ void take_tickets(arrays a) {
    a.out[blockIdx.x * blockDim.x + threadIdx.x] = atomicAdd(a.scratch, 1);
}
SUBJECT("tickets", take_tickets, 8, 128);

template <class T>
__device__ T *dynamic_memory() {
    extern __shared__ __align__(16) unsigned char memory[];
    return reinterpret_cast<T *>(memory);
}

__global__ void reverse_twice(arrays a) {
    extern __shared__ uint32_t reversed[];
    static __shared__ uint32_t tile[128];
    const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
    reversed[127 - threadIdx.x] = a.in[i];
    __syncthreads();
    tile[threadIdx.x] = dynamic_memory<uint32_t>()[threadIdx.x];
    __syncthreads();
    a.out[i] = tile[127 - threadIdx.x];
}
SUBJECT("copy-dynamic-shared", reverse_twice, 8, 128, 128 * sizeof(uint32_t));

#ifdef PC_BACKEND_SIM
struct constructed {
    uint32_t words[5];
    uint8_t tag;
    __device__ constructed() {
    }
};

struct large_argument {
    uint32_t words[100];
};

__device__ uint32_t device_counter;
__device__ const uint32_t device_table[4] = {2, 3, 5, 7};

__attribute__((noipa)) __device__ uint32_t read(const uint32_t &word) {
    return word;
}

__global__ void use_objects(arrays a, large_argument argument) {
    __shared__ constructed objects[64];
    constructed own;
    memset(own.words, 1, sizeof own.words);
    own.tag = threadIdx.x;
    objects[threadIdx.x] = own;
    __syncthreads();
    memmove(static_cast<void *>(&own), &objects[63 - threadIdx.x], sizeof own);
    assert(own.tag == 63 - read(threadIdx.x) && own.words[4] == 0x01010101);
    assert(read(argument.words[99]) == 99 && read(device_table[a.in[3]]) == 7);
    atomicAdd(&device_counter, 1);
}
HOST_SUBJECT("objects", [](arrays a) {
    large_argument argument = {};
    argument.words[99] = 99;
    device_counter = 0;
    pc_sim_launch(use_objects, 3, 64, 0, a.stream, a, argument);
    cudaStreamSynchronize(a.stream);
    assert(device_counter == 3 * 64);
});
#endif

__global__ void update_together(arrays) {
    __shared__ int32_t least, most;
    __shared__ uint32_t words[9];
    __shared__ unsigned long long wide;
    __shared__ float sum;
    __shared__ double wide_sum;
    const uint32_t t = threadIdx.x;
    if (t == 0) {
        least = most = 0;
        memset(words, 0, sizeof words);
        words[0] = words[1] = UINT32_MAX;
        wide = 0;
        wide_sum = sum = 0;
    }
    __syncthreads();
    atomicMin(&least, 50 - static_cast<int32_t>(t));
    atomicMax(&most, 50 - static_cast<int32_t>(t));
    atomicMin(&words[0], t + 5);
    atomicAnd(&words[1], ~(1U << t % 16));
    atomicOr(&words[2], 1U << t % 16);
    atomicXor(&words[3], t + 1);
    atomicSub(&words[4], 1);
    atomicInc(&words[5], 6);
    atomicDec(&words[6], 6);
    atomicMax(&words[7], t << 25);
    for (uint32_t seen = 0, old = 0; (old = atomicCAS(&words[8], seen, seen + 2)) != seen;) {
        seen = old;
    }
    atomicAdd(&wide, 1ULL << 32);
    atomicAdd(&sum, 0.5F);
    atomicAdd(&wide_sum, 0.25);
    __syncthreads();
    assert(least == -49 && most == 50 && words[0] == 5 && words[1] == 0xffff0000 && words[2] == 0xffff);
    assert(words[3] == 100 && words[4] == 0U - 100 && words[5] == 100 % 7 && words[6] == 7 - 100 % 7);
    assert(words[7] == 99U << 25 && words[8] == 200 && wide == 100ULL << 32 && sum == 50 && wide_sum == 25);
}
SUBJECT("atomics", update_together, 2, 100);

#ifdef PC_BACKEND_SIM
template <class T>
void try_builtin_atomics(void *memory) {
    T *word = static_cast<T *>(memory);
    __atomic_store_n(word, 6, __ATOMIC_SEQ_CST);
    assert(__atomic_fetch_add(word, 3, __ATOMIC_RELAXED) == 6);
    assert(__atomic_fetch_sub(word, 2, __ATOMIC_ACQ_REL) == 9);
    assert(__atomic_fetch_and(word, 5, __ATOMIC_RELAXED) == 7);
    assert(__atomic_fetch_or(word, 8, __ATOMIC_RELAXED) == 5);
    assert(__atomic_fetch_xor(word, 1, __ATOMIC_RELAXED) == 13);
    assert(__atomic_fetch_nand(word, 4, __ATOMIC_RELAXED) == 12);
    assert(__atomic_exchange_n(word, 1, __ATOMIC_RELAXED) == static_cast<T>(~T{4}));
    T expected = 2;
    assert(!__atomic_compare_exchange_n(word, &expected, 3, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    assert(__atomic_compare_exchange_n(word, &expected, 3, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    assert(__atomic_load_n(word, __ATOMIC_CONSUME) == 3);
    *static_cast<volatile T *>(word) = 4;
    assert(*static_cast<volatile T *>(word) == 4);
}

void try_all_builtin_atomics(arrays a) {
    try_builtin_atomics<uint64_t>(a.out);
    try_builtin_atomics<uint32_t>(a.out);
    try_builtin_atomics<uint16_t>(a.out);
    try_builtin_atomics<uint8_t>(a.out);
}
SUBJECT("builtin-atomics", try_all_builtin_atomics, 1, 1);
HOST_SUBJECT("host-atomics", [](arrays) {
    thread_local uint64_t word;
    try_all_builtin_atomics({nullptr, reinterpret_cast<uint32_t *>(&word), nullptr, 0, nullptr});
});
#endif

__global__ void count_bits(arrays a) {
    const uint32_t zero = a.in[0];
    assert(__popc(zero + 0xf0f0) == 8 && __popcll(~0ULL + zero) == 64 && __brev(zero + 3) == 0xc0000000);
    assert(__ffs(zero) == 0 && __ffs(zero + 8) == 4 && __ffsll((1LL << 40) + zero) == 41);
    assert(__clz(zero) == 32 && __clz(zero + 1) == 31 && __clzll(zero) == 64 && __clzll(zero + 2) == 62);
    assert(__umulhi(1U << 31, zero + 6) == 3 && __float_as_uint(zero + 1) == 0x3f800000);
    assert(min(zero + 1, 2) == 1 && max(-1, zero) == UINT32_MAX && max(NAN, 1.0F) == 1);
}
SUBJECT("intrinsics", count_bits, 1, 1);

#ifdef PC_BACKEND_SIM
// Each finite value must survive a round trip, and each midpoint must round to its even neighbour.
template <class T, uint32_t Infinity>
void try_short_floats() {
    const auto from = [](uint32_t bits) { return __builtin_bit_cast(T, static_cast<uint16_t>(bits)); };
    const auto to = [](T value) { return __builtin_bit_cast(uint16_t, value); };
    for (uint32_t bits = 0; bits + 1 < Infinity; bits++) {
        const double low = from(bits);
        const double high = from(bits + 1);
        assert(low < high && to(low) == bits && to(-low) == (bits | 0x8000));
        assert(to((low + high) / 2) == bits + bits % 2 && to((low + 3 * high) / 4) == bits + 1);
    }
    assert(to(1e300) == Infinity && to(1e-300) == 0 && from(Infinity) == INFINITY);
    assert(__hisnan(T(NAN)) && from(Infinity + 1) != from(Infinity + 1) && T(0) == -T(0));
    assert(T(1.5) + T(2) == T(3.5) && T(3) * T(-2) < T(1) / T(4) - T(1));
}
HOST_SUBJECT("short-floats", [](arrays) {
    try_short_floats<__half, 0x7c00>();
    try_short_floats<__nv_bfloat16, 0x7f80>();
    assert(__half_as_ushort(1) == 0x3c00 && __bfloat16_as_ushort(1) == 0x3f80);
    assert(__ushort_as_half(1) == 0x1p-24F && __ushort_as_half(0x7bff) == 65504.0F);
});
#endif

__global__ void fail_assertion(arrays a) {
    assert(a.in[threadIdx.x] != 5); // fault
}
SUBJECT("assertion", fail_assertion, 1, 32);

__global__ void trap(arrays) {
    __trap(); // fault
}
SUBJECT("trap", trap, 1, 1);

__global__ void allocate(arrays a) {
    *reinterpret_cast<void **>(a.out) = malloc(4); // fault
}
SUBJECT("device-malloc", allocate, 1, 1);

__global__ void use_much_shared(arrays a) {
    [[maybe_unused]] __shared__ uint32_t huge[1 << 16];
    huge[a.in[0]] = 1; // fault
    KEEP(huge);
}
SUBJECT("huge-shared", use_much_shared, 1, 1);

} // namespace
