// Races inside a block, and between blocks that never signal.
#include "subject.h"

#include "portable/atomic.h"

namespace {

template <bool BeforeRead, bool BeforeWrite>
__global__ void scan(arrays a) {
    __shared__ uint32_t sums[128];
    const uint32_t t = threadIdx.x;
    sums[t] = a.in[1]; // fault
    for (uint32_t step = 1; step < 128; step *= 2) {
        if (BeforeRead) {
            __syncthreads();
        }
        const uint32_t below = t >= step ? sums[t - step] : 0; // fault
        if (BeforeWrite) {
            __syncthreads();
        }
        sums[t] += below; // fault
    }
    assert(sums[t] == t + 1);
}
SUBJECT("scan", (scan<true, true>), 2, 128);
SUBJECT("no-barrier-before-read", (scan<false, true>), 2, 128);
SUBJECT("no-barrier-before-write", (scan<true, false>), 2, 128);

// Lane 2 hears of lane 0's write through lane 1.
template <bool Linked>
__global__ void relay(arrays a) {
    __shared__ uint32_t message;
    const uint32_t lane = threadIdx.x;
    if (lane == 0) {
        message = a.in[7]; // fault
    }
    if (lane < 2) {
        __syncwarp(0x3);
    }
    if (lane == 2 || lane == (Linked ? 1 : 3)) {
        __syncwarp(Linked ? 0x6 : 0xc);
    }
    if (lane == 2) {
        a.out[blockIdx.x] = message; // fault
    }
    __syncthreads();
}
SUBJECT("lane-relay", relay<true>, 3, 64);
SUBJECT("broken-lane-relay", relay<false>, 1, 64);

enum meeting {
    syncwarp,
    ballot,
    nothing
};

template <class Word, meeting Meeting, uint32_t Distance>
__global__ void swap(arrays a) {
    __shared__ Word words[128];
    words[threadIdx.x] = threadIdx.x; // fault
    if (Meeting == syncwarp) {
        __syncwarp();
    } else if (Meeting == ballot) {
        __ballot_sync(0xffffffff, 1);
    }
    a.out[threadIdx.x] = words[threadIdx.x ^ Distance]; // fault
}
SUBJECT("swap-bytes", (swap<uint8_t, syncwarp, 1>), 1, 128);
SUBJECT("swap-volatile", (swap<volatile uint16_t, syncwarp, 1>), 1, 128);
SUBJECT("no-syncwarp", (swap<uint8_t, nothing, 1>), 1, 128);
SUBJECT("ballot-for-syncwarp", (swap<uint64_t, ballot, 1>), 1, 128);
SUBJECT("volatile-for-syncwarp", (swap<volatile uint32_t, nothing, 1>), 1, 128);
SUBJECT("syncwarp-for-barrier", (swap<unsigned __int128, syncwarp, 64>), 1, 128);

__global__ void flag_heads_in_place(arrays a) {
    const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
    const bool head = i == 0 || a.out[i] != a.out[i - 1]; // fault
    __syncthreads();
    a.out[i] = head; // fault
}
HOST_SUBJECT("heads-in-place", [](arrays a) {
    cudaMemcpyAsync(a.out, a.in, a.n * sizeof *a.in, cudaMemcpyDeviceToDevice, a.stream);
    launch(flag_heads_in_place, a, 2, 64);
});

// Only the one reader in another wave is not ordered before the write.
__global__ void overwrite_after_many_reads(arrays a) {
    if (threadIdx.x <= warpSize) {
        a.out[threadIdx.x] = a.scratch[0]; // fault
    }
    __syncwarp();
    if (threadIdx.x == 0) {
        a.scratch[0] = 1; // fault
    }
}
SUBJECT("many-readers", overwrite_after_many_reads, 1, 128);

__global__ void read_count_early(arrays a) {
    atomicAdd(a.scratch, 1);           // fault
    a.out[threadIdx.x] = a.scratch[0]; // fault
}
SUBJECT("read-during-atomics", read_count_early, 1, 64);

__global__ void zero_count_late(arrays) {
    __shared__ uint32_t count;
    if (threadIdx.x == 0) {
        count = 0; // fault
    }
    atomicAdd(&count, 1); // fault
}
SUBJECT("write-during-atomics", zero_count_late, 1, 64);

// The pointer keeps the dialect's function from being inlined.
__global__ void update_through_dialect(arrays a) {
    uint32_t (*volatile add)(uint32_t *, uint32_t) = pc::atomic_add<uint32_t>;
    add(a.scratch, 1);                 // fault
    a.out[threadIdx.x] = a.scratch[0]; // fault
}
SUBJECT("dialect-atomic", update_through_dialect, 1, 64);

__global__ void overlap_bytes(arrays a) {
    if (threadIdx.x == 0) {
        a.out[0] = a.scratch[0]; // fault
    } else {
        reinterpret_cast<uint8_t *>(a.scratch)[2] = 1; // fault
    }
}
SUBJECT("mixed-widths", overlap_bytes, 1, 2);

struct triple {
    uint32_t words[3];
};

template <uint32_t Stride>
__global__ void write_together(arrays a) {
    const triple *triples = reinterpret_cast<const triple *>(a.in);
    *reinterpret_cast<triple *>(a.out) = triples[Stride * threadIdx.x]; // fault
}
SUBJECT("same-value", write_together<0>, 2, 64);
SUBJECT("different-values", write_together<1>, 1, 2);

// The second thread's first write agrees with the first thread's.
__global__ void agree_then_differ(arrays a) {
    const bool second = atomicAdd(a.scratch, 1) == 1;
    a.out[0] = 0; // fault
    if (second) {
        __nanosleep(1);
        a.out[0] = 1; // fault
    }
}
SUBJECT("same-then-different", agree_then_differ, 2, 1);

__global__ void copy_together(arrays a) {
    __builtin_memcpy(a.out + 2 * threadIdx.x, a.in + 3 * threadIdx.x, 12); // fault
}
SUBJECT("overlapping-copies", copy_together, 1, 2);

__device__ uint32_t total;

__global__ void add_without_atomics(arrays) {
    total += 1; // fault
}
SUBJECT("device-variable", add_without_atomics, 2, 1);

} // namespace
