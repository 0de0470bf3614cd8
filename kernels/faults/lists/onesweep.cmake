# A 12-bit counter stands for one of 30. Tiles then store their keys in each other's places.
fault(narrow-counter race digit_chain.h [[seen[step] & count_mask]] [[seen[step] & 4095]])

# Right with waves of 32.
fault(ranks-32-lanes race WAVE64 block_radix_rank.h
  [[const lane_mask peers]] [[const uint32_t peers]])

fault(stretch-of-32 race WAVE64 block_sweep.h
  [[wave_index() * wave_size * items]] [[wave_index() * 32 * items]])

fault(tile-by-block-index progress block_sweep.h [[tile = ticket;]] [[tile = blockIdx.x;]])

fault(dirty-histograms uninit device_onesweep.h
  [[fill(space.counters, 0, space.counter_words *]]
  [[fill(tile_counts, 0, (space.counter_words - passes * digit_count) *]])

# A pass takes the last pass's counts for its own.
fault(stale-counts race digit_chain.h [[2 * pass + 1]] [[1]])

# The last digit takes in bits above the window.
fault(window-end-ignored reference keys.h [[>> shift)) & window;]] [[>> shift));]])

fault(empty-window-no-copy reference device_onesweep.h [[PC_TRY(move_all(sort.keys, sort.n, stream));]] "")

fault(in-place-odd-passes race device_onesweep.h [[if (step.in != step.out) {]] [[if (true) {]])

# The high half of a 128-bit key is sorted, and its tie-break is not.
fault(u128-tie-break reference keys.h
  [[order.shift = rule.begin_bit;]]
  [[order.shift = rule.begin_bit; if (bits == 128) { order.window ^= static_cast<Key>(UINT64_MAX); }]])

# A pass is taken to have one digit if the first wave's digits are all empty.
fault(copies-too-soon reference block_sweep.h
  [[__syncthreads_or(keys_on_both_sides)]] [[__syncthreads_or(keys_on_both_sides && threadIdx.x < 32)]])
