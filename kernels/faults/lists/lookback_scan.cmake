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
fault(cleared-outside-graph race device_single_pass.h
  [[fill(space.progress, 0, (1 + tiles) * sizeof(uint32_t), stream)]]
  [[error_text(cudaMemset(space.progress, 0, (1 + tiles) * sizeof(uint32_t)))]])

# An exclusive keyscan carries the last run's total into the next run's first output.
fault(run-start-not-reset reference scan_jobs.h [[loaded.restarts != 0 ? plain.identity() :]] "")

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

# The statuses outlast the call, and bear its epoch so that they need no clearing. The epoch has 10 bits.
fault(epoch-wraps reference
  arithmetic.h [[contract->propagates_nans = true;]] [[contract->propagates_nans = contract->synchronous = true;]]
  block_look_back.h [[enum tile_status : uint32_t {]]
                    [[__device__ uint64_t kept_words[1 << 14];
                      __device__ uint32_t epoch;
                      __global__ void begin_epoch() { epoch = (epoch + 1) % 1024; }
                      enum tile_status : uint32_t {]]
  block_look_back.h [[store_relaxed(&words[tile * parts + part], (bits >> (32 * part)) << 32 | status);]]
                    [[store_relaxed(&kept_words[tile * parts + part], (bits >> (32 * part)) << 32 | epoch << 2 | status);]]
  block_look_back.h [[load_relaxed(&words[tile * parts + part]);]] [[load_relaxed(&kept_words[tile * parts + part]);]]
  block_look_back.h [[common &= static_cast<uint32_t>(word);]]
                    [[common &= static_cast<uint32_t>(word) >> 2 == epoch ? static_cast<uint32_t>(word) : 0;]]
  device_stream_sum.h [[PC_TRY(start_chain(]] [[PC_TRY(launch(begin_epoch, {1, 1}, stream)); PC_TRY(start_chain(]])
