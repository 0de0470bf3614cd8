# Many equal keys all go right, and the range that is too deep is then taken for sorted.
fault(many-equal-keys reference
  quicksort.cu [[|| (code == pivot && index % 2 == 0)]] ""
  quicksort.cu [[block_bitonic(output, keys.length, sort.order);]]
               [[if (keys.depth < depth_limit) { block_bitonic(output, keys.length, sort.order); }]])

# The output is in order, but the first key of each short range is lost to a copy of the second.
fault(sorted-but-other-keys reference block_bitonic.h
  [[block_copy(to, tile, n);]]
  [[if (threadIdx.x == 0 && n > 1) { tile.put(0, tile, 1); } __syncthreads(); block_copy(to, tile, n);]])

# A record that is still in use is handed out again.
fault(full-ring-wraps race quicksort.cu [[if (ticket >= ring.room) {]] [[if (false) {]])

# A round's launches stand for the limit on pending ones: it takes every launch to succeed.
fault(launch-limit-ignored reference quicksort.cu [[if (!launched) {]] [[if (false) {]])

fault(no-release race quicksort.cu [[__threadfence(); // releases this block's stores]] "")
fault(no-acquire race quicksort.cu [[__threadfence(); // acquires the others']] "")

# Right with waves of 32.
fault(ballot-of-32 race WAVE64 quicksort.cu [[const lane_mask voters]] [[const uint32_t voters]])

# The deepest ranges are sorted in the spare buffer, and stay there.
fault(result-left-in-spare reference quicksort.cu
  [[block_copy(output, source, keys.length); block_bitonic(output,]] [[block_bitonic(source,]])

# The pivot is the middle key, whose equals go right in a wave that has none greater. If no key then goes left,
# all are taken to be equal. That is wrong only if the least keys fill whole waves.
fault(none-below-is-all-equal reference
  quicksort.cu [[choose_pivot(source.keys, keys, sort.order);]] [[sort.order.code(source.keys[keys.length / 2]);]]
  quicksort.cu [[const bool goes_left = code < pivot || (code == pivot && index % 2 == 0);]]
  [[const bool any_greater = wave_ballot(code > pivot) != 0;
    const bool goes_left = code < pivot || (code == pivot && any_greater);]]
  quicksort.cu [[const uint64_t left = load_relaxed(&record.left);]]
  [[const uint64_t left = load_relaxed(&record.left); if (left == 0 && keys.length == 2048) { return; }]])
