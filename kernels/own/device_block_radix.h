// One block sorts one segment: an LSD radix argsort on 16-bit indices, after which keys and values move once.
#pragma once

#include "block_radix_rank.h"
#include "portable/atomic.h"
#include "workspace.h"

namespace pc::own {

constexpr uint32_t segment_limit = 8192;
constexpr uint32_t short_segment = tuned(64, 24); // up to here, comparing all pairs is faster
constexpr uint32_t segment_blocks = tuned(2048, 3);

enum class index_space {
    shared,
    global
};

struct segment_sort {
    mover keys;
    mover values;
    bool argsort;
    const int64_t *begins; // nullptr for a plain sort, whose one segment is `longest` long
    const int64_t *ends;
    uint64_t segments;
    uint32_t longest;
    uint32_t passes;
    uint16_t *global_indices; // two arrays of `longest` for each block
};

template <class Key>
struct segment {
    key_order<Key> order;
    const Key *keys;
    uint64_t begin;
    uint32_t length;

    __device__ Key code(uint32_t index) const {
        return order.code(keys[begin + index]);
    }

    __device__ void emit(const segment_sort &sort, uint32_t rank, uint32_t index) const {
        static_cast<Key *>(sort.keys.out)[begin + rank] = keys[begin + index];
        if (sort.argsort) {
            store_bits(sort.values.out, sort.values.bytes, begin + rank, index);
        } else {
            sort.values.move(begin + rank, begin + index);
        }
    }
};

template <class Key>
__device__ void sort_by_comparing(const segment_sort &sort, const segment<Key> &keys) {
    static_assert(short_segment <= radix_threads);
    const uint32_t index = threadIdx.x;
    if (index < keys.length) {
        const Key own = keys.code(index);
        uint32_t rank = 0;
        for (uint32_t other = 0; other < keys.length; other++) {
            const Key code = keys.code(other);
            rank += code < own || (code == own && other < index);
        }
        keys.emit(sort, rank, index);
    }
}

// Reorders the indices in `from` by one digit of their keys, into `to`.
template <class Key>
__device__ void radix_pass(block_radix_rank &ranks, const segment<Key> &keys, uint32_t pass,
                           const uint16_t *from, uint16_t *to) {
    const uint32_t stretch = static_cast<uint32_t>(divide_up(keys.length, radix_threads)) * wave_size;
    const uint32_t first = wave_index() * stretch;
    const uint32_t end = smaller(first + stretch, keys.length);

    // Count each wave's digits.
    ranks.clear();
    __syncthreads(); // also completes `from`
    for (uint32_t slot = first + lane_index(); slot < end; slot += wave_size) {
        atomic_add(&ranks.counter(digit_of(keys.code(from[slot]), pass)), 1);
    }
    __syncthreads(); // the counts are complete

    ranks.counts_to_starts();
    __syncthreads(); // the starts are complete

    // Rank and scatter, a wave's width at a time.
    for (uint32_t row = first; row < end; row += wave_size) {
        const uint32_t slot = row + lane_index();
        const uint16_t index = slot < end ? from[slot] : 0;
        const uint32_t rank = ranks.take_rank(slot < end ? digit_of(keys.code(index), pass) : no_digit);
        if (slot < end) {
            to[rank] = index;
        }
    }
    __syncthreads(); // the pass is complete
}

template <class Key>
__device__ void sort_by_digits(const segment_sort &sort, const segment<Key> &keys, block_radix_rank &ranks,
                               uint16_t *indices) {
    uint16_t *from = indices;
    uint16_t *to = indices + sort.longest;
    // A thread writes here only the slots that it read at the end of the last segment.
    for (uint32_t slot = threadIdx.x; slot < keys.length; slot += radix_threads) {
        from[slot] = static_cast<uint16_t>(slot);
    }
    for (uint32_t pass = 0; pass < sort.passes; pass++) {
        radix_pass(ranks, keys, pass, from, to);
        uint16_t *const sorted = to;
        to = from;
        from = sorted;
    }
    for (uint32_t slot = threadIdx.x; slot < keys.length; slot += radix_threads) {
        keys.emit(sort, slot, from[slot]);
    }
}

template <index_space Space, class Key>
static __global__ void __launch_bounds__(radix_threads)
    sort_segments(segment_sort sort, key_order<Key> order) {
    __shared__ block_radix_rank ranks;
    uint16_t *indices = nullptr;
    if constexpr (Space == index_space::shared) {
        __shared__ uint16_t shared_indices[2 * segment_limit];
        indices = shared_indices;
    } else {
        indices = sort.global_indices + uint64_t{blockIdx.x} * 2 * sort.longest;
    }

    for (uint64_t number = blockIdx.x; number < sort.segments; number += gridDim.x) {
        const uint64_t begin = sort.begins != nullptr ? sort.begins[number] : 0;
        const uint64_t end = sort.begins != nullptr ? sort.ends[number] : sort.longest;
        const segment<Key> keys = {order, static_cast<const Key *>(sort.keys.in), begin,
                                   static_cast<uint32_t>(end - begin)};
        if (keys.length <= short_segment) {
            sort_by_comparing(sort, keys);
        } else {
            sort_by_digits(sort, keys, ranks, indices);
        }
    }
}

// The subject, for either place of the indices.
template <index_space Space>
struct block_radix {
    struct workspace {
        staged keys;
        staged values;
        uint16_t *indices;
    };

    static uint64_t longest(const pc_call &call) {
        return call.op == PC_SORT ? call.n : call.longest_segment;
    }

    static uint64_t segments(const pc_call &call) {
        return call.op == PC_SORT ? 1 : call.segment_count;
    }

    static uint64_t blocks(const pc_call &call) {
        return smaller<uint64_t>(segments(call), segment_blocks);
    }

    static const char *accept(const pc_call *call, pc_contract *contract) {
        return longest(*call) > segment_limit ? "a block sorts at most 8192 keys"
                                              : accept_all(call, contract);
    }

    static workspace plan(const pc_call &call, arena &scratch) {
        return {stage_if(call.inplace, keys_of(call), call.n, scratch),
                stage_if(call.inplace && !call.argsort, values_of(call), call.n, scratch),
                scratch.take<uint16_t>(Space == index_space::global ? blocks(call) * 2 * longest(call) : 0)};
    }

    static const char *run(const pc_call *call) {
        const stream_t stream = stream_of(*call);
        const workspace space = place(plan, *call);
        PC_TRY(space.keys.prepare(call->n, stream));
        PC_TRY(space.values.prepare(call->n, stream));
        const segment_sort sort = {space.keys.array,
                                   space.values.array,
                                   call->argsort,
                                   call->begins_in,
                                   call->ends_in,
                                   segments(*call),
                                   static_cast<uint32_t>(longest(*call)),
                                   passes_of(rule_of(*call)),
                                   space.indices};
        return with_order(rule_of(*call), [&](auto order) {
            return launch(sort_segments<Space, decltype(order.sign)>, {blocks(*call), radix_threads}, stream,
                          sort, order);
        });
    }
};

} // namespace pc::own
