// A scan by levels: scan each tile, scan the tiles' totals the same way, and add those back.
#pragma once

#include "arithmetic.h"
#include "block_hillis_steele.h"
#include "grid.h"
#include "workspace.h"

namespace pc::own {

constexpr uint32_t level_tile = tuned(256, 16); // one item a thread

// Room for the totals of every level.
inline uint64_t *take_level_totals(uint64_t n, arena &scratch) {
    uint64_t count = 0;
    do {
        n = divide_up(n, level_tile);
        count += n;
    } while (n > 1);
    return scratch.take<uint64_t>(count);
}

template <class Word>
static __global__ void scan_tiles(arithmetic<Word> combine, scan_request scan, void *totals) {
    __shared__ Word prefixes[level_tile];
    const uint32_t thread = threadIdx.x;
    for (uint64_t tile = blockIdx.x; tile * level_tile < scan.n; tile += gridDim.x) {
        const uint64_t index = tile * level_tile + thread;
        const bool present = index < scan.n;
        const Word start = index == 0 ? combine.widen(scan.init_bits, combine.result) : combine.identity();
        const Word item = present ? combine(start, combine.load(scan.in, scan.format, index)) : start;

        const Word inclusive = hillis_steele(prefixes, item, combine);
        const Word exclusive = thread == 0 ? start : prefixes[thread - 1];
        if (present) {
            combine.store(scan.out, index, scan.exclusive ? exclusive : inclusive);
        }
        if (thread == level_tile - 1) {
            combine.store(totals, tile, inclusive);
        }
        __syncthreads(); // the next tile reuses the prefixes
    }
}

template <class Word>
static __global__ void add_back(arithmetic<Word> combine, void *items, uint64_t n, const void *totals) {
    for (uint64_t index = level_tile + grid_thread(); index < n; index += grid_threads()) {
        const Word carry = combine.load(totals, combine.result, index / level_tile - 1);
        combine.store(items, index, combine(carry, combine.load(items, combine.result, index)));
    }
}

template <class Word>
const char *level_scan(const arithmetic<Word> &combine, const scan_request &scan, uint64_t *totals,
                       stream_t stream) {
    const uint64_t tiles = divide_up(scan.n, level_tile);
    PC_TRY(launch(scan_tiles<Word>, over_tiles(tiles, level_tile), stream, combine, scan, totals));
    if (tiles <= 1) {
        return nullptr;
    }
    const scan_request above = {totals, combine.result, totals, tiles, false, combine.identity_bits};
    PC_TRY(level_scan(combine, above, totals + tiles, stream));
    return launch(add_back<Word>, over_items(scan.n - level_tile), stream, combine, scan.out, scan.n, totals);
}

// The inclusive sums of counts of the given type.
inline const char *sum_by_levels(const void *counts, pc_type type, uint64_t *sums, uint64_t n,
                                 uint64_t *totals, stream_t stream) {
    return level_scan(arithmetic_of<uint64_t>(PC_SUM, PC_U64), {counts, format_of(type), sums, n, false, 0},
                      totals, stream);
}

} // namespace pc::own
