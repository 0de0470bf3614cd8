# Source lines on which a check of sim stays silent. docs/sim.md has the format.
# A number beside a text is that of Debian's rocPRIM 5.3.3, for a machine that has the modules but not the headers.
version: 1
suppressions:
  # CUB and Thrust. These name no versions, since they also hold for any subject that calls the libraries.
  # In place, a tile overwrites earlier ones once their counts, which are relaxed, have reached it. That is safe only
  # for these loads. A direct load is not among them, and needs a release and an acquire.
  - check: race
    in-place: true
    file: cub/block/block_load.cuh
    function: LoadDirectWarpStriped
    reason: The items pass through shared memory and a barrier before their tile gives its count.
  - &key-before-tile
    check: race
    in-place: true
    file: cub/agent/agent_select_if.cuh
    text: tile_predecessor = d_in[tile_offset + streaming_context.input_offset() - 1];
    reason: A tile's count depends on the key before it, and the tile before can only store the same key there again.
  - {<<: *key-before-tile, file: cub/agent/agent_unique_by_key.cuh, text: "KeyT tile_predecessor = d_keys_in[tile_offset - 1];"}
  - {<<: *key-before-tile, file: cuda/detail/unique.h, text: "item_type tile_predecessor = items_in[tile_base - 1];"}
  - {<<: *key-before-tile, file: cuda/detail/unique_by_key.h, text: "key_type tile_predecessor = keys_in[tile_base - 1];"}
  - &compacting-store
    check: race
    in-place: true
    file: cub/agent/agent_select_if.cuh
    function: AgentSelectIf::ScatterSelectedDirect
    reason: Its place depends on the counts of all the tiles before it.
  - {<<: *compacting-store, function: AgentSelectIf::ScatterSelectedTwoPhase}
  - {<<: *compacting-store, function: AgentSelectIf::ScatterDirect}
  - {<<: *compacting-store, function: AgentSelectIf::ScatterTwoPhase}
  - {<<: *compacting-store, file: cub/agent/agent_unique_by_key.cuh, function: AgentUniqueByKey::Scatter}
  - {<<: *compacting-store, file: cuda/detail/unique.h, function: UniqueAgent::impl::scatter}
  - {<<: *compacting-store, file: cuda/detail/unique_by_key.h, function: UniqueByKeyAgent::impl::scatter}
  - {<<: *compacting-store, file: cuda/detail/copy_if.h, function: CopyIfAgent::impl::scatter}
  - check: uninit
    file: cub/agent/agent_topk.cuh
    text: process_range(in_buf, current_len, f);
    reason: With one key and a k of 0, the last filter reads a buffer that no pass has filled, and keeps nothing whatever it finds.
  # rocPRIM and hipCUB
  - &block-total
    check: race
    file: rocprim/block/detail/block_scan_warp_scan.hpp
    text: storage_.warp_prefixes[warps_no_ - 1], // block reduction
    line: 258
    reason: Every thread loads the block's total while thread 0 replaces it, but only thread 0's wave uses it.
  - {<<: *block-total, line: 475}
  - check: race
    file: rocprim/device/detail/device_radix_sort.hpp
    text: storage.digit_counts[warp_id][digit] += same_digit_count;
    line: 177
    reason: Lanes past the end of the input each add 0 to the count of a digit that no other lane has.
  - &next-key
    check: race
    file: rocprim/detail/merge_path.hpp
    text: KeyType c = keys_shared[++x];
    reason: A merge loads the key after each one that it takes. Past the end of a run that is the next wave's, and is never used.
  - {<<: *next-key, text: "KeyType b = keys_shared[range.begin2];"}
  - &key-past-tile
    <<: *next-key
    check: bounds
    reason: A merge loads the key after each one that it takes. Past the end of the tile that is never used.
  - {<<: *key-past-tile, text: "KeyType b = keys_shared[range.begin2];"}
  - check: bounds
    file: rocprim/block/detail/block_scan_warp_scan.hpp
    text: warp_prefix = scan_op(init, storage_.warp_prefixes[warp_id-1]);
    line: 579
    reason: In the segmented sort, a whole block runs a scan sized for one thread a digit, and drops the other results.
  - check: bounds
    file: rocprim/device/detail/device_radix_sort.hpp
    text: += exclusive_digit_prefix[flat_id] + digit_counts[flat_id];
    reason: Each thread means the only item of its own two arrays, and that is the one that clang reads, whatever the index.
  - check: race
    file: rocprim/device/detail/device_run_length_encode.hpp
    text: storage.buffer.emplace(ranks[i], input[i]);
    lockstep: true
    reason: A wave exchanges its lengths in the memory from which it has just loaded its offsets.
  - check: race
    file: rocprim/block/detail/block_scan_reduce_then_scan.hpp
    text: storage_.threads[0] = block_prefix;
    lockstep: true
    reason: Thread 0 puts the prefix where only threads 0 and 1 have loaded their results.
  - &select-in-place
    check: race
    file: rocprim/device/detail/device_partition.hpp
    text: = scatter_storage[i];
    reason: In place, a tile overwrites earlier ones with no fence. Their loads have ended before they set their flags.
  - {<<: *select-in-place, text: "get<0>(output)[prev_selected_count_values[0] + output_indices[i]] = values[i];"}
  - check: barrier
    file: rocprim/device/detail/device_merge_sort.hpp
    text: sort_type().sort(keys, storage.sort, valid_in_last_block, compare_function);
    reason: With one key a thread, the threads past a partial tile's end skip the merge's barriers. They touch only their own slots.
  - &five-byte-pairs
    check: uninit
    file: hipcub/backend/rocprim/device/device_segmented_reduce.hpp
    text: output[segment_id].key -= begin_offset;
    reason: A pair of an int and a byte was written by a store of 5 bytes, which sim does not see in clang's code.
  - {<<: *five-byte-pairs, file: kernels/vendor/index_pairs.h, text: "items[segment] = pairs[segment].value;"}
