// A stable LSD radix argsort by one block. It sorts 32-bit entries, each a 16-bit index below two digits of
// its key, so keys of any width take the same room. Entries stay in registers, and change threads through an
// array of slots in shared or global memory.
#pragma once

#include "block_radix_rank.h"
#include "portable/memory.h"

namespace pc::own {

constexpr uint32_t segment_limit = 8192;
constexpr uint32_t row_group = tuned(4, 2); // rows that go with no branch between them

// The slots that a segment takes. The padding has the highest digits, and so stays at the end.
__host__ __device__ constexpr uint32_t padded_length(uint64_t length) {
    return static_cast<uint32_t>(divide_up(length, radix_threads * row_group)) * radix_threads * row_group;
}

// Each thread has one. A wave owns a stretch of the slots, in rows of one slot a lane.
class block_argsort {
  public:
    __device__ block_argsort(uint32_t *all_slots, uint32_t keys)
        : slots(all_slots), length(keys), rows(padded_length(keys) / radix_threads),
          first(wave_index() * wave_size * rows + lane_index()) {
    }

    // code_at(index) gives a key's code.
    template <class Code>
    __device__ void sort(block_radix_rank &ranks, uint32_t passes, const Code &code_at) {
        PC_UNROLL
        for (uint32_t row = 0; row < most_rows; row++) {
            entries[row] = slot_of(row);
        }
        // With no digit to sort by, a pass over zeros still fills the slots.
        for (uint32_t pass = 0; pass == 0 || pass < passes; pass++) {
            if (pass % 2 == 0) {
                // Each key's next two digits go to the slot of its index, and from there to its entry.
                fill_slots([&](uint32_t slot) {
                    const auto code = code_at(smaller(slot, length - 1));
                    const uint32_t digits = static_cast<uint32_t>(code >> (pass * digit_bits));
                    return (slot < length ? digits : UINT32_MAX) << index_bits | slot;
                });
                for_rows([&](uint32_t row) { entries[row] = slots[index_in(entries[row])]; });
            }
            sort_by_digit(ranks, index_bits + pass % 2 * digit_bits);
        }
    }

    // Calls visit(rank, index) for each key. It must come before any `permute`.
    template <class Visit>
    __device__ void for_each(const Visit &visit) const {
        const uint32_t end = smaller(slot_of(rows), length);
        for (uint32_t rank = first; rank < end; rank += wave_size) {
            visit(rank, index_in(slots[rank]));
        }
    }

    // Copies an array into the sorted order.
    template <class T>
    __device__ void permute(const T *in, T *out) {
        __syncthreads(); // the slots are free
        fill_slots([&](uint32_t slot) { return in[smaller(slot, length - 1)]; });
        for_rows([&](uint32_t row) {
            const T item = static_cast<T>(slots[index_in(entries[row])]);
            if (slot_of(row) < length) {
                out[slot_of(row)] = item;
            }
        });
    }

  private:
    static constexpr uint32_t most_rows = segment_limit / radix_threads;
    static constexpr uint32_t index_bits = 16;
    static constexpr uint32_t index_mask = (1 << index_bits) - 1;
    static_assert(index_bits + 2 * digit_bits <= 32);

    __device__ static uint32_t index_in(uint32_t entry) {
        return entry & index_mask;
    }

    __device__ uint32_t slot_of(uint32_t row) const {
        return first + row * wave_size;
    }

    // Calls body(row) with constant rows, so that the entries can stay in registers.
    template <class Body>
    __device__ void for_rows(const Body &body) const {
        PC_UNROLL
        for (uint32_t group = 0; group < most_rows; group += row_group) {
            if (group < rows) {
                PC_UNROLL
                for (uint32_t row = 0; row < row_group; row++) {
                    body(group + row);
                }
            }
        }
    }

    template <class Load>
    __device__ void fill_slots(const Load &load) {
        for (uint32_t group = 0; group < rows; group += row_group) {
            uint32_t loaded[row_group];
            PC_UNROLL
            for (uint32_t row = 0; row < row_group; row++) {
                loaded[row] = load(slot_of(group + row));
            }
            PC_UNROLL
            for (uint32_t row = 0; row < row_group; row++) {
                slots[slot_of(group + row)] = loaded[row];
            }
        }
        __syncthreads(); // the slots are full
    }

    __device__ void sort_by_digit(block_radix_rank &ranks, uint32_t shift) {
        ranks.clear();
        for_rows([&](uint32_t row) { ranks.count((entries[row] >> shift) % digit_count); });
        __syncthreads(); // the counts are complete

        ranks.counts_to_starts(ranks.total());
        __syncthreads(); // the starts are complete

        for_rows([&](uint32_t row) {
            slots[ranks.take_rank((entries[row] >> shift) % digit_count)] = entries[row];
        });
        __syncthreads(); // the slots are in order

        for_rows([&](uint32_t row) { entries[row] = slots[slot_of(row)]; });
    }

    uint32_t *slots;
    uint32_t length;
    uint32_t rows;
    uint32_t first;
    uint32_t entries[most_rows];
};

} // namespace pc::own
