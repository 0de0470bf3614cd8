// The block radix subjects: one block sorts one segment.
#pragma once

#include "block_radix_sort.h"
#include "workspace.h"

namespace pc::own {

constexpr uint32_t short_segment = tuned(64, 24);  // up to here, comparing all pairs is faster
constexpr uint32_t global_blocks = tuned(2048, 3); // each takes scratch

enum class index_space {
    shared,
    global
};

// Blocks a multiprocessor. Addresses in global memory take more registers.
__host__ __device__ constexpr uint32_t resident_segments(index_space space) {
    return space == index_space::shared ? 4 : 2;
}

struct segment_sort {
    mover keys;
    mover values;
    bool argsort;
    const int64_t *begins; // nullptr for a plain sort, whose one segment is `longest` long
    const int64_t *ends;
    uint64_t segments;
    uint32_t longest;
    uint32_t passes;
    uint32_t *global_slots; // padded_length(longest) for each block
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

    __device__ void emit_key(const segment_sort &sort, uint32_t rank, uint32_t index) const {
        static_cast<Key *>(sort.keys.out)[begin + rank] = keys[begin + index];
    }

    __device__ void emit_value(const segment_sort &sort, uint32_t rank, uint32_t index) const {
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
        keys.emit_key(sort, rank, index);
        keys.emit_value(sort, rank, index);
    }
}

template <class Key>
__device__ void sort_by_digits(const segment_sort &sort, const segment<Key> &keys, block_radix_rank &ranks,
                               uint32_t *slots) {
    if (threadIdx.x == 0) {
        prefetch(keys.keys + keys.begin, keys.length * sizeof(Key));
    }
    block_argsort sorted(slots, keys.length);
    sorted.sort(ranks, sort.passes, [&](uint32_t index) { return keys.code(index); });

    // Going through the slots is faster than gathering from global memory, for what fits a slot.
    constexpr bool keys_fit = sizeof(Key) <= sizeof *slots;
    const bool values_fit = !sort.argsort && sort.values.bytes == sizeof *slots;
    if (!keys_fit) {
        sorted.for_each([&](uint32_t rank, uint32_t index) { keys.emit_key(sort, rank, index); });
    }
    if (!values_fit && sort.values.bytes != 0) {
        sorted.for_each([&](uint32_t rank, uint32_t index) { keys.emit_value(sort, rank, index); });
    }
    if constexpr (keys_fit) {
        sorted.permute(keys.keys + keys.begin, static_cast<Key *>(sort.keys.out) + keys.begin);
    }
    if (values_fit) {
        sorted.permute(static_cast<const uint32_t *>(sort.values.in) + keys.begin,
                       static_cast<uint32_t *>(sort.values.out) + keys.begin);
    }
    __syncthreads(); // the next segment divides the slots differently
}

template <index_space Space, class Key>
static __global__ void PC_LAUNCH_BOUNDS(radix_threads, resident_segments(Space))
    sort_segments(segment_sort sort, key_order<Key> order) {
    __shared__ block_radix_rank ranks;
    uint32_t *const slots = Space == index_space::shared
                                ? &dynamic_shared<uint32_t>()
                                : sort.global_slots + uint64_t{blockIdx.x} * padded_length(sort.longest);

    for (uint64_t number = blockIdx.x; number < sort.segments; number += gridDim.x) {
        const uint64_t begin = sort.begins != nullptr ? sort.begins[number] : 0;
        const uint64_t end = sort.begins != nullptr ? sort.ends[number] : sort.longest;
        const segment<Key> keys = {order, static_cast<const Key *>(sort.keys.in), begin,
                                   static_cast<uint32_t>(end - begin)};
        if (keys.length <= short_segment) {
            sort_by_comparing(sort, keys);
        } else {
            sort_by_digits(sort, keys, ranks, slots);
        }
    }
}

// The subject, for either place of the indices.
template <index_space Space>
struct block_radix {
    struct workspace {
        staged keys;
        staged values;
        uint32_t *slots;
    };

    static uint64_t longest(const pc_call &call) {
        return call.op == PC_SORT ? call.n : call.longest_segment;
    }

    static uint64_t segments(const pc_call &call) {
        return call.op == PC_SORT ? 1 : call.segment_count;
    }

    static uint64_t blocks(const pc_call &call) {
        return smaller<uint64_t>(segments(call), Space == index_space::global ? global_blocks : most_blocks);
    }

    static const char *accept(const pc_call *call, pc_contract *contract) {
        contract->allows_index64 = true;
        return longest(*call) > segment_limit ? "a block sorts at most 8192 keys"
                                              : accept_all(call, contract);
    }

    static workspace plan(const pc_call &call, arena &scratch) {
        return {stage_if(call.inplace, keys_of(call), call.n, scratch),
                stage_if(call.inplace && !call.argsort, values_of(call), call.n, scratch),
                scratch.take<uint32_t>(
                    Space == index_space::global ? blocks(call) * padded_length(longest(call)) : 0)};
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
                                   space.slots};
        const size_t shared_bytes =
            Space == index_space::shared ? padded_length(sort.longest) * sizeof(uint32_t) : 0;
        return with_order(rule_of(*call), [&](auto order) {
            return launch(sort_segments<Space, decltype(order.sign)>,
                          {blocks(*call), radix_threads, shared_bytes}, stream, sort, order);
        });
    }
};

} // namespace pc::own
