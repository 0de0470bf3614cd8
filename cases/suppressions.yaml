# Source lines on which a check of sim stays silent. docs/sim.md has the format.
# A number beside a text is that of Debian's rocPRIM 5.3.3, for a machine that has the modules but not the headers.
version: 1
suppressions:
  # CUB and Thrust. These name no versions, since they also hold for any subject that calls the libraries.
  - &cub-select-in-place
    check: race
    file: cub/agent/agent_select_if.cuh
    function: AgentSelectIf::ScatterSelectedDirect
    in-place: true
    reason: >-
      A tile overwrites earlier ones once their counts, which are relaxed, have reached it. Their items have passed
      through shared memory and a barrier by then. From CCCL 2.6, a tuning that loads directly has a release and an
      acquire instead. Before that it had neither, and these entries hide that fault (cccl#1782).
  - {<<: *cub-select-in-place, function: AgentSelectIf::ScatterSelectedTwoPhase}
  - {<<: *cub-select-in-place, function: AgentSelectIf::ScatterDirect}
  - {<<: *cub-select-in-place, function: AgentSelectIf::ScatterTwoPhase}
  - &thrust-unique-in-place
    check: race
    file: thrust/system/cuda/detail/unique.h
    function: UniqueAgent::impl::scatter
    in-place: true
    reason: >-
      The same in thrust::unique up to CCCL 3.0, which always loads through shared memory. A tile also reads the key
      before its own. Its count depends on that key, and the tile before it can only store the same key there again.
  - <<: *thrust-unique-in-place
    file: thrust/system/cuda/detail/unique_by_key.h
    function: UniqueByKeyAgent::impl::scatter
    reason: The same in thrust::unique_by_key up to CCCL 2.3, whose keys and values always pass through shared memory.
  - <<: *thrust-unique-in-place
    file: thrust/system/cuda/detail/copy_if.h
    function: CopyIfAgent::impl::scatter
    reason: The same in thrust::remove_if up to CCCL 2.3, whose items always pass through shared memory.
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
  - &select-in-place
    check: race
    file: rocprim/device/detail/device_partition.hpp
    text: = scatter_storage[i];
    reason: In place, a tile overwrites earlier ones with no fence. Their loads have ended before they set their flags.
  - {<<: *select-in-place, text: "get<0>(output)[prev_selected_count_values[0] + output_indices[i]] = values[i];"}
  - &five-byte-pairs
    check: uninit
    file: hipcub/backend/rocprim/device/device_segmented_reduce.hpp
    text: output[segment_id].key -= begin_offset;
    reason: A pair of an int and a byte was written by a store of 5 bytes, which sim does not see in clang's code.
  - {<<: *five-byte-pairs, file: kernels/vendor/index_pairs.h, text: "items[segment] = pairs[segment].value;"}
