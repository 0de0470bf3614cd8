// Waves split a range around a pivot, from one buffer into the other. The last block to finish records both
// halves in a ring buffer and launches them. The host drains the records that the device did not launch, in
// rounds.
#include "block_bitonic.h"
#include "portable/atomic.h"
#include "portable/device_launch.h"
#include "portable/wave.h"
#include "workspace.h"

namespace pc::own {
namespace {

constexpr uint32_t split_threads = tuned(256, 64);
constexpr uint32_t split_tile = tuned(2048, 256); // a block for each, up to split_blocks
constexpr uint32_t split_blocks = tuned(2048, 3);
constexpr uint32_t round_blocks = tuned(1 << 18, 8); // what a round's ranges share
constexpr uint32_t depth_limit = tuned(16, 6);
constexpr uint32_t ring_limit = tuned(1 << 15, 20);

// In each round. CUDA lets 2,048 launches be pending, and 16 streams may be sorting at once.
constexpr uint32_t device_launches = tuned(120, 6);

struct range {
    uint64_t begin;
    uint64_t length;
    uint64_t depth; // its keys are in the output at even depths, and in the spare at odd ones
};

struct split_record {
    range keys;
    uint64_t left; // how many keys have gone to each side
    uint64_t right;
    uint32_t finished_blocks;
    uint32_t mixed;   // not 0 once a key differs from the pivot
    uint64_t waiting; // not 0 if the host must launch it
};

// Zero at the start of each round.
struct round_report {
    uint64_t tickets;
    uint64_t longest_waiting;
};

struct ring_buffer {
    split_record *records;
    round_report *report;
    uint32_t capacity;
    uint32_t tail; // where this round's new records start
    uint32_t room; // how many of them fit before the records that it is draining
};

template <class Key>
struct quicksort {
    pairs<Key> output;
    pairs<Key> spare;
    key_order<Key> order;
    ring_buffer ring;

    __device__ pairs<Key> buffer(uint64_t depth, uint64_t begin) const {
        return (depth % 2 == 0 ? output : spare).from(begin);
    }
};

__host__ __device__ uint32_t blocks_for(uint64_t length, uint32_t most) {
    return static_cast<uint32_t>(smaller<uint64_t>(divide_up(length, split_tile), most));
}

template <class Key>
__global__ void __launch_bounds__(split_threads)
    split_ranges(quicksort<Key> sort, uint32_t first_slot, uint32_t blocks_each, bool draining);

// Returns false if the ring is full.
template <class Key>
__device__ bool enqueue(const quicksort<Key> &sort, const range &keys) {
    const ring_buffer &ring = sort.ring;
    const uint64_t ticket = atomic_add(&ring.report->tickets, 1);
    if (ticket >= ring.room) {
        return false;
    }
    const uint32_t slot = static_cast<uint32_t>((ring.tail + ticket) % ring.capacity);
    ring.records[slot] = {keys, 0, 0, 0, 0, 0};
    const uint32_t blocks = blocks_for(keys.length, split_blocks);
    const bool launched =
        ticket < device_launches &&
        PC_LAUNCH_FROM_DEVICE(split_ranges<Key>, blocks, split_threads, sort, slot, blocks, false);
    if (!launched) {
        ring.records[slot].waiting = 1;
        atomic_max(&ring.report->longest_waiting, keys.length);
    }
    return true;
}

// The whole block calls this. It sorts the range itself if that is short, too deep, or finds no record.
template <class Key>
__device__ void dispatch(const quicksort<Key> &sort, const range &keys, tile_sorter<Key> &sorter) {
    const pairs<Key> source = sort.buffer(keys.depth, keys.begin);
    const pairs<Key> output = sort.output.from(keys.begin);
    if (keys.length <= bitonic_tile) {
        sorter.sort(output, source, keys.length, sort.order);
    } else if (!__syncthreads_or(threadIdx.x == 0 && keys.depth < depth_limit && enqueue(sort, keys))) {
        block_copy(output, source, keys.length);
        block_bitonic(output, keys.length, sort.order);
    }
}

// The median of three keys, from places that no regular pattern favours.
template <class Key>
__device__ Key choose_pivot(const Key *source, const range &keys, const key_order<Key> &order) {
    constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    const auto sample = [&](uint64_t number) {
        return order.code(
            source[((3 * (keys.begin + keys.depth) + number) * golden_ratio >> 16) % keys.length]);
    };
    const Key a = sample(1);
    const Key b = sample(2);
    const Key c = sample(3);
    const Key low = smaller(a, b);
    return c < low ? low : smaller(c, a < b ? b : a);
}

// The whole wave calls this. Each lane that votes gets a number from the counter.
__device__ uint64_t claim(uint64_t *counter, bool vote) {
    const lane_mask voters = wave_ballot(vote);
    const uint64_t first = lane_index() == 0 ? atomic_add(counter, count_lanes(voters)) : 0;
    return wave_shuffle(first, 0) + rank_among(voters);
}

// Moves this block's share of the keys. Returns whether the caller met one that differs from the pivot.
template <class Key>
__device__ bool split(const quicksort<Key> &sort, split_record &record, const range &keys, uint32_t block,
                      uint32_t blocks) {
    const pairs<Key> source = sort.buffer(keys.depth, keys.begin);
    const pairs<Key> target = sort.buffer(keys.depth + 1, keys.begin);
    const Key pivot = choose_pivot(source.keys, keys, sort.order);
    const uint64_t stride = uint64_t{blocks} * split_threads;
    bool mixed = false;
    for (uint64_t row = block * split_threads + wave_index() * wave_size; row < keys.length; row += stride) {
        const uint64_t index = row + lane_index();
        const bool present = index < keys.length;
        const Key code = present ? sort.order.code(source.keys[index]) : pivot;
        mixed = mixed || code != pivot;
        // Keys equal to the pivot go to each side by turns, so that many of them still halve the range.
        const bool goes_left = code < pivot || (code == pivot && index % 2 == 0);
        const uint64_t from_left = claim(&record.left, present && goes_left);
        const uint64_t from_right = claim(&record.right, present && !goes_left);
        if (present) {
            target.put(goes_left ? from_left : keys.length - 1 - from_right, source, index);
        }
    }
    return mixed;
}

// The whole block calls this. The block that gets true sees all that the others stored.
__device__ bool finishes_last(split_record &record, bool mixed, uint32_t blocks) {
    const bool block_mixed = __syncthreads_or(mixed);
    bool last = false;
    if (threadIdx.x == 0) {
        atomic_max(&record.mixed, block_mixed);
        __threadfence(); // releases this block's stores
        last = atomic_add(&record.finished_blocks, 1) == blocks - 1;
        __threadfence(); // acquires the others'
    }
    return __syncthreads_or(last);
}

template <class Key>
__global__ void __launch_bounds__(split_threads)
    split_ranges(quicksort<Key> sort, uint32_t first_slot, uint32_t blocks_each, bool draining) {
    __shared__ tile_sorter<Key> sorter;
    split_record &record = sort.ring.records[(first_slot + blockIdx.x / blocks_each) % sort.ring.capacity];
    const range keys = record.keys;
    const uint32_t block = blockIdx.x % blocks_each;
    const uint32_t blocks = blocks_for(keys.length, blocks_each);
    if (block >= blocks || (draining && record.waiting == 0)) {
        return;
    }
    const bool mixed = split(sort, record, keys, block, blocks);

    // If all keys are equal, both buffers now hold them in order.
    if (finishes_last(record, mixed, blocks) && load_relaxed(&record.mixed) != 0) {
        const uint64_t left = load_relaxed(&record.left);
        dispatch(sort, {keys.begin, left, keys.depth + 1}, sorter);
        dispatch(sort, {keys.begin + left, keys.length - left, keys.depth + 1}, sorter);
    }
}

template <class Key>
__global__ void __launch_bounds__(split_threads) start(quicksort<Key> sort, uint64_t n) {
    __shared__ tile_sorter<Key> sorter;
    dispatch(sort, {0, n, 0}, sorter);
}

struct workspace {
    void *spare_keys;
    void *spare_values;
    ring_buffer ring;
};

workspace plan(const pc_call &call, arena &scratch) {
    const uint32_t capacity =
        static_cast<uint32_t>(smaller<uint64_t>(2 * call.n / bitonic_tile + 1, ring_limit));
    return {scratch.take<uint8_t>(call.n * pc_type_bytes(call.key)),
            scratch.take<uint8_t>(call.n * pc_type_bytes(call.value)),
            {scratch.take<split_record>(capacity), scratch.take<round_report>(1), capacity, 0, capacity}};
}

// Each round goes at least one level deeper, so there are at most depth_limit of them.
template <class Key>
const char *sort_in_rounds(const pc_call &call, const key_order<Key> &order) {
    const stream_t stream = stream_of(call);
    const workspace space = place(plan, call);
    const pairs<Key> spare = {static_cast<Key *>(space.spare_keys), space.spare_values,
                              pc_type_bytes(call.value)};
    quicksort<Key> sort = {output_of<Key>(call), spare, order, space.ring};
    ring_buffer &ring = sort.ring;
    PC_TRY(fill(ring.report, 0, sizeof(round_report), stream));
    PC_TRY(launch(start<Key>, {1, split_threads}, stream, sort, call.n));
    for (;;) {
        round_report report = {};
        PC_TRY(read_back(&report, ring.report, sizeof report, stream));
        if (report.longest_waiting == 0) {
            return nullptr;
        }
        const uint32_t head = ring.tail;
        const uint32_t count = static_cast<uint32_t>(smaller<uint64_t>(report.tickets, ring.room));
        ring.tail = (head + count) % ring.capacity;
        ring.room = ring.capacity - count;
        const uint32_t share = static_cast<uint32_t>(divide_up(round_blocks, count));
        const uint32_t blocks_each = blocks_for(report.longest_waiting, smaller(share, split_blocks));
        PC_TRY(fill(ring.report, 0, sizeof report, stream));
        PC_TRY(launch(split_ranges<Key>, {count * blocks_each, split_threads}, stream, sort, head,
                      blocks_each, true));
    }
}

// The host reads each round's report, which a graph cannot hold.
const char *accept(const pc_call *, pc_contract *contract) {
    contract->unstable = true;
    contract->allows_inplace = true;
    return device_launch_obstacle();
}

const char *run(const pc_call *call) {
    PC_TRY(copy_to_output(*call));
    return with_order(rule_of(*call), [&](const auto &order) { return sort_in_rounds(*call, order); });
}

PC_SUBJECT("own/quicksort", PC_SORT, nullptr, nullptr, accept, size_scratch<plan>, run);

} // namespace
} // namespace pc::own
