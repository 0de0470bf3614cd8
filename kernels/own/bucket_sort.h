// A sort across ranks. Each rank owns an equal part of the keys' range, fetches the keys that lie in it from
// all the others, and ranks them by counting.
#pragma once

#include "bucket_exchange.h"
#include "device_level_scan.h"
#include "portable/atomic.h"

namespace pc::own {

constexpr uint64_t widest_bucket = tuned(1 << 28, 1 << 16); // one counter a key value

struct bucket_workspace {
    uint64_t *counts; // one a rank, then one a key value of this rank's
    uint64_t *ends;
    uint64_t *totals;
    notice *notices;
};

inline uint64_t bucket_width(const pc_call &call) {
    return divide_up(uint64_t{1} << call.key_bits, call.ranks->count);
}

inline bucket_workspace plan_buckets(const pc_call &call, arena &scratch) {
    const uint64_t counters = bucket_width(call) + call.ranks->count;
    return {scratch.take<uint64_t>(counters), scratch.take<uint64_t>(counters),
            take_level_totals(counters, scratch), scratch.take<notice>(call.ranks->count)};
}

// Both the ranks and the key values within a rank are bins of `width` values, from `lowest` on.
struct bins {
    uint64_t lowest;
    uint64_t width;
    uint64_t count;

    __device__ uint64_t of(uint64_t key) const {
        return (key - lowest) / width;
    }
};

template <class Key>
static __global__ void count_keys(const Key *keys, uint64_t n, bins by, uint64_t *counts) {
    for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
        atomic_add(&counts[by.of(keys[index])], 1);
    }
}

// Each key takes the last free place of its bin, so `ends` become the bins' starts.
template <class Key>
static __global__ void place_keys(const Key *keys, uint64_t n, bins by, uint64_t *ends, Key *placed) {
    for (uint64_t index = grid_thread(); index < n; index += grid_threads()) {
        const Key key = keys[index];
        placed[atomic_add(&ends[by.of(key)], ~uint64_t{0}) - 1] = key;
    }
}

static __global__ void write_notices(const uint64_t *counts, const uint64_t *starts, uint32_t ranks,
                                     notice *notices) {
    for (uint64_t rank = grid_thread(); rank < ranks; rank += grid_threads()) {
        notices[rank] = {counts[rank], starts[rank]};
    }
}

static __global__ void read_notices(const notice *inbox, uint32_t ranks, uint64_t *counts) {
    for (uint64_t rank = grid_thread(); rank < ranks; rank += grid_threads()) {
        counts[rank] = inbox[rank].count;
    }
}

template <class Key>
const char *count_by_bin(const Key *keys, uint64_t n, bins by, const bucket_workspace &space,
                         stream_t stream) {
    PC_TRY(fill(space.counts, 0, by.count * sizeof(uint64_t), stream));
    PC_TRY(launch(count_keys<Key>, over_items(n), stream, keys, n, by, space.counts));
    return sum_by_levels(space.counts, PC_U64, space.ends, by.count, space.totals, stream);
}

template <class Key, class Transport>
const char *offer_keys(const pc_call &call, const bucket_workspace &space, Transport &transport) {
    const pc_ranks &ranks = *call.ranks;
    const stream_t stream = stream_of(call);
    const auto *const keys = static_cast<const Key *>(call.keys_in);
    const bins by_rank = {0, bucket_width(call), ranks.count};
    PC_TRY(count_by_bin(keys, call.n, by_rank, space, stream));
    ranks.end_phase(&ranks, "count");

    Key *const outbox = reinterpret_cast<Key *>(transport.window + inbox_bytes(ranks.count));
    PC_TRY(launch(place_keys<Key>, over_items(call.n), stream, keys, call.n, by_rank, space.ends, outbox));
    ranks.end_phase(&ranks, "scatter");

    PC_TRY(launch(write_notices, over_items(ranks.count), stream, space.counts, space.ends, ranks.count,
                  space.notices));
    PC_TRY(transport.put(space.notices));
    PC_TRY(transport.barrier());
    ranks.end_phase(&ranks, "exchange");
    return nullptr;
}

// Only now is it known how many keys come, and skew can send them all here.
template <class Key, class Transport>
const char *fetch_keys(const pc_call &call, const bucket_workspace &space, Transport &transport,
                       Key *&received, uint64_t &total) {
    const pc_ranks &ranks = *call.ranks;
    const stream_t stream = stream_of(call);
    PC_TRY(launch(read_notices, over_items(ranks.count), stream,
                  reinterpret_cast<const notice *>(transport.window), ranks.count, space.counts));
    PC_TRY(sum_by_levels(space.counts, PC_U64, space.ends, ranks.count, space.totals, stream));
    PC_TRY(read_back(&total, &space.ends[ranks.count - 1], sizeof total, stream));
    received = static_cast<Key *>(call.allocate(&call, total * sizeof(Key)));
    if (received == nullptr) {
        return "no memory for the keys that come";
    }
    PC_TRY(transport.get(space.ends, total, received));
    ranks.end_phase(&ranks, "fetch");
    return nullptr;
}

template <class Key, class Transport>
const char *bucket_sort(const pc_call &call) {
    const pc_ranks &ranks = *call.ranks;
    const stream_t stream = stream_of(call);
    const bucket_workspace space = place(plan_buckets, call);
    Transport transport = {};
    PC_TRY(
        transport.open(call, inbox_bytes(ranks.count) + divide_up(call.total_n, ranks.count) * sizeof(Key)));
    ranks.end_phase(&ranks, "open");

    Key *received = nullptr;
    uint64_t total = 0;
    PC_TRY(offer_keys<Key>(call, space, transport));
    PC_TRY(fetch_keys(call, space, transport, received, total));

    const bins by_value = {ranks.rank * bucket_width(call), 1, bucket_width(call)};
    PC_TRY(count_by_bin(received, total, by_value, space, stream));
    PC_TRY(copy(call.count_out, &space.ends[by_value.count - 1], sizeof(int64_t), stream));
    PC_TRY(launch(place_keys<Key>, over_items(total), stream, received, total, by_value, space.ends,
                  static_cast<Key *>(call.keys_out)));
    ranks.end_phase(&ranks, "rank");

    // Others may still be reading this rank's window.
    PC_TRY(ranks.barrier(&ranks));
    return transport.close();
}

template <class Transport>
struct bucket_subject {
    static const char *accept(const pc_call *call, pc_contract *contract) {
        contract->synchronous = true;
        PC_TRY(Transport::accept(*call->ranks));
        if (pc_type_bytes(call->key) < sizeof(uint32_t)) {
            return "only keys of 32 and 64 bits";
        }
        return bucket_width(*call) <= widest_bucket ? nullptr : "too many key values to count each";
    }

    static const char *run(const pc_call *call) {
        return pc_type_bytes(call->key) == sizeof(uint32_t) ? bucket_sort<uint32_t, Transport>(*call)
                                                            : bucket_sort<uint64_t, Transport>(*call);
    }
};

} // namespace pc::own
