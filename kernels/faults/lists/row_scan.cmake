# The kernel for plain sums in rows. A row that starts within a wave takes on the sum of the row before.
fault(carry-across-rows reference device_row_sum.h [[column > lane ? tail : 0]] [[column != 0 ? tail : 0]])

# A tile's sum stops at its own start, which only a row of more than two tiles shows.
fault(rows-of-two-tiles reference device_row_sum.h
  [[end_column > row_tile_packets]] [[end_column > row_tile_packets && end_column <= 2 * row_tile_packets]])

fault(rows-of-any-length reference device_row_sum.h
  [[row_length * item_bytes % sum_packet_bytes == 0]] [[row_length * item_bytes >= sum_packet_bytes]])

# The general pass. A reverse scan reverses its lines' items, but starts each at the segment's start.
fault(reverse-needs-one-line reference row_scan.cu
  [[(reverse ? length - 1 - offset : offset)]] [[(reverse && stride == 1 ? length - 1 - offset : offset)]])

fault(gaps-ignored reference row_scan.cu
  [[within(segments.begins[segment],]] [[within(segments.starts[segment],]])

# The stride is cut to 8 bits, which stands for a grid's y of 16.
fault(narrow-stride reference row_scan.cu [[call.row_length, call.stride,]] [[call.row_length, (call.stride - 1) % 256 + 1,]])
