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
