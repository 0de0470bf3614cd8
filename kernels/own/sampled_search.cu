// Lower and upper bounds as the Python frameworks define them, with NaNs above all numbers. A block keeps
// evenly spaced samples of the keys in shared memory, and each query bisects those and then the keys between
// two of them. Sorted queries first narrow the keys to those between the tile's first and last query.
#include "grid.h"
#include "keys.h"

namespace pc::own {
namespace {

constexpr uint32_t threads = tuned(256, 32);
constexpr uint32_t tile_queries = threads * tuned(8, 4);
constexpr uint32_t most_samples = tuned(512, 40);

template <class Key>
struct search {
    key_order<Key> order;
    Key infinity; // 0 for integers
    bool upper;
    const Key *keys;
    const Key *queries;

    __device__ Key code(Key key) const {
        const bool is_nan = infinity != 0 && static_cast<Key>(key & ~order.sign) > infinity;
        return is_nan ? static_cast<Key>(~order.reversal) : order.code(key);
    }

    // The first place from `begin` on whose code is not before the bound, or `end`.
    template <class Codes>
    __device__ uint64_t bisect(Codes code_at, uint64_t begin, uint64_t end, Key query) const {
        while (begin < end) {
            const uint64_t middle = begin + (end - begin) / 2;
            const Key found = code_at(middle);
            if (upper ? found <= query : found < query) {
                begin = middle + 1;
            } else {
                end = middle;
            }
        }
        return begin;
    }

    __device__ uint64_t bisect_keys(uint64_t begin, uint64_t end, Key query) const {
        return bisect([this](uint64_t place) { return code(keys[place]); }, begin, end, query);
    }
};

template <class Key>
__global__ void find_bounds(search<Key> self, uint64_t n, uint64_t query_count, bool sorted,
                            int64_t *indices) {
    __shared__ uint64_t ends[2];
    __shared__ Key samples[most_samples];
    for (uint64_t tile = blockIdx.x; tile * tile_queries < query_count; tile += gridDim.x) {
        const uint64_t first = tile * tile_queries;
        const uint64_t past = smaller(first + tile_queries, query_count);

        // Find the keys among which all of the tile's bounds lie.
        if (threadIdx.x == 0) {
            ends[0] = sorted ? self.bisect_keys(0, n, self.code(self.queries[first])) : 0;
            ends[1] = sorted ? self.bisect_keys(ends[0], n, self.code(self.queries[past - 1])) : n;
        }
        __syncthreads();
        const uint64_t begin = ends[0];
        const uint64_t end = ends[1];

        // Sample the last key of each whole step.
        const uint64_t step = (end - begin) / most_samples + 1;
        const uint64_t sample_count = (end - begin) / step;
        for (uint32_t sample = threadIdx.x; sample < sample_count; sample += threads) {
            samples[sample] = self.code(self.keys[begin + (sample + 1) * step - 1]);
        }
        __syncthreads();

        for (uint64_t index = first + threadIdx.x; index < past; index += threads) {
            const Key query = self.code(self.queries[index]);
            const uint64_t passed =
                self.bisect([&](uint64_t sample) { return samples[sample]; }, 0, sample_count, query);
            const uint64_t from = begin + passed * step;
            indices[index] =
                static_cast<int64_t>(self.bisect_keys(from, smaller(from + step - 1, end), query));
        }
    }
}

const char *accept(const pc_call *, pc_contract *contract) {
    contract->float_order = PC_NANS_HIGHEST;
    contract->allows_graph = true;
    return nullptr;
}

const char *run(const pc_call *call) {
    return with_order(rule_of(*call), [&](auto order) {
        using key = decltype(order.sign);
        const search<key> self = {order, static_cast<key>(infinity_of(call->key)), call->upper_bound,
                                  static_cast<const key *>(call->keys_in),
                                  static_cast<const key *>(call->queries_in)};
        return launch(find_bounds<key>, over_tiles(divide_up(call->query_count, tile_queries), threads),
                      stream_of(*call), self, call->n, call->query_count, call->sorted_queries,
                      call->indices_out);
    });
}

PC_SUBJECT("own/sampled-search", PC_SEARCH, nullptr, nullptr, accept, nullptr, run);

} // namespace
} // namespace pc::own
