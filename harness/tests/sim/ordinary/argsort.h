// A bitonic argsort with a block for each row, in the manner of inference libraries.
#pragma once

#include "checked.h"

#include <cassert>

enum sort_order {
    RISING,
    FALLING
};

template <sort_order Order, class Key>
static __device__ __forceinline__ bool comes_first(const Key *row, int columns, int a, int b) {
    if (a >= columns || b >= columns) {
        return a < b;
    }
    return Order == RISING ? row[a] < row[b] : row[b] < row[a];
}

template <sort_order Order, class Key>
static __global__ void __launch_bounds__(1024)
    argsort_rows(const Key *__restrict__ keys, int *indices, const int columns, int padded) {
#if __CUDA_ARCH__ >= 700
    extern __shared__ int places[];
    const int column = threadIdx.x;
    const Key *row = keys + blockIdx.y * columns;
    assert(column < padded);
    places[column] = column;
    __syncthreads();
    for (int run = 2; run <= padded; run <<= 1) {
#pragma unroll
        for (int gap = run >> 1; gap > 0; gap >>= 1) {
            const int other = column ^ gap;
            if (other > column) {
                const int low = places[column], high = places[other];
                if (comes_first<Order>(row, columns, high, low) == ((column & run) == 0)) {
                    places[column] = high;
                    places[other] = low;
                }
            }
            __syncthreads();
        }
    }
    if (column < columns) {
        indices[blockIdx.y * columns + column] = places[column];
    }
#endif
}

template <class Key>
void argsort(const Key *keys, int *indices, int columns, int rows, sort_order order, cudaStream_t stream) {
    int padded = 1;
    while (padded < columns) {
        padded *= 2;
    }
    int device, most_shared;
    CHECKED(cudaGetDevice(&device));
    CHECKED(cudaDeviceGetAttribute(&most_shared, cudaDevAttrMaxSharedMemoryPerBlock, device));
    const size_t shared_bytes = padded * sizeof(int);
    assert(shared_bytes <= (size_t)most_shared);
    const dim3 grid(1, rows, 1);
    if (order == RISING)
        argsort_rows<RISING><<<grid, padded, shared_bytes, stream>>>(keys, indices, columns, padded);
    else
        argsort_rows<FALLING, Key>
            <<<grid, dim3(padded, 1, 1), shared_bytes, stream>>>(keys, indices, columns, padded);
    CHECKED(cudaGetLastError());
}
