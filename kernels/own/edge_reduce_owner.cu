// Looks up each edge's vertex in an array. A block's edges must be one stretch, as in a CSR graph.
#include "device_edge_reduce.h"

namespace pc::own {
namespace {

// An edge's owner is the first vertex that ends after it. Its place in its tile fits a byte.
__global__ void find_owners(const int64_t *ends, uint64_t vertices, uint64_t n, uint8_t *owners) {
    static_assert(vertex_tile <= 256);
    for (uint64_t edge = grid_thread(); edge < n; edge += grid_threads()) {
        uint64_t low = 0;
        uint64_t high = vertices - 1;
        while (low < high) {
            const uint64_t middle = low + (high - low) / 2;
            if (static_cast<uint64_t>(ends[middle]) > edge) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        owners[edge] = static_cast<uint8_t>(low % vertex_tile);
    }
}

struct owned_edges {
    struct storage {
        uint64_t begin;
        uint64_t end;
    };

    const uint8_t *owners;

    __device__ void prepare(storage &stretch, const vertex_span &vertices) const {
        if (threadIdx.x == 0) {
            stretch.begin = vertices.begins[0];
            stretch.end = vertices.ends[vertices.count - 1];
        }
    }

    template <class Visit>
    __device__ void for_each(const storage &stretch, const vertex_span &, Visit visit) const {
        const uint64_t end = stretch.end;
        for (uint64_t edge = stretch.begin + threadIdx.x; edge < end; edge += vertex_tile) {
            visit(owners[edge], edge);
        }
    }
};

const char *accept(const pc_call *call, pc_contract *contract) {
    return call->contiguous ? accept_reduction(call, contract)
                            : "the segments must be in order, with no gaps";
}

uint8_t *plan(const pc_call &call, arena &scratch) {
    return scratch.take<uint8_t>(call.n);
}

const char *run(const pc_call *call) {
    uint8_t *const owners = place(plan, *call);
    PC_TRY(launch(find_owners, over_items(call->n), stream_of(*call), call->ends_in, call->segment_count,
                  call->n, owners));
    return edge_reduce(*call, owned_edges{owners});
}

PC_SUBJECT("own/edge-reduce-owner", PC_SEGREDUCE, nullptr, nullptr, accept, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
