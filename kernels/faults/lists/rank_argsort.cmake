# A NaN with its sign bit set comes first, as in a radix sort.
fault(negative-nans-first reference rank_argsort.cu
  [[return numbers.less(a, b) ||]]
  [[const auto is_low = [&](uint64_t key) { return numbers.is_nan(key) && key >> 63 != 0; };
    return is_low(a) || is_low(b) ? !is_low(b) : numbers.less(a, b) ||]])
