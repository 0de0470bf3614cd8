# One barrier a step where two are needed. A GPU usually gets the right answer.
fault(one-barrier race block_hillis_steele.h
  [[__syncthreads(); // all have read this step's prefixes]] "")

# The threads that skip the barrier overwrite what the others are reading, before any waits at the wrong one.
fault(barrier-in-branch race block_hillis_steele.h
  [[value = combine(prefixes[thread - step], value); } __syncthreads();]]
  [[value = combine(prefixes[thread - step], value); __syncthreads(); }]])

# The threads past the end leave their prefixes unwritten, and the tile's total is read from the last of them.
fault(early-return uninit
  device_level_scan.h [[const bool present = index < scan.n;]]
                      [[const bool present = index < scan.n; if (!present) { return; }]]
  device_level_scan.h [[if (thread == level_tile - 1) { combine.store(totals, tile, inclusive);]]
                      [[if (thread == 0) { combine.store(totals, tile, prefixes[level_tile - 1]);]])

# Right up to the square of the tile.
fault(two-levels reference device_level_scan.h
  [[level_scan(combine, above, totals + tiles, stream)]]
  [[launch(scan_tiles<Word>, over_tiles(tiles, level_tile), stream, combine, above, totals + tiles)]])

# Only an operator that does not commute shows it.
fault(operands-swapped reference device_level_scan.h
  [[combine(carry, combine.load(items, combine.result, index))]]
  [[combine(combine.load(items, combine.result, index), carry)]])

# Only a signed input with a wider output, or a maximum, shows it.
fault(no-sign-extension reference arithmetic.h [[(bits ^ format.sign) - format.sign]] [[bits]])

fault(init-in-every-tile reference device_level_scan.h [[index == 0 ?]] [[thread == 0 ?]])

# A maximum that starts from 0 is right for unsigned items.
fault(zero-identity reference arithmetic.h [[return sign | infinity_of(type);]] [[return 0;]])

# It aligns the scratch without having asked for room to do so.
fault(no-room-to-align bounds workspace.h [[used + alignment - 1]] [[used]])

fault(scratch-taken-as-aligned bounds workspace.h
  [[align(reinterpret_cast<uintptr_t>(scratch))]] [[reinterpret_cast<uintptr_t>(scratch)]])

# A 12-bit index stands for one of 32.
fault(narrow-index reference device_level_scan.h [[index / level_tile - 1]] [[(index / level_tile - 1) % 256]])
