# The width of a bin is rounded down, which is right wherever the bins divide the range.
fault(width-rounded-down reference histogram.cu
  [[return smaller(bin, bins - 1);]]
  [[if constexpr (std::is_integral_v<Number>) { bin = span >= bins ? offset / (span / bins) : bin; }
    return smaller(bin, bins - 1);]])

# The range's width is kept in the edges' own type, where that of a signed type's whole range is negative.
fault(span-in-edge-type reference histogram.cu
  [[even_bin(value - lower, upper - lower)]]
  [[(std::is_integral_v<Number> && edge.sign != 0 && upper - lower >= edge.sign
         ? 0 : even_bin(value - lower, upper - lower))]])

fault(product-of-32-bits reference histogram.cu
  [[const u128 product = u128{offset} * bins;]]
  [[const u128 product = item.bytes == 4 && offset < span ? u128{static_cast<uint32_t>(offset * bins)} : u128{offset} * bins;]])

# Only an integer beside an edge of a very wide range shows it.
fault(integers-through-doubles reference histogram.cu [[bin -= u128{span} * bin > product;]] [[]])

fault(doubles-through-floats reference histogram.cu
  [[uint64_t bin = static_cast<uint64_t>(position);]]
  [[const bool narrow = edge.type == PC_F64;
    uint64_t bin = static_cast<uint64_t>(narrow ? static_cast<float>(position) : position);]])

# An item on the upper edge, or a float that rounds to it, is counted past the last bin.
fault(last-bin-not-clamped bounds histogram.cu
  [[return smaller(bin, bins - 1);]] [[return bins > shared_bins ? bin : smaller(bin, bins - 1);]])

fault(upper-edge-dropped reference histogram.cu [[value <= upper]] [[value < upper]])

fault(nans-counted reference histogram.cu
  [[value >= lower && value <= upper]] [[!(value < lower || value > upper)]])

# The search stops at an equal edge, which among repeated ones may be that of an empty bin.
fault(search-stops-at-equal-edge reference histogram.cu
  [[if (given_edge(middle) <= value) {]]
  [[if (given_edge(middle) == value) { return middle; }
    if (given_edge(middle) <= value) {]])

fault(counts-of-16-bits reference histogram.cu
  [[atomic_add(&totals[bin], counts[bin]);]]
  [[const Counter before = atomic_add(&totals[bin], counts[bin]);
    if (before <= UINT16_MAX && before + counts[bin] > UINT16_MAX) { atomic_add(&totals[bin], ~Counter{UINT16_MAX}); }]])

fault(not-zeroed-without-items reference histogram.cu
  [[call.bins * sizeof(Counter)]] [[call.n == 0 ? 0 : call.bins * sizeof(Counter)]])

fault(no-barrier-after-zeroing race histogram.cu
  [[__syncthreads(); rule.visit(]] [[rule.visit(]])
