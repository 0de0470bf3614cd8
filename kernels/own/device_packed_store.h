// Compaction in three steps: count what each tile keeps, scan the counts by levels, then scan again within
// each tile and store. It cannot work in place.
#pragma once

#include "device_level_scan.h"

namespace pc::own {

constexpr uint32_t pack_tile = tuned(256, 16); // one item a thread

struct pack_workspace {
    uint64_t *counts; // one a tile
    uint64_t *totals;
};

inline pack_workspace take_pack_workspace(uint64_t n, arena &scratch) {
    const uint64_t tiles = divide_up(n, pack_tile);
    return {scratch.take<uint64_t>(tiles), take_level_totals(tiles, scratch)};
}

struct pack_request {
    selection chosen;
    mover items;
    mover values;
    uint64_t n;
    int64_t *count;
};

static __global__ void count_kept(pack_request pack, uint64_t *counts) {
    for (uint64_t tile = blockIdx.x; tile * pack_tile < pack.n; tile += gridDim.x) {
        const uint64_t index = tile * pack_tile + threadIdx.x;
        const uint32_t count = __syncthreads_count(index < pack.n && pack.chosen.keeps(index));
        if (threadIdx.x == 0) {
            counts[tile] = count;
        }
    }
}

static __global__ void store_kept(pack_request pack, const uint64_t *sums) {
    __shared__ uint32_t prefixes[pack_tile];
    for (uint64_t tile = blockIdx.x; tile * pack_tile < pack.n; tile += gridDim.x) {
        const uint64_t index = tile * pack_tile + threadIdx.x;
        const uint32_t kept = index < pack.n && pack.chosen.keeps(index);
        const uint64_t earlier = tile == 0 ? 0 : sums[tile - 1];
        const uint64_t end = earlier + hillis_steele(prefixes, kept, plus{});
        if (kept != 0) {
            pack.items.move(end - 1, index);
            pack.values.move(end - 1, index);
        }
        if (index == pack.n - 1) {
            *pack.count = static_cast<int64_t>(end);
        }
    }
}

inline const char *packed_store(const pack_request &pack, const pack_workspace &space, stream_t stream) {
    if (pack.n == 0) {
        return fill(pack.count, 0, sizeof *pack.count, stream);
    }
    const uint64_t tiles = divide_up(pack.n, pack_tile);
    PC_TRY(launch(count_kept, over_tiles(tiles, pack_tile), stream, pack, space.counts));
    PC_TRY(sum_by_levels(space.counts, PC_U64, space.counts, tiles, space.totals, stream));
    return launch(store_kept, over_tiles(tiles, pack_tile), stream, pack, space.counts);
}

} // namespace pc::own
