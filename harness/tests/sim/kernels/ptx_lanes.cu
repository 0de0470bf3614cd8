// Wave operations and barriers, as nvcc compiles them.
#include "subject.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace {
namespace cg = cooperative_groups;

constexpr uint32_t all = 0xffffffff;

__global__ void shuffles(arrays a) {
    const uint32_t lane = threadIdx.x % 32;
    const uint32_t own = a.in[lane];
    for (uint32_t width = 2; width <= a.in[32]; width *= 2) {
        const uint32_t first = lane / width * width;
        for (uint32_t step = 0; step < width; step++) {
            assert(__shfl_sync(all, own, step + width, width) == first + step);
            assert(__shfl_up_sync(all, own, step, width) == (lane - first >= step ? lane - step : lane));
            assert(__shfl_down_sync(all, own, step, width) ==
                   (lane - first + step < width ? lane + step : lane));
            assert(__shfl_xor_sync(all, own, step, width) == (lane ^ step));
        }
    }
    uint32_t valid = 0;
    asm volatile(
        "{ .reg .b32 got; .reg .pred p; shfl.sync.up.b32 got|p, %1, 3, 0, -1; selp.u32 %0, 1, 0, p; }"
        : "=r"(valid)
        : "r"(own));
    assert(valid == (lane >= 3));
}
SUBJECT("ptx-shuffles", shuffles, 1, 64);

__global__ void votes(arrays a) {
    const uint32_t lane = a.in[threadIdx.x];
    const uint32_t half = lane < 16 ? 0xffff : 0xffff0000;
    assert(__ballot_sync(half, lane % 2) == (half & 0xaaaaaaaa));
    assert(__all_sync(half, lane < 17) == (lane < 16) && __any_sync(half, lane == 3) == (lane < 16));
    assert(__uni_sync(half, lane < 17) == (lane < 16));
    assert(__match_any_sync(all, lane / 4) == 0xfu << lane / 4 * 4);
    assert(__match_any_sync(all, uint64_t{lane % 2} << 40) == 0x55555555u << lane % 2);
    int same = 0;
    assert(__match_all_sync(half, lane / 20, &same) == (lane < 16 ? half : 0) && same == (lane < 16));
    for (uint32_t count = 1; count <= a.in[32]; count++) {
        if (lane < count) {
            const uint32_t mask = all >> (32 - count);
            assert(__reduce_add_sync(mask, lane) == count * (count - 1) / 2);
            assert(__reduce_min_sync(mask, -static_cast<int>(lane)) == 1 - static_cast<int>(count));
            assert(__reduce_or_sync(mask, 1u << lane) == mask);
        }
    }
#if __CUDA_ARCH__ >= 900
    uint32_t elected = 0;
    asm volatile("{ .reg .pred p; elect.sync _|p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(elected) : "r"(half));
    assert(__popc(__ballot_sync(half, elected)) == 1);
#endif
}
SUBJECT("ptx-votes", votes, 1, 32);

__noinline__ __device__ uint32_t from_neighbour(uint32_t value) {
    return __shfl_xor_sync(all, value, 1);
}

// The lanes meet from two instructions, one of which is in a call.
__global__ void meeting_apart(arrays a) {
    const uint32_t own = a.in[threadIdx.x];
    const uint32_t got = own % 2 == 0 ? from_neighbour(10 * own) : __shfl_xor_sync(all, own + 100, 1);
    assert(got == (own % 2 == 0 ? own + 101 : 10 * (own - 1)));
}
SUBJECT("meeting-apart", meeting_apart, 1, 32);

__global__ void lock_in_wave(arrays a) {
    while (atomicCAS(&a.scratch[0], 0, 1) != 0) {
    }
    __threadfence();
    a.out[a.scratch[1]++] = threadIdx.x;
    __threadfence();
    atomicExch(&a.scratch[0], 0);
}
SUBJECT("lock-in-wave", lock_in_wave, 2, 40);

// Every atomic changes memory, so none looks like a wait. Lane 0 gets the only place, and lies later in the
// code.
__global__ void tickets_in_wave(arrays a) {
    if (threadIdx.x == 0) {
        atomicAdd(&a.scratch[0], 1);
    }
    __syncwarp();
    while (a.in[threadIdx.x] != 0 && atomicAdd(&a.scratch[0], 2) % 2 != 0) {
    }
    if (threadIdx.x == 0) {
        atomicSub(&a.scratch[0], 1);
    }
}
SUBJECT("tickets-in-wave", tickets_in_wave, 1, 4);

__global__ void barrier_votes(arrays a) {
    const uint32_t own = a.in[threadIdx.x];
    assert(__syncthreads_count(own % 3 == 0) == 24);
    assert(__syncthreads_and(own < 70) && !__syncthreads_and(own < 69));
    assert(__syncthreads_or(own == 69) && !__syncthreads_or(own == 70));
}
SUBJECT("barrier-votes", barrier_votes, 2, 70);

// Wave 0 hands words to wave 1, and wave 2 takes no part until all meet.
template <int Threads, bool Waits>
__global__ void hand_over(arrays a) {
    __shared__ uint32_t words[32];
    const uint32_t lane = threadIdx.x % 32;
    if (threadIdx.x < 32) {
        words[lane] = a.in[lane]; // fault
        asm volatile("bar.arrive 1, %0;" ::"n"(Waits ? Threads : 32) : "memory");
    } else if (threadIdx.x < 64) {
        asm volatile("bar.sync %0, %1;" ::"n"(Waits ? 1 : 2), "n"(Waits ? Threads : 32) : "memory"); // fault
        a.out[lane] = words[31 - lane];                                                              // fault
    }
    if (Threads == 64) {
        uint32_t count = 0;
        asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 5; bar.red.popc.u32 %0, 3, 96, p; }"
                     : "=r"(count)
                     : "r"(lane)
                     : "memory");
        assert(count == 15 && a.out[lane] == 31 - lane);
    }
}
SUBJECT("counted-barriers", (hand_over<64, true>), 1, 96);
SUBJECT("counted-barrier-apart", (hand_over<64, false>), 1, 96);
SUBJECT("counted-barrier-too-few", (hand_over<96, true>), 1, 128);

__global__ void barrier_by_wave(arrays) {
    asm volatile("bar.sync %0;" ::"r"(threadIdx.x / 32) : "memory"); // fault
}
SUBJECT("barrier-numbers-differ", barrier_by_wave, 1, 64);

__global__ void count_by_wave(arrays) {
    asm volatile("bar.sync 1, %0;" ::"r"(threadIdx.x < 32 ? 64 : 96) : "memory"); // fault
}
SUBJECT("barrier-counts-differ", count_by_wave, 1, 64);

__global__ void large_tiles(arrays a) {
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    const uint32_t sum = cg::reduce(tile, a.in[threadIdx.x], cg::plus<uint32_t>()); // fault
    assert(sum == 64 * 64 * tile.meta_group_rank() + 64 * 63 / 2);
}
SUBJECT("large-tiles", large_tiles, 2, 256);

__global__ void whole_grid(arrays a) {
    const cg::grid_group grid = cg::this_grid();
    const uint32_t rank = grid.thread_rank();
    a.scratch[flag_words + rank] = a.in[rank];
    grid.sync(); // fault
    assert(a.scratch[flag_words + grid.size() - 1 - rank] == grid.size() - 1 - rank);
    grid.sync();
    a.scratch[flag_words + rank] = 0;
}
HOST_SUBJECT("grid-barrier", [](arrays a) {
    void *arguments[] = {&a};
    cudaLaunchCooperativeKernel(reinterpret_cast<void *>(whole_grid), 12, 64, arguments, 0, a.stream);
});
SUBJECT("grid-barrier-not-cooperative", whole_grid, 12, 64);

} // namespace
