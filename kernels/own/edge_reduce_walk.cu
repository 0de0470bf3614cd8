// Numbers a block's edges vertex by vertex, and walks the boundaries in shared memory. The segments may lie
// anywhere.
#include "block_hillis_steele.h"
#include "device_edge_reduce.h"

namespace pc::own {
namespace {

struct walked_edges {
    struct storage {
        uint64_t boundaries[vertex_tile]; // where each vertex's numbers end
        uint64_t offsets[vertex_tile];    // from a number to its edge
    };

    __device__ void prepare(storage &tile, const vertex_span &vertices) const {
        const uint32_t vertex = threadIdx.x;
        const uint64_t begin = vertex < vertices.count ? vertices.begins[vertex] : 0;
        const uint64_t end = vertex < vertices.count ? vertices.ends[vertex] : 0;
        tile.offsets[vertex] = end - hillis_steele(tile.boundaries, end - begin, plus{});
    }

    template <class Visit>
    __device__ void for_each(const storage &tile, const vertex_span &, Visit visit) const {
        const uint64_t edges = tile.boundaries[vertex_tile - 1];
        uint32_t vertex = 0;
        for (uint64_t number = threadIdx.x; number < edges; number += vertex_tile) {
            while (number >= tile.boundaries[vertex]) {
                vertex++;
            }
            visit(vertex, number + tile.offsets[vertex]);
        }
    }
};

const char *run(const pc_call *call) {
    return edge_reduce(*call, walked_edges{});
}

PC_SUBJECT("own/edge-reduce-walk", PC_SEGREDUCE, nullptr, nullptr, accept_reduction, nullptr, run);

} // namespace
} // namespace pc::own
