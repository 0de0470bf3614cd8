// A segmented reduction as graph codes write it: segments are vertices, and items are their edges. A block
// owns vertex_tile vertices, strides over all their edges, and combines them with shared atomics.
//
// An Edges class finds each edge's vertex:
//
//   storage                                       its shared memory
//   void prepare(storage, vertices)               a barrier follows
//   void for_each(storage, vertices, visit)       calls visit(vertex in the tile, edge) for this thread's
//   share
#pragma once

#include "arithmetic.h"
#include "grid.h"
#include "portable/atomic.h"
#include "workspace.h"

namespace pc::own {

constexpr uint32_t vertex_tile = tuned(256, 16); // one vertex a thread
constexpr uint64_t no_edge = UINT64_MAX;

// The vertices that a block owns.
struct vertex_span {
    const int64_t *begins;
    const int64_t *ends;
    uint32_t count;
};

struct edge_reduction {
    arithmetic<uint64_t> combine;
    const void *items;
    const int64_t *begins;
    const int64_t *ends;
    uint64_t vertices;
    void *results;
    int64_t *positions; // nullptr but for argmin and argmax

    __device__ uint64_t item(uint64_t edge) const {
        return combine.load(items, combine.result, edge);
    }
};

__device__ inline void atomic_combine(const arithmetic<uint64_t> &combine, uint64_t *total, uint64_t value) {
    if (combine.with == PC_SUM && !combine.floating) {
        atomic_add(total, value);
        return;
    }
    uint64_t seen = load_relaxed(total);
    for (uint64_t expected = ~seen; seen != expected;) {
        expected = seen;
        seen = atomic_compare_swap(total, expected, combine(expected, value));
    }
}

template <class Edges>
static __global__ void reduce_edges(edge_reduction reduction, Edges edges) {
    __shared__ typename Edges::storage storage;
    __shared__ uint64_t totals[vertex_tile];
    __shared__ uint64_t winners[vertex_tile];
    const arithmetic<uint64_t> &combine = reduction.combine;
    const uint32_t thread = threadIdx.x;

    for (uint64_t tile = blockIdx.x; tile * vertex_tile < reduction.vertices; tile += gridDim.x) {
        const uint64_t first = tile * vertex_tile;
        const uint32_t count =
            static_cast<uint32_t>(smaller<uint64_t>(vertex_tile, reduction.vertices - first));
        const vertex_span vertices = {reduction.begins + first, reduction.ends + first, count};
        totals[thread] = combine.identity();
        winners[thread] = no_edge;
        edges.prepare(storage, vertices);
        __syncthreads(); // the totals have their starting values

        // A thread gathers in a register while its edges stay with one vertex, which may have them all.
        uint32_t current = 0;
        uint64_t gathered = combine.identity();
        edges.for_each(storage, vertices, [&](uint32_t vertex, uint64_t edge) {
            if (vertex != current) {
                atomic_combine(combine, &totals[current], gathered);
                current = vertex;
                gathered = combine.identity();
            }
            gathered = combine(gathered, reduction.item(edge));
        });
        atomic_combine(combine, &totals[current], gathered);
        __syncthreads(); // the totals are complete

        // The first edge that equals its vertex's extreme wins.
        if (reduction.positions != nullptr) {
            edges.for_each(storage, vertices, [&](uint32_t vertex, uint64_t edge) {
                const uint64_t item = reduction.item(edge);
                if (!combine.less(item, totals[vertex]) && !combine.less(totals[vertex], item) &&
                    combine.is_nan(item) == combine.is_nan(totals[vertex])) {
                    atomic_min(&winners[vertex], edge);
                }
            });
            __syncthreads(); // the winners are complete
        }

        if (thread < count) {
            const uint64_t winner = winners[thread];
            combine.store(reduction.results, first + thread,
                          winner != no_edge ? reduction.item(winner) : totals[thread]);
            if (reduction.positions != nullptr) {
                reduction.positions[first + thread] =
                    winner != no_edge ? static_cast<int64_t>(winner) - vertices.begins[thread] : -1;
            }
        }
    }
}

inline const char *accept_reduction(const pc_call *call, pc_contract *contract) {
    contract->starts_from_infinity = true;
    contract->empty_index = -1;
    return accept_arithmetic(call, contract);
}

template <class Edges>
const char *edge_reduce(const pc_call &call, const Edges &edges) {
    const pc_operator with = call.with == PC_ARGMIN ? PC_MIN : call.with == PC_ARGMAX ? PC_MAX : call.with;
    const edge_reduction reduction = {arithmetic_of<uint64_t>(with, call.item),
                                      call.items_in,
                                      call.begins_in,
                                      call.ends_in,
                                      call.segment_count,
                                      call.items_out,
                                      with != call.with ? call.indices_out : nullptr};
    return launch(reduce_edges<Edges>, over_tiles(divide_up(call.segment_count, vertex_tile), vertex_tile),
                  stream_of(call), reduction, edges);
}

} // namespace pc::own
