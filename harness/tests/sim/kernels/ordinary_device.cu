// Cooperative groups, intrinsics and shifts, as ordinary CUDA uses them.
#include "subject.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda.h>
#include <cuda_fp16.h>
#include <math_constants.h>

#include <utility>

namespace cg = cooperative_groups;

namespace {

__device__ uint32_t sum_of(cg::thread_group group, uint32_t *words, uint32_t value) {
    words[group.thread_rank()] = value;
    group.sync();
    uint32_t sum = 0;
    for (unsigned rank = 0; rank < group.size(); rank++) {
        sum += words[rank];
    }
    cg::sync(group);
    return sum;
}

__global__ void use_groups(arrays a) {
    __shared__ uint32_t words[64];
    const cg::thread_block block = cg::this_thread_block();
    const unsigned rank = block.thread_rank();
    assert(rank == 16 * threadIdx.y + threadIdx.x && cg::this_grid().thread_rank() == 64 * blockIdx.x + rank);
    assert(sum_of(block, words, 1) == 64);

    const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    const auto eight = cg::tiled_partition<8>(warp);
    assert(warp.meta_group_rank() == rank / 32 && warp.meta_group_size() == 2);
    assert(eight.thread_rank() == rank % 8 && eight.meta_group_rank() == rank / 8 % 4);
    assert(sum_of(cg::tiled_partition(block, 4), words + rank / 4 * 4, rank % 4) == 6);
    assert(eight.shfl(rank, 3) == rank / 8 * 8 + 3 && eight.shfl_xor(rank, 1) == (rank ^ 1));
    assert(eight.shfl_down(rank, 2) == (rank % 8 < 6 ? rank + 2 : rank));
    assert(eight.shfl_up(make_uint4(0, 0, 0, rank), 2).w == (rank % 8 >= 2 ? rank - 2 : rank));
    assert(eight.ballot(rank % 2) == 0xaa && eight.match_any(rank / 4) == (rank % 8 < 4 ? 0x0f : 0xf0));
    assert(eight.any(rank % 8 == 7) && !eight.all(rank % 8 == 7));
    assert(cg::reduce(warp, rank, cg::greater<unsigned>()) == (rank | 31));
    assert(cg::inclusive_scan(eight, 2) == 2 * (rank % 8 + 1) && cg::exclusive_scan(warp, 1U) == rank % 32);
    assert(cg::labeled_partition(warp, rank % 4).thread_rank() == rank % 32 / 4);
    assert(cg::binary_partition(warp, rank % 32 < 5).size() == (rank % 32 < 5 ? 5 : 27));

    // One atomic for the lanes that come together.
    if (rank % 3 == 0) {
        const cg::coalesced_group active = cg::coalesced_threads();
        const uint32_t first = active.thread_rank() == 0 ? atomicAdd(a.scratch, active.size()) : 0;
        const uint32_t place = active.shfl(first, 0) + active.thread_rank();
        assert(place < 44);
        a.out[place] = 64 * blockIdx.x + rank;
    }
}
SUBJECT("groups", use_groups, 2, dim3(16, 4));

__global__ void sync_half_the_block(arrays a) {
    const cg::thread_block block = cg::this_thread_block();
    if (threadIdx.x < 32) {
        cg::sync(block); // fault
    } else {
        a.out[threadIdx.x] = 0;
        block.sync(); // fault
    }
}
SUBJECT("divergent-group", sync_half_the_block, 1, 64);

__global__ void sync_the_tile(arrays a) {
    __shared__ uint32_t words[32];
    words[threadIdx.x] = 1; // fault
    cg::tiled_partition<16>(cg::this_thread_block()).sync();
    a.out[threadIdx.x] = words[31 - threadIdx.x]; // fault
}
SUBJECT("tile-for-warp", sync_the_tile, 1, 32);

// It is never called, so sim need not run it.
__device__ inline unsigned lane_by_ptx() {
    unsigned lane;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

struct wide {
    uint32_t bits;
    __device__ wide operator>>(int count) const {
        return {bits + count};
    }
};

template <int Bits>
__device__ constexpr int power = 1 << Bits;

__global__ void use_intrinsics(arrays a) {
    const int lane = threadIdx.x;
    const uint32_t width = a.in[32];
    asm volatile("" ::: "memory");
#ifdef PC_BACKEND_SIM // nvcc counts on the shift being defined
    assert(__popc(0xffffffff >> (width - lane)) == lane && (1U << width) - 1 == 0xffffffff);
    assert(-8 >> width == -1 && 1ULL << width == 0x100000000 && (uint8_t{1} << lane % 2 << 1) > 1);
#endif
    const std::pair<int, std::pair<int, int>> nested{1, {2, 3}};
    assert((wide{1} >> nested.second.second).bits == 4 && power<3> == 8);

    assert(__reduce_add_sync(~0U, lane) == 496 && __reduce_min_sync(~0U, 3 - lane) == -28);
    if (lane % 2 == 1) {
        assert(__reduce_or_sync(0xaaaaaaaa, 1U << lane) == 0xaaaaaaaa);
    }
    assert(__byte_perm(0x33221100, 0x77665544, 0x7250) == 0x77225500);
    assert(__funnelshift_l(0x80000000, 1, 33) == 3 && __funnelshift_rc(1, 2, 40) == 2);
    assert(__fns(0x1a, 2, 2) == 4 && __fns(0x1a, 2, -1) == 1 && __fns(0x1a, 2, 3) == 0xffffffff);
    assert(__mul24(-2, 0x1000003) == -6 && __mulhi(-1, 1) == -1 && __sad(-1, 4, 10) == 15);
    assert(__float2int_rn(2.5F) == 2 && __float2uint_ru(-3.0F) == 0 &&
           __float2int_rz(CUDART_INF_F) == INT_MAX);
    assert(__hiloint2double(__double2hiint(0.1), __double2loint(0.1)) == 0.1);
    assert(__expf(0) == 1 && rsqrtf(4) == 0.5F && __saturatef(2) == 1 && isnan(CUDART_NAN_F));
    assert(__dp4a(0x01ff, 0x0302, 10) == 11 && __dp4a(0x01ffU, 0x0302U, 10U) == 523);
    const half2 pair = __hmax2(__hadd2(make_half2(1, 2), make_half2(3, 4)), make_half2(5, CUDART_NAN_F));
    assert(pair.x == half(5) && pair.y == half(6));
    assert(lane > 0 || printf("%.0d", lane) == 0);
    __stcg(a.out + lane, __ldcg(a.in + lane) + make_int3(1, 2, 3).z);
    assert(a.out[lane] == lane + 3);
}
SUBJECT("more-intrinsics", use_intrinsics, 1, 32);

} // namespace
