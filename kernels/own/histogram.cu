// A histogram. Each block counts in shared memory and then adds its counts to the output. With more bins than
// fit there, each item goes to the output by itself.
#include "arithmetic.h"
#include "grid.h"
#include "portable/atomic.h"

namespace pc::own {
namespace {

constexpr uint32_t shared_bins = tuned(4096, 256);
constexpr uint32_t threads = tuned(256, 64);
constexpr uint32_t least_items_per_block = tuned(4096, 256);

// A block's counters have 32 bits, which is enough for its share of 2^40 items.
constexpr uint32_t blocks = tuned_grid(1024, 6);

// Items and edges are compared as a Number: a double for float edges, and otherwise a uint64_t that keeps the
// integers' order.
template <class Number>
struct binning {
    number_format item;
    number_format edge;
    uint64_t bins;
    const void *edges; // nullptr for even bins
    uint64_t lower_bits;
    uint64_t upper_bits;

    __device__ Number number(uint64_t bits, const number_format &format) const {
        const uint64_t word = arithmetic<uint64_t>{}.widen(bits, format);
        if constexpr (std::is_integral_v<Number>) {
            return edge.sign != 0 ? word ^ uint64_t { 1 } << 63 : word;
        } else {
            const bool is_float = format.type >= PC_F16;
            return is_float ? bit_cast<double>(word) : static_cast<double>(static_cast<int64_t>(word));
        }
    }

    __device__ Number given_edge(uint64_t index) const {
        const uint64_t outer = index == 0 ? lower_bits : upper_bits;
        return number(edges == nullptr ? outer : load_bits(edges, edge.bytes, index), edge);
    }

    // For integers the quotient of doubles is at most one off, and exact products tell which way.
    __device__ uint64_t even_bin(Number offset, Number span) const {
        const double position =
            static_cast<double>(offset) * static_cast<double>(bins) / static_cast<double>(span);
        uint64_t bin = static_cast<uint64_t>(position);
        if constexpr (std::is_integral_v<Number>) {
            const u128 product = u128{offset} * bins;
            bin -= u128{span} * bin > product;
            bin += u128{span} * (bin + 1) <= product;
        }
        return smaller(bin, bins - 1);
    }

    // The last bin whose lower edge is not above the value.
    __device__ uint64_t search(Number value) const {
        uint64_t low = 0;
        uint64_t high = bins;
        while (high - low > 1) {
            const uint64_t middle = (low + high) / 2;
            if (given_edge(middle) <= value) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    // Calls count(bin) for each of this thread's items that lies in a bin.
    template <class Count>
    __device__ void visit(const void *items, uint64_t n, Count count) const {
        const Number lower = given_edge(0);
        const Number upper = given_edge(bins);
        for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
            const Number value = number(load_bits(items, item.bytes, index), item);
            if (value >= lower && value <= upper) {
                count(edges == nullptr ? even_bin(value - lower, upper - lower) : search(value));
            }
        }
    }
};

template <class Number, class Counter>
__global__ void count_in_blocks(binning<Number> rule, const void *items, uint64_t n, Counter *totals) {
    __shared__ uint32_t counts[shared_bins];
    for (uint32_t bin = threadIdx.x; bin < rule.bins; bin += threads) {
        counts[bin] = 0;
    }
    __syncthreads();
    rule.visit(items, n, [&](uint64_t bin) { atomic_add(&counts[bin], 1); });
    __syncthreads();
    for (uint32_t bin = threadIdx.x; bin < rule.bins; bin += threads) {
        if (counts[bin] != 0) {
            atomic_add(&totals[bin], counts[bin]);
        }
    }
}

template <class Number, class Counter>
__global__ void count_in_output(binning<Number> rule, const void *items, uint64_t n, Counter *totals) {
    rule.visit(items, n, [&](uint64_t bin) { atomic_add(&totals[bin], 1); });
}

template <class Number, class Counter>
const char *count_items(const pc_call &call) {
    const binning<Number> rule = {format_of(call.item), format_of(call.edge), call.bins,
                                  call.edges_in,        call.lower_edge,      call.upper_edge};
    const launch_shape shape = {smaller<uint64_t>(divide_up(call.n, least_items_per_block), blocks), threads};
    PC_TRY(fill(call.items_out, 0, call.bins * sizeof(Counter), stream_of(call)));
    return launch(
        call.bins <= shared_bins ? count_in_blocks<Number, Counter> : count_in_output<Number, Counter>, shape,
        stream_of(call), rule, call.items_in, call.n, static_cast<Counter *>(call.items_out));
}

const char *accept(const pc_call *, pc_contract *contract) {
    contract->includes_upper_edge = true;
    contract->allows_graph = true;
    return nullptr;
}

const char *run(const pc_call *call) {
    return with_type(type_list<uint32_t, uint64_t>{}, call->item_out, [&](auto counter) {
        using type = typename decltype(counter)::type;
        return pc_type_is_float(call->edge) ? count_items<double, type>(*call)
                                            : count_items<uint64_t, type>(*call);
    });
}

PC_SUBJECT("own/histogram", PC_HISTOGRAM, nullptr, nullptr, accept, nullptr, run);

} // namespace
} // namespace pc::own
