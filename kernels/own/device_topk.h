// Top-k in one read of the keys. A block streams over a chunk of a segment, and keeps the best keys so far in
// shared memory. Where a segment has several chunks, their results are the input of another level.
#pragma once

#include "block_bitonic.h"
#include "portable/atomic.h"
#include "workspace.h"

namespace pc::own {

constexpr uint32_t most_k = 1024;
constexpr uint32_t topk_threads = tuned(512, 32);
constexpr uint32_t topk_items = tuned(16, 2); // a thread
constexpr uint32_t topk_tile = topk_threads * topk_items;
constexpr uint32_t topk_resident = 2;                // blocks a multiprocessor
constexpr uint32_t topk_blocks = tuned_grid(264, 6); // enough to fill a device
constexpr uint32_t topk_shrinkage = tuned(16, 2);    // a level keeps at most one key in so many
constexpr uint32_t least_candidates = tuned(512, 8);
constexpr uint64_t longest_chunk = uint64_t{1} << 31;
constexpr uint32_t most_topk_levels = 4;

// Lives in shared memory. A candidate is a key's code above its slot in the chunk, so no two are equal, and
// their rising order is that of a stable sort.
template <class Key>
struct candidate_list {
    using candidate = std::conditional_t<sizeof(Key) <= 4, uint64_t, u128>;

    candidate entries[2 * most_k];
    uint32_t count; // passes the room while additions are failing

    __device__ static candidate make(Key code, uint32_t slot) {
        return candidate{code} << 32 | slot;
    }

    __device__ bool add(candidate entry, uint32_t room) {
        const uint32_t place = atomic_add(&count, 1);
        if (place < room) {
            entries[place] = entry;
        }
        return place < room;
    }

    // The whole block calls this and the next, after a barrier.
    __device__ void sort(uint32_t length) {
        const key_order<candidate> rising = {0, 0, ~candidate{0}, 0, false};
        block_bitonic(pairs<candidate>{entries, nullptr, 0}, length, rising);
    }

    // Cuts a full list down to its k best, and returns the last of those.
    __device__ candidate cut(uint32_t k, uint32_t room) {
        if (threadIdx.x == 0) {
            count = k;
        }
        sort(room);
        return entries[k - 1];
    }
};

// Segments of keys: the call's, or those that a level has kept.
struct topk_segments {
    const void *keys;
    const uint64_t *positions; // of each key in the call's input; nullptr for that input itself
    const int64_t *begins;
    const int64_t *ends;
};

// The chunks' results follow each other, and each is in stable order. So among equal keys, the next level's
// slots rise as the positions do.
struct topk_level {
    topk_segments in;
    uint64_t chunks; // a segment
    uint64_t chunk_length;
    void *keys_out;
    uint64_t *positions_out; // these three are nullptr in the last level, which writes the values
    int64_t *begins_out;
    int64_t *ends_out;
};

struct topk_request {
    uint64_t segment_count;
    uint32_t k;
    uint32_t room; // for candidates: a power of two, and at least twice k
    mover values;
};

// Leaves the k best of the keys at the start of the list, in order, and returns how many there are.
template <class Key>
__device__ uint32_t find_best(candidate_list<Key> &list, const Key *keys, uint32_t length,
                              const key_order<Key> &order, const topk_request &request) {
    using candidate = typename candidate_list<Key>::candidate;
    if (threadIdx.x == 0) {
        list.count = 0;
    }
    __syncthreads(); // the list is empty

    candidate to_beat = ~candidate{0};
    for (uint32_t first = threadIdx.x; first - threadIdx.x < length; first += topk_tile) {
        Key codes[topk_items];
        PC_UNROLL
        for (uint32_t item = 0; item < topk_items; item++) {
            const uint32_t slot = first + item * topk_threads;
            codes[item] = slot < length ? keys[slot] : 0;
        }
        uint32_t waiting = 0; // a bit for each item that has yet to be added
        PC_UNROLL
        for (uint32_t item = 0; item < topk_items; item++) {
            const uint32_t slot = first + item * topk_threads;
            codes[item] = order.code(codes[item]);
            waiting |= uint32_t{slot < length && list.make(codes[item], slot) < to_beat} << item;
        }
        for (;;) {
            PC_UNROLL
            for (uint32_t item = 0; item < topk_items; item++) {
                if ((waiting >> item & 1) != 0) {
                    const candidate entry = list.make(codes[item], first + item * topk_threads);
                    waiting ^= uint32_t{entry > to_beat || list.add(entry, request.room)} << item;
                }
            }
            if (__syncthreads_or(waiting != 0) == 0) {
                break;
            }
            to_beat = list.cut(request.k, request.room);
        }
    }
    const uint32_t count = list.count;
    list.sort(count);
    return smaller(count, request.k);
}

template <class Key>
static __global__ void PC_LAUNCH_BOUNDS(topk_threads, topk_resident)
    keep_best(topk_level level, topk_request request, key_order<Key> order) {
    __shared__ candidate_list<Key> list;
    const Key *const keys = static_cast<const Key *>(level.in.keys);
    for (uint64_t chunk = blockIdx.x; chunk < request.segment_count * level.chunks; chunk += gridDim.x) {
        const uint64_t segment = chunk / level.chunks;
        const uint64_t segment_length = level.in.ends[segment] - level.in.begins[segment];
        const uint64_t before = smaller(chunk % level.chunks * level.chunk_length, segment_length);
        const uint64_t begin = level.in.begins[segment] + before;
        const uint32_t length = static_cast<uint32_t>(smaller(level.chunk_length, segment_length - before));
        const uint32_t kept = find_best(list, keys + begin, length, order, request);

        const uint64_t first_place = chunk * request.k;
        for (uint32_t rank = threadIdx.x; rank < kept; rank += topk_threads) {
            const uint64_t index = begin + static_cast<uint32_t>(list.entries[rank]);
            const uint64_t position = level.in.positions != nullptr ? level.in.positions[index] : index;
            static_cast<Key *>(level.keys_out)[first_place + rank] = keys[index];
            if (level.positions_out != nullptr) {
                level.positions_out[first_place + rank] = position;
            } else {
                request.values.move(first_place + rank, position);
            }
        }
        if (level.positions_out != nullptr && chunk % level.chunks == 0 && threadIdx.x == 0) {
            const uint64_t in_last = smaller<uint64_t>(request.k, segment_length % level.chunk_length);
            level.begins_out[segment] = first_place;
            level.ends_out[segment] = first_place + segment_length / level.chunk_length * request.k + in_last;
        }
        __syncthreads(); // the list has been read
    }
}

struct topk_workspace {
    topk_level levels[most_topk_levels];
    uint32_t level_count;
};

// As many as fill the device, if each is long enough to be worth a level.
inline uint64_t chunks_for(uint64_t longest, const pc_call &call) {
    const uint64_t shortest_chunk = larger<uint64_t>(topk_shrinkage * call.k, topk_tile);
    const uint64_t wanted = smaller(longest / shortest_chunk, topk_blocks / call.segment_count);
    return larger(wanted, longest / longest_chunk + 1);
}

inline topk_workspace take_topk_workspace(const pc_call &call, arena &scratch) {
    topk_workspace space = {};
    topk_segments in = {call.keys_in, nullptr, call.begins_in, call.ends_in};
    for (uint64_t longest = call.longest_segment; longest != 0 && call.k != 0;) {
        topk_level &level = space.levels[space.level_count++];
        const uint64_t chunks = chunks_for(longest, call);
        const uint64_t length = divide_up(longest, chunks * topk_threads) * topk_threads;
        level = {in, chunks, length, call.keys_out, nullptr, nullptr, nullptr};
        longest = chunks > 1 ? chunks * call.k : 0;
        if (longest != 0) {
            level.keys_out = scratch.take<uint8_t>(call.segment_count * longest * pc_type_bytes(call.key));
            level.positions_out = scratch.take<uint64_t>(call.segment_count * longest);
            level.begins_out = scratch.take<int64_t>(call.segment_count);
            level.ends_out = scratch.take<int64_t>(call.segment_count);
            in = {level.keys_out, level.positions_out, level.begins_out, level.ends_out};
        }
    }
    return space;
}

template <class Key>
const char *topk(const pc_call &call, const key_order<Key> &order, const topk_workspace &space) {
    topk_request request = {call.segment_count, static_cast<uint32_t>(call.k), least_candidates,
                            values_of(call)};
    while (request.room < 2 * request.k) {
        request.room *= 2;
    }
    for (const topk_level *level = space.levels; level < space.levels + space.level_count; level++) {
        PC_TRY(launch(keep_best<Key>, over_tiles(call.segment_count * level->chunks, topk_threads),
                      stream_of(call), *level, request, order));
    }
    return nullptr;
}

} // namespace pc::own
