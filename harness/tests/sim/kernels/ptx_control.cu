// Calls, launches from a kernel, and what the interpreter refuses.
#include "subject.h"

#include <cstdio>

// ptx_memory.cu has both.
template <int Index>
__device__ uint32_t in_each_file;
__device__ void set_in_other_file(uint32_t value);

namespace {

__global__ void weak_variable(arrays a) {
    set_in_other_file(a.in[7]);
    assert(in_each_file<0> == 7);
}
SUBJECT("weak-variable", weak_variable, 1, 1);

struct triple {
    uint32_t parts[3];
};

__noinline__ __device__ triple fibonacci(uint32_t n) {
    if (n < 2) {
        return {{n, 1, n}};
    }
    const triple one = fibonacci(n - 1);
    const triple two = fibonacci(n - 2);
    return {{one.parts[0] + two.parts[0], one.parts[1] + two.parts[1], n}};
}

struct operation {
    __device__ virtual uint32_t apply(uint32_t value) const {
        return value + 1;
    }
};

struct doubling : operation {
    __device__ uint32_t apply(uint32_t value) const override {
        return 2 * value;
    }
};

__noinline__ __device__ uint32_t apply(const operation *chosen, uint32_t value) {
    return chosen->apply(value);
}

__global__ void calls(arrays a) {
    const uint32_t own = a.in[threadIdx.x];
    const uint32_t expected[] = {0, 1, 1, 2, 3, 5, 8, 13};
    const triple got = fibonacci(own % 7);
    assert(got.parts[0] == expected[own % 7] && got.parts[1] == expected[own % 7 + 1] &&
           got.parts[2] == own % 7);
    const operation plain;
    const doubling twice;
    assert(apply(own % 2 == 0 ? &plain : &twice, own) == (own % 2 == 0 ? own + 1 : 2 * own));
}
SUBJECT("calls", calls, 1, 40);

__noinline__ __device__ uint32_t descend(const uint32_t *in, uint32_t depth) {
    return in[0] != 0 ? depth : descend(in, depth + 1) * descend(in, depth + 2); // fault
}

__global__ void endless_recursion(arrays a) {
    a.out[0] = descend(a.in, 0);
}
SUBJECT("endless-recursion", endless_recursion, 1, 1);

__global__ void assembly(arrays a) {
    const uint32_t own = a.in[threadIdx.x];
    uint32_t got = 0;
    asm volatile("{ targets: .branchtargets zero, one, two; brx.idx %1, targets;\n"
                 "zero: mov.u32 %0, (1 << 4) + 0b11 * 2; bra done;\n"
                 "one: { .reg .f32 f; mov.f32 f, -1.5; cvt.rzi.s32.f32 %0, f; bra done; done: } bra done;\n"
                 "two: /* a comment */ mov.u32 %0, ~0x0f & 0xff ^ WARP_SZ; done: }"
                 : "=r"(got)
                 : "r"(own % 3));
    assert(got == (own % 3 == 0 ? 22 : own % 3 == 1 ? ~0u : 0xd0));
    uint32_t high = own;
    uint32_t low = ~0u;
    asm("add.cc.u32 %0, %0, 1; addc.u32 %1, %1, 0;" : "+r"(low), "+r"(high));
    assert(low == 0 && high == own + 1);
    uint32_t above = 0;
    asm("mov.u32 %0, %%lanemask_gt;" : "=r"(above));
    assert(above == ~1u << own);
    for (const long long start = clock64(); clock64() - start < 100000;) {
    }
}
SUBJECT("assembly", assembly, 1, 32);

__global__ void print(arrays a) {
    printf("%s %5u|%-3d|%llx|%.2f|%c 100%%\n", "PTX", a.in[7], -1, 1ull << 40, 0.5, 'x');
}
SUBJECT("print", print, 1, 1);

template <int Index>
__global__ void lacking(arrays a) {
    if (a.in[Index] != 0) {
        asm volatile("txq.width.b32 %0, [%1];" : "=r"(a.out[0]) : "l"(a.in)); // fault
    }
}
SUBJECT("lacking-unreached", lacking<0>, 1, 1);
SUBJECT("lacking-instruction", lacking<1>, 1, 1);

__global__ void allocate(arrays a) {
    *reinterpret_cast<void **>(a.scratch) = malloc(4); // fault
}
SUBJECT("lacking-function", allocate, 1, 1);

__global__ void failed_assertion(arrays a) {
    assert(a.in[1] == 2); // fault
}
SUBJECT("failed-assertion", failed_assertion, 1, 1);

__global__ __launch_bounds__(64) void bounded(arrays) {
}

// It fails if a launch that is too large starts, or one that fits does not.
HOST_SUBJECT("launch-limits", [](arrays a) {
    const auto starts = [&](dim3 grid, uint32_t threads, size_t shared_bytes) {
        bounded<<<grid, threads, shared_bytes, a.stream>>>(a);
        return cudaGetLastError() == cudaSuccess;
    };
    assert(starts(1, 64, 48 * 1024) && !starts(1, 65, 0) && !starts(dim3(1, 65536), 1, 0) &&
           !starts(0, 1, 0));
    cudaFuncSetAttribute(bounded, cudaFuncAttributeMaxDynamicSharedMemorySize, 48 * 1024);
    assert(!starts(1, 1, 48 * 1024 + 1));
    cudaFuncSetAttribute(bounded, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000);
    assert(starts(1, 1, 100000));
});

__global__ void add(uint32_t *words, uint32_t amount) {
    words[threadIdx.x] += amount; // fault
}

__global__ void expect_sums(const uint32_t *words, uint32_t amount) {
    assert(words[threadIdx.x] == threadIdx.x + amount);
}

template <bool OneStream>
__global__ void parent(arrays a) {
    cudaStream_t stream = nullptr;
    assert(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
    expect_sums<<<1, 32, 0, cudaStreamTailLaunch>>>(a.out, 3);
    add<<<1, 32, 0, cudaStreamTailLaunch>>>(a.out, 4);
    expect_sums<<<1, 32, 0, cudaStreamTailLaunch>>>(a.out, 7);
    if (OneStream) {
        cudaMemsetAsync(a.out, 1, 128, stream);
        cudaMemcpyAsync(a.out, a.in, 128, cudaMemcpyDeviceToDevice, stream);
    }
    for (uint32_t index = 0; !OneStream && index < 32; index++) {
        a.out[index] = index;
    }
    add<<<1, 32, 0, stream>>>(a.out, 1);
    add<<<1, 32, 0, OneStream ? stream : cudaStreamFireAndForget>>>(a.out, 2);
    assert(cudaStreamDestroy(stream) == cudaSuccess && cudaPeekAtLastError() == cudaSuccess);
    add<<<0, 32>>>(a.out, 1);
    assert(cudaGetLastError() != cudaSuccess && cudaGetLastError() == cudaSuccess);
}
SUBJECT("children", parent<true>, 1, 1);
SUBJECT("children-in-two-streams", parent<false>, 1, 1);

} // namespace
