// Arithmetic that C++ leaves open and a GPU does not. g++ and clang must give what nvcc's PTX gives.
#include "../kernels/subject.h"

#include <cuda_fp16.h>

#include <cfloat>
#include <climits>
#include <cmath>
#include <utility>

namespace {

// Hides a value from the compiler. nvcc sees through a volatile local variable.
template <class T>
__host__ __device__ T unknown(T value) {
#if defined(PC_SIM_FROM_PTX) && defined(__CUDA_ARCH__)
    __shared__ T copies[64];
    volatile T &copy = copies[threadIdx.x];
    copy = value;
#else
    volatile T copy = value;
#endif
    return copy;
}

template <class Integer, class Float>
__device__ Integer assigned(Float value) {
    Integer whole = unknown(value);
    return whole;
}

template <class Float>
__device__ void convert() {
    assert(assigned<unsigned>(Float(-1)) == 0 && assigned<unsigned>(Float(-1e30)) == 0);
    assert(assigned<unsigned>(Float(3e9)) == 3000000000 && assigned<unsigned>(Float(0x1p32)) == UINT_MAX);
    assert(assigned<int>(Float(0x1p31)) == INT_MAX && assigned<int>(Float(-INFINITY)) == INT_MIN);
    assert(assigned<int64_t>(Float(0x1p63)) == INT64_MAX && assigned<int64_t>(Float(-1e30)) == INT64_MIN);
    assert(assigned<uint64_t>(Float(-5)) == 0 && assigned<uint64_t>(Float(0x1p64)) == UINT64_MAX);
    assert(assigned<uint64_t>(Float(0x1.8p63)) == 0xc000000000000000 && assigned<int64_t>(Float(-5.5)) == -5);
    assert(assigned<uint8_t>(Float(-5)) == 0 && assigned<uint16_t>(Float(1e30)) == 0xffff);

    // A conversion whose result is unused must not change the next one.
    const Float negative = unknown<Float>(-7);
    [[maybe_unused]] const unsigned unused = negative;
    assert(static_cast<int64_t>(negative) == -7);
}

// Nothing checks this conversion, so its instruction reads memory.
__attribute__((noinline, no_sanitize("thread", "alignment", "float-cast-overflow"))) __device__ int
whole_at(const float *values, size_t index) {
    return values[index] == values[index + 1] ? 0 : static_cast<int>(values[index + 2]);
}

__global__ void use_conversions(arrays) {
    const float values[] = {0, 1, 2, -3.5};
    assert(whole_at(values, unknown(1)) == -3);
    convert<float>();
    convert<double>();
    assert(assigned<int>(NAN) == 0 && assigned<unsigned>(NAN) == 0);
    assert(static_cast<unsigned>(__half(unknown(-2.0F))) == 0);
    assert(__float2int_rn(unknown(NAN)) == 0 && __double2int_rz(unknown<double>(NAN)) == INT_MIN);
    assert(__float2ull_rd(unknown(-0.5F)) == 0 && __double2ll_ru(unknown(1e30)) == INT64_MAX);
#ifndef __clang__
    assert(assigned<int>(double{NAN}) == INT_MIN && assigned<int64_t>(NAN) == INT64_MIN);
    assert(assigned<uint64_t>(NAN) == uint64_t{1} << 63);
    assert(assigned<uint8_t>(300.0F) == 44 && assigned<int16_t>(1e30F) == -1);
#endif
}
SUBJECT("conversions", use_conversions, 1, 32);

// A compiler would move these conversions to their uses: past other conversions, and past switches of
// threads.
__global__ void use_conversions_later(arrays a) {
    const float negative = -2.0F - threadIdx.x;
    const float huge = 1e30F + threadIdx.x;
    volatile uint32_t *out = a.out + threadIdx.x;
    for (uint32_t round = 0; round < a.n / 256; round++) {
        const unsigned low = negative;
        const unsigned high = huge;
        if (a.in[round] % 2 == 0) {
            *out = low;
            assert(*out == 0);
        } else {
            *out = high;
            assert(*out == UINT_MAX);
        }
        *out = negative * 2;
        assert(*out == 0);
    }
}
SUBJECT("later-conversions", use_conversions_later, 1, 64);

template <class T>
__device__ void divide_by_zero() {
    assert(unknown<T>(unknown(static_cast<T>(-7)) / unknown<T>(0)) == static_cast<T>(-1));
    assert(unknown<T>(unknown(static_cast<T>(-7)) % unknown<T>(0)) == static_cast<T>(-1));
}

// With so many divisors alive at once, the compiler divides by some of them in memory.
template <size_t... Indices>
__device__ void divide_from_memory(std::index_sequence<Indices...>) {
    const int divisors[] = {unknown(Indices % 2 ? -1 : 0)...};
    const int dividend = unknown(INT_MIN);
    const int quotients[] = {unknown(dividend / divisors[Indices])...};
    assert(((quotients[Indices] == (Indices % 2 ? INT_MIN : -1)) && ...));
}

__global__ void use_divisions(arrays) {
    divide_by_zero<uint8_t>();
    divide_by_zero<uint16_t>();
    divide_by_zero<unsigned>();
    divide_by_zero<int>();
    divide_by_zero<uint64_t>();
    divide_by_zero<int64_t>();
    divide_from_memory(std::make_index_sequence<40>());
    assert(unknown(unknown(INT_MIN) / unknown(-1)) == INT_MIN && unknown(INT_MIN) % unknown(-1) == 0);
    assert(unknown(unknown(INT64_MIN) / unknown<int64_t>(-1)) == INT64_MIN);
}
SUBJECT("divisions", use_divisions, 1, 32);

__global__ void use_extremes(arrays) {
    const float zero = unknown(0.0F);
    const float minus_zero = unknown(-0.0F);
    assert(signbit(fminf(zero, minus_zero)) && signbit(fminf(minus_zero, zero)));
    assert(!signbit(max(zero, minus_zero)) && !signbit(max(minus_zero, zero)));
    assert(signbit(fmin(unknown(0.0), unknown(-0.0))) && signbit(fmin(unknown(-0.0), unknown(0.0))));
    assert(!signbit(fmax(unknown(0.0), unknown(-0.0))) && !signbit(fmax(unknown(-0.0), unknown(0.0))));
    assert(fmaxf(unknown(NAN), zero) == 0 && __float_as_int(fmaxf(unknown(NAN), unknown(NAN))) == INT_MAX);
}
SUBJECT("extremes", use_extremes, 1, 32);

struct shiftable {
    int count;
    unsigned field : 8;
    __device__ void operator<<=(long more) {
        count += more;
    }
};

__global__ void use_shifts(arrays) {
    unsigned masks[] = {unknown(UINT_MAX), unknown(UINT_MAX), 6};
    masks[0] <<= unknown(32);
    masks[1] >>= 32 - unknown(0);
    masks[2] >>= unknown(1);
    int64_t negative = unknown(-8);
    volatile uint8_t byte = 3;
    negative >>= unknown(65);
    byte <<= unknown(32);
    assert(masks[0] == 0 && masks[1] == 0 && masks[2] == 3 && negative == -1 && byte == 0);

    shiftable other = {1, 1};
    other <<= unknown(40);
    other.field <<= unknown(2);
    masks[2] <<= other.field;
    assert(other.count == 41 && other.field == 4 && masks[2] == 48);
}
SUBJECT("shifts", use_shifts, 1, 32);

// nvcc builds these functions from approximate instructions, and divides 128 bits in steps.
template <class Float>
__global__ void use_library(Float x, Float logarithm, Float power, Float sine, Float root, Float hypotenuse) {
    const Float error = 4 * (sizeof(Float) == 4 ? FLT_EPSILON : DBL_EPSILON);
    const auto is_near = [error](Float a, Float b) { return fabs(a - b) <= error * fabs(b); };
    assert(is_near(log(x), logarithm) && is_near(pow(x, Float(1.5)), power) && is_near(sin(x), sine));
    assert(is_near(cbrt(x), root) && is_near(hypot(x, Float(3)), hypotenuse));
    assert(is_near(rsqrt(x), 1 / sqrt(x)) && fmod(4 * x, x) == 0);
    const unsigned __int128 factor = unknown(0xfedcba9876543210);
    assert((factor * factor + 5) / factor == factor && (factor * factor + 5) % factor == 5);
}

template <class Float>
void check_library(arrays a) {
    for (Float x = 1e-20; x < 1e20; x *= 7) {
        use_library<Float><<<1, 1, 0, a.stream>>>(x, std::log(x), std::pow(x, Float(1.5)), std::sin(x),
                                                  std::cbrt(x), std::hypot(x, Float(3)));
    }
}

HOST_SUBJECT("library", [](arrays a) {
    check_library<float>(a);
    check_library<double>(a);
});

HOST_SUBJECT("host-conversion", [](arrays) { assert(static_cast<unsigned>(unknown(-1.0F)) == UINT_MAX); });

HOST_SUBJECT("host-division", [](arrays a) {
    launch(use_divisions, a, 1, 1);
    unknown(unknown(7) / unknown(0));
});

} // namespace
