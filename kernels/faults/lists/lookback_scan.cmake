# Without either fence, the output is always right on x86 and nearly always on a GPU.
fault(no-release race block_look_back.h [[store_release(]] [[store_relaxed(]])
fault(no-acquire race block_look_back.h [[load_acquire(]] [[load_relaxed(]])

# It waits for a block that has not started.
fault(tile-by-block-index progress block_look_back.h [[return ticket;]] [[return blockIdx.x;]])

fault(dirty-statuses uninit device_single_pass.h [[(1 + tiles) * sizeof(uint32_t)]] [[sizeof(uint32_t)]])

# These two need an operator that does not commute, and tiles that have only their totals ready.
fault(window-reversed reference block_look_back.h [[combine(farther, nearer)]] [[combine(nearer, farther)]])
fault(one-window reference block_look_back.h [[nearest_complete < width ? 0 : unseen - width]] [[0]])

# Right with waves of 32.
fault(scan-32-lanes reference WAVE64 block_scan.h [[lanes = wave_size]] [[lanes = 32]])

# The statuses are cleared when the graph is captured, not when it is replayed.
fault(cleared-outside-graph uninit device_single_pass.h
  [[fill(space.progress, 0, (1 + tiles) * sizeof(uint32_t), stream)]]
  [[error_text(cudaMemset(space.progress, 0, (1 + tiles) * sizeof(uint32_t)))]])

# An exclusive keyscan carries the last run's total into the next run's first output.
fault(run-start-not-reset reference lookback_scan.cu [[loaded.restarts != 0 ? plain.identity() :]] "")

# The kernel for plain sums.
fault(dirty-packed-words uninit block_stream.h [[chain_words(tiles, sizeof(State)) *]] "")

fault(misaligned-packets bounds block_stream.h
  [[&& reinterpret_cast<uintptr_t>(array) % sizeof(packet<T, Width>) == 0]] "")

# Only the low half of a 64-bit sum passes from tile to tile.
fault(prefix-of-32-bits reference block_look_back.h
  [[bits |= (word >> 32) << (32 * part);]] [[bits |= part == 0 ? word >> 32 : 0;]])

# How far a tile looks back depends on the schedule, and with it the order in which floats are added.
fault(claims-to-be-deterministic deterministic arithmetic.h
  [[contract->propagates_nans = true;]] [[contract->propagates_nans = contract->deterministic = true;]])
