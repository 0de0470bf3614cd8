// A gather with faults that n chooses, one for each bit.
#include <cuda_runtime.h>
#include <primcheck/subject.h>

enum {
    races = 1,
    overruns = 2,
    reads_unwritten = 4,
    follows_garbage = 8,
    spins_on_garbage = 16,
    miscopies = 32,
    threads = 64
};

struct job {
    const uint32_t *items;
    const int64_t *indices;
    uint32_t *scratch;
    uint32_t *gathered;
    uint32_t n;
};

template <class Item>
struct ring {
    static __device__ __forceinline__ Item rotate(Item *slots, Item item) {
        slots[threadIdx.x] = item;
        return slots[(threadIdx.x + 1) % threads];
    }
};

__global__ void prepare(job j) {
    __shared__ uint32_t slots[threads];
    if (j.n & races) {
        slots[threadIdx.x] = 0;
        __syncthreads();
        j.scratch[threadIdx.x] = ring<uint32_t>::rotate(slots, 1 + threadIdx.x);
    }
    if ((j.n & (follows_garbage | spins_on_garbage)) && threadIdx.x == 0) {
        const uint64_t garbage = j.scratch[threads] | 1;
        if (j.n & follows_garbage) {
            j.scratch[garbage << 28] = 0;
        }
        for (uint64_t count = garbage; (j.n & spins_on_garbage) && count != 0; count += 2) {
            j.scratch[threads + 2] = static_cast<uint32_t>(count);
            __syncwarp(1);
        }
    }
}

__global__ void gather(job j) {
    const bool skips = (j.n & reads_unwritten) && j.scratch[threads + 1] == UINT32_MAX;
    if (threadIdx.x < j.n && !skips) {
        j.gathered[threadIdx.x] = j.items[j.indices[threadIdx.x]] + (j.n & miscopies);
    }
    if ((j.n & overruns) && threadIdx.x == 0) {
        j.gathered[j.n] = 0;
    }
}

static const char *size_scratch(const pc_call *, size_t *bytes) {
    *bytes = (threads + 4) * sizeof(uint32_t);
    return nullptr;
}

static const char *run(const pc_call *call) {
    const job j = {static_cast<const uint32_t *>(call->items_in), call->indices_in,
                   static_cast<uint32_t *>(call->scratch), static_cast<uint32_t *>(call->items_out),
                   static_cast<uint32_t>(call->n)};
    prepare<<<1, threads, 0, static_cast<cudaStream_t>(call->stream)>>>(j);
    gather<<<1, threads, 0, static_cast<cudaStream_t>(call->stream)>>>(j);
    return nullptr;
}

PC_SUBJECT("several/old", PC_GATHER, "Several", "1.9", nullptr, size_scratch, run);
PC_SUBJECT("several/new", PC_GATHER, "Several", "1.10", nullptr, size_scratch, run);
