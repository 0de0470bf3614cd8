// Cooperative groups, on sim: grids, blocks, tiles within a wave, and coalesced lanes.
#pragma once

#include "sim/lane_group.h"
#include "sim/synchronise.h"

namespace cooperative_groups {

class thread_block {
  public:
    static PC_SIM_INLINE void sync() {
        __syncthreads();
    }
    static PC_SIM_INLINE unsigned thread_rank() {
        return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    }
    static PC_SIM_INLINE unsigned size() {
        return blockDim.x * blockDim.y * blockDim.z;
    }
    static PC_SIM_INLINE unsigned num_threads() {
        return size();
    }
    static PC_SIM_INLINE dim3 group_index() {
        return blockIdx;
    }
    static PC_SIM_INLINE dim3 thread_index() {
        return threadIdx;
    }
    static PC_SIM_INLINE dim3 group_dim() {
        return blockDim;
    }
    static PC_SIM_INLINE dim3 dim_threads() {
        return blockDim;
    }
};

class grid_group {
  public:
    static PC_SIM_INLINE void sync() {
        pc_sim_grid_barrier();
    }
    static PC_SIM_INLINE unsigned long long block_rank() {
        return (uint64_t{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static PC_SIM_INLINE unsigned long long num_blocks() {
        return uint64_t{gridDim.x} * gridDim.y * gridDim.z;
    }
    static PC_SIM_INLINE unsigned long long thread_rank() {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
    static PC_SIM_INLINE unsigned long long size() {
        return num_blocks() * thread_block::size();
    }
    static PC_SIM_INLINE unsigned long long num_threads() {
        return size();
    }
};

// Lanes that were cut from a larger group, or that came to one place together.
class coalesced_group : public pc_sim::lane_group {
  public:
    PC_SIM_INLINE explicit coalesced_group(uint64_t lane_bits, unsigned rank = 0, unsigned count = 1)
        : lane_group(lane_bits), rank_in_parent(rank), groups_in_parent(count) {
    }
    PC_SIM_INLINE unsigned meta_group_rank() const {
        return rank_in_parent;
    }
    PC_SIM_INLINE unsigned meta_group_size() const {
        return groups_in_parent;
    }

  private:
    unsigned rank_in_parent;
    unsigned groups_in_parent;
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public coalesced_group {
    static_assert(Size > 0 && Size <= PC_SIM_WAVE_SIZE && (Size & (Size - 1)) == 0,
                  "sim has tiles of a power of two up to one wave: for others, leave sim out of BACKENDS");

  public:
    PC_SIM_INLINE explicit thread_block_tile(const coalesced_group &tile) : coalesced_group(tile) {
    }
    template <class OtherParent>
    PC_SIM_INLINE thread_block_tile(const thread_block_tile<Size, OtherParent> &tile)
        : coalesced_group(tile) {
    }
    static constexpr unsigned size() {
        return Size;
    }
    static constexpr unsigned num_threads() {
        return Size;
    }
};

// Any of the groups within a block.
class thread_group {
  public:
    PC_SIM_INLINE thread_group(const thread_block &) : lanes(0) {
    }
    PC_SIM_INLINE thread_group(const pc_sim::lane_group &group) : lanes(group) {
    }
    PC_SIM_INLINE void sync() const {
        lanes.members == 0 ? thread_block::sync() : lanes.sync();
    }
    PC_SIM_INLINE unsigned thread_rank() const {
        return lanes.members == 0 ? thread_block::thread_rank() : lanes.thread_rank();
    }
    PC_SIM_INLINE unsigned size() const {
        return lanes.members == 0 ? thread_block::size() : lanes.size();
    }
    PC_SIM_INLINE unsigned num_threads() const {
        return size();
    }

    pc_sim::lane_group lanes; // none, for a block
};

PC_SIM_INLINE thread_block this_thread_block() {
    return {};
}

PC_SIM_INLINE grid_group this_grid() {
    return {};
}

PC_SIM_INLINE coalesced_group coalesced_threads() {
    return coalesced_group(__activemask());
}

PC_SIM_INLINE coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
    if (size == 0 || size > warpSize || (size & (size - 1)) != 0) {
        __trap();
    }
    uint64_t rest = parent.lanes.members != 0 ? parent.lanes.members : UINT64_MAX;
    const unsigned first = pc_sim::lane_group(rest).thread_rank() / size * size;
    uint64_t tile = 0;
    for (unsigned rank = 0; rank < first + size; rank++, rest &= rest - 1) {
        tile |= rank >= first ? rest & -rest : 0;
    }
    return coalesced_group(tile, parent.thread_rank() / size, (parent.size() + size - 1) / size);
}

template <unsigned Size, class Parent>
PC_SIM_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return thread_block_tile<Size, Parent>(tiled_partition(parent, Size));
}

PC_SIM_INLINE thread_block_tile<1> this_thread() {
    return tiled_partition<1>(this_thread_block());
}

template <class Label>
PC_SIM_INLINE coalesced_group labeled_partition(const pc_sim::lane_group &parent, Label label) {
    return coalesced_group(__match_any_sync(parent.members, label));
}

PC_SIM_INLINE coalesced_group binary_partition(const pc_sim::lane_group &parent, bool side) {
    return coalesced_group(__match_any_sync(parent.members, side), side, 2);
}

template <class Group>
PC_SIM_INLINE void sync(const Group &group) {
    group.sync();
}

template <class Group>
PC_SIM_INLINE auto thread_rank(const Group &group) {
    return group.thread_rank();
}

template <class Group>
PC_SIM_INLINE auto group_size(const Group &group) {
    return group.size();
}

} // namespace cooperative_groups
