// The forms that kernels and launches take in ordinary CUDA, and the runtime calls around them.
#include "../ordinary/checked.h"
#include "subject.h"

#include <algorithm>
#include <functional>
#include <iostream>
#include <vector>

extern "C" __global__ void put(uint32_t *word, uint32_t value = 7, const uint32_t *extra = nullptr) {
    *word = value + (extra != nullptr ? *extra : 0);
}

namespace {

uint32_t word_at(const uint32_t *device) {
    uint32_t word = 0;
    CHECKED(cudaMemcpy(&word, device, sizeof word, cudaMemcpyDeviceToHost));
    return word;
}

namespace inner {
template <int Value, class T>
__global__ void put(T *word, const T *extra) {
    *word = Value + (extra != nullptr ? *extra : 0);
}

__global__ void put(uint32_t *word, uint2 pair);
} // namespace inner

__global__ void inner::put(uint32_t *word, uint2 pair) {
    *word = pair.x + pair.y;
}

template <class T>
__global__ void put_optional(T *word, const uint32_t *extra) {
    *word = extra == NULL;
}

// A kernel's parameter that converts, and whose destructor must not run for each thread.
struct counted {
    uint32_t *word;
    int *alive;
    counted(uint32_t *device, int *count) : word(device), alive(count) {
        ++*alive;
    }
    counted(const counted &other) : counted(other.word, other.alive) {
    }
    ~counted() {
        --*alive;
    }
    operator uint32_t *() const {
        return *alive > 0 ? word : nullptr;
    }
};

__global__ void change_parameters(counted out, uint32_t own) {
    own += threadIdx.x;
    __syncthreads();
    out.word[threadIdx.x] = own;
}

template <class Function>
__global__ void apply(Function function) {
    function();
}

void put_by_lambda(arrays a) {
    apply<<<1, 1>>>([=] __device__() { *a.out = 14; });
}

__global__ void launch_child(uint32_t *word) {
    put<<<1, 1>>>(word + threadIdx.x, 20 + threadIdx.x);
}

HOST_SUBJECT("launch-forms", [](arrays a) {
    // clang-format off
    put<<<1, 1>>>(a.out);
    assert(word_at(a.out) == 7);
    if (a.n > 0) ::put << <1, 1, 0, 0 >> > (a.out, 1, 0);
    assert(word_at(a.out) == 1);
    inner::put<1 << 3><<<dim3{1, 1}, a.n >> 10>>>(a.out,
                                                  a.in + 1);
    assert(word_at(a.out) == 9);
    a.n == 0 ? put<<<1, 1>>>(a.out) : inner::put<<<1, 1>>>(a.out, {2, 3});
    assert(word_at(a.out) == 5);
    put_optional<<<1, 1>>>(a.out, NULL);
    assert(word_at(a.out) == 1);
    const std::vector<void (*)(uint32_t *, uint32_t, const uint32_t *)> table = {nullptr, put};
    table[1]<<<1, 1>>>(a.out, 11, nullptr);
    assert(word_at(a.out) == 11);
    if (a.n > 0) (*table.back())<<<1, 1>>>(a.out, (put<<<1, 1>>>(a.scratch), 5), a.scratch);
    assert(word_at(a.out) == 12);
    // clang-format on
    int alive = 0;
    put<<<1, 1>>>(counted(a.out, &alive), 13);
    assert(word_at(a.out) == 13);
    change_parameters<<<1, 64>>>(counted(a.out, &alive), 100);
    assert(word_at(a.out + 63) == 163 && alive == 0);
    put_by_lambda(a);
    assert(word_at(a.out) == 14);
    launch_child<<<1, 2>>>(a.out);
    assert(word_at(a.out + 1) == 21);
    uint32_t value = 15;
    const uint32_t *extra = nullptr;
    void *arguments[] = {&a.out, &value, &extra};
    CHECKED(cudaLaunchKernel(put, 1, 1, arguments, 0, a.stream));
    assert(word_at(a.out) == 15);
    assert(strcmp(R"x(k<<<1, 1>>>(")x", "k<<<1, 1>>>(\"") == 0);
});

template <class T>
struct shared_memory {
    __device__ operator T *() {
        extern __shared__ __align__(16) unsigned char bytes[];
        return reinterpret_cast<T *>(bytes);
    }
};

template <class T>
__global__ void reverse(arrays a) {
    extern __shared__ T words[];
    static __shared__ volatile uint32_t first;
    words[threadIdx.x] = a.in[threadIdx.x];
    if (threadIdx.x == 0) {
        first = 5;
    }
    __syncthreads();
    T *same = shared_memory<T>();
    assert(same[63 - threadIdx.x] == 63 - threadIdx.x && first == 5);
}
HOST_SUBJECT("shared-forms", [](arrays a) { reverse<uint32_t><<<2, 64, 256, a.stream>>>(a); });

__constant__ uint32_t table[4];
static __device__ uint32_t counter = 9;
__device__ __managed__ uint32_t managed;

__global__ void use_variables() {
    atomicAdd(&counter, table[threadIdx.x]);
    atomicMax_block(&managed, threadIdx.x);
}

HOST_SUBJECT("variables", [](arrays a) {
    const uint32_t values[] = {10, 20};
    void *address = nullptr;
    size_t bytes = 0;
    uint32_t sum = 0;
    CHECKED(cudaGetSymbolAddress(&address, counter));
    CHECKED(cudaMemset(address, 0, 4));
    CHECKED(cudaMemcpyToSymbol(table, values, 8, 8));
    CHECKED(cudaMemcpyToSymbolAsync(table, a.in + 1, 8, 0, cudaMemcpyDeviceToDevice, a.stream));
    use_variables<<<1, 4>>>();
    CHECKED(cudaMemcpyFromSymbol(&sum, (const void *)&counter, 4));
    CHECKED(cudaGetSymbolSize(&bytes, table));
    assert(sum == 33 && managed == 3 && bytes == 16);
    assert(cudaMemcpyToSymbol(table, values, 8, 12) == cudaErrorInvalidValue);
    assert(cudaMemcpyToSymbol(sum, values, 4) == cudaErrorInvalidSymbol);
    assert(strcmp(cudaGetErrorName(cudaGetLastError()), "cudaErrorInvalidSymbol") == 0);
});

HOST_SUBJECT("queries", [](arrays a) {
    cudaDeviceProp properties;
    int lanes = 0, blocks = 0;
    size_t free_bytes = 0, total_bytes = 0;
    CHECKED(cudaSetDevice(0));
    CHECKED(cudaGetDeviceProperties(&properties, 0));
    CHECKED(cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0));
    CHECKED(cudaFuncSetAttribute(reverse<uint32_t>, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536));
    CHECKED(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, put, 256, 0));
    CHECKED(cudaMemGetInfo(&free_bytes, &total_bytes));
    assert(lanes == 32 && blocks > 0 && free_bytes < total_bytes && total_bytes == properties.totalGlobalMem);
#ifdef PC_BACKEND_SIM
    assert(100 * properties.major + 10 * properties.minor == __CUDA_ARCH__);
#endif

    cudaEvent_t start, end;
    float milliseconds = 0;
    CHECKED(cudaEventCreate(&start));
    CHECKED(cudaEventCreate(&end));
    CHECKED(cudaEventRecord(start, 0));
    assert(cudaEventElapsedTime(&milliseconds, start, end) == cudaErrorInvalidResourceHandle);
    CHECKED(cudaMemcpy2D(a.out, 4, a.in, 16, 4, 3, cudaMemcpyDeviceToDevice));
    CHECKED(cudaEventRecord(end, 0));
    CHECKED(cudaEventElapsedTime(&milliseconds, start, end));
    assert(milliseconds > 0 && word_at(a.out + 2) == 8);
    CHECKED(cudaEventDestroy(start));
    CHECKED(cudaEventDestroy(end));
    assert(cudaSetDevice(1) == cudaErrorInvalidDevice && cudaGetLastError() == cudaErrorInvalidDevice);
});

HOST_SUBJECT("copy-through-stream-allocation", [](arrays a) {
    uint32_t *words = nullptr;
    CHECKED(cudaMallocAsync(&words, 4 * a.n, a.stream));
    CHECKED(cudaMemcpyAsync(words, a.in, 4 * a.n, cudaMemcpyDeviceToDevice, a.stream));
    CHECKED(cudaMemcpyAsync(a.out, words, 4 * a.n, cudaMemcpyDeviceToDevice, a.stream));
    CHECKED(cudaFreeAsync(words, a.stream));
});

__global__ void write_one_place(uint32_t *word) {
    __shared__ uint32_t place;
    place = threadIdx.x; // fault
    __syncthreads();
    *word = place; // fault
}

// The launcher would exit at an error, and then trusts the count that it copies back.
HOST_SUBJECT("race-before-exit", [](arrays a) {
    uint32_t *word = nullptr;
    LAUNCH(write_one_place, 1, 64, a.out);
    CHECKED(cudaDeviceSynchronize());
    CHECKED(cudaMalloc(&word, 4));
    uint32_t count = 1;
    CHECKED(cudaMemcpy(&count, word, 4, cudaMemcpyDeviceToHost));
    assert(count == 0);
    CHECKED(cudaFree(word));
});

template <class T>
__global__ void overrun(T *) {
    extern __shared__ T tile[];
    tile[threadIdx.x] = 0; // fault
}
HOST_SUBJECT("too-little-shared", [](arrays a) { overrun<<<1, 33, 128>>>(a.out); });

} // namespace
