# Only the highest key of its range shows it.
fault(last-count-not-summed race counting_sort.cu
  [[space.ends, key_limit, space.totals]] [[space.ends, key_limit - 1, space.totals]])

# Each key's count wraps at 65,536.
fault(counts-of-16-bits bounds counting_sort.cu
  [[atomic_add(&counts[load_bits(keys.in, keys.bytes, index)], 1);]]
  [[uint64_t *const count = &counts[load_bits(keys.in, keys.bytes, index)];
    if (atomic_add(count, 1) == UINT16_MAX) { atomic_add(count, ~uint64_t{UINT16_MAX}); }]])
