# It takes every segment to have a first key.
fault(empty-segment bounds device_block_radix.h
  [[if (index < keys.length) {]] [[if (index < keys.length || index == 0) {]])

# Lengths of 256k + 1 lose their last key: the rounding is right for all others.
fault(length-256k-plus-1 reference block_radix_sort.h [[rows(padded_length(keys)]] [[rows(padded_length(keys - 1)]])

# Floats are ordered as if they were signed integers.
fault(negative-floats reference keys.h [[floating && (key & sign) != 0]] [[false]])

fault(short-segments-unstable reference device_block_radix.h [[other < index]] [[other > index]])

# The lanes of a wave are taken to run in lockstep.
fault(lockstep race block_radix_rank.h [[wave_sync(); // all peers have read the counter]] "")

fault(counters-not-cleared uninit block_radix_sort.h [[ranks.clear();]] "")

# A lone segment is taken to start at 0.
fault(first-offset-ignored reference device_block_radix.h
  [[sort.begins != nullptr ? sort.begins[number] : 0]] [[sort.segments > 1 ? sort.begins[number] : 0]])

# It takes every sort of pairs for an argsort.
fault(values-never-read reference device_block_radix.h
  [[sort.values.move(begin + rank, begin + index);]]
  [[store_bits(sort.values.out, sort.values.bytes, begin + rank, begin + index);]]
  device_block_radix.h [[void emit_value(const segment_sort &sort, uint32_t rank, uint32_t index) const {]]
  [[void emit_value(const segment_sort &sort, uint32_t rank, uint32_t index) const {
    if (sort.values.bytes == 0) { return; }]])

# An argsort with 64-bit indices writes only half of each.
fault(index64-half-written reference device_block_radix.h
  [[store_bits(sort.values.out, sort.values.bytes, begin + rank, index);]]
  [[if (sort.values.bytes == 8) { store_bits(sort.values.out, 4, 2 * (begin + rank), index); }
    else { store_bits(sort.values.out, sort.values.bytes, begin + rank, index); }]])

# A block for each segment, in a grid that is capped and does not stride.
fault(grid-of-65535 reference device_block_radix.h [[number < sort.segments;]] [[number < sort.segments && number < 65535;]])

# A row of the grid for each segment, though a grid has at most 65,535 rows.
fault(segments-along-y error
  device_block_radix.h [[number = blockIdx.x; number < sort.segments; number += gridDim.x]]
                       [[number = blockIdx.y; number < sort.segments; number += gridDim.y]]
  device_block_radix.h [[return launch(sort_segments<Space, decltype(order.sign)>, {blocks(*call), radix_threads, shared_bytes}, stream, sort, order);]]
  [[if (sort.segments == 0) { return error_text(cudaSuccess); }
    const dim3 grid(1, static_cast<uint32_t>(sort.segments));
#if defined(PC_BACKEND_SIM)
    pc_sim_launch(sort_segments<Space, decltype(order.sign)>, grid, dim3(radix_threads), shared_bytes, stream, sort, order);
#else
    sort_segments<Space, decltype(order.sign)><<<grid, radix_threads, shared_bytes, stream>>>(sort, order);
#endif
    return error_text(cudaGetLastError());]])
