# Right for powers of two.
fault(last-merge-missing reference bitonic.cu [[step.sorted < n]] [[2 * step.sorted <= n]])
fault(partner-past-end bounds bitonic.cu
  [[step.apply(data, n, order,]] [[step.apply(data, n + n % 2, order,]])

# It pads a tile with the last key in the order, and ties may move: a real key's value is lost to the padding.
fault(keys-equal-padding reference
  block_bitonic.h [[order.code(high_key) < order.code(low_key)]] [[order.code(high_key) <= order.code(low_key)]]
  block_bitonic.h [[block_bitonic(tile, n, order);]]
  [[const bool padded = n < bitonic_tile && !order.floating && order.window == static_cast<Key>(~Key{0});
    if (padded && threadIdx.x == 0) {
        keys[n] = static_cast<Key>(~order.reversal ^ order.sign);
        if (tile.value_bytes != 0) { store_bits(values, tile.value_bytes, n, 0); }
    }
    __syncthreads();
    block_bitonic(tile, n + padded, order);]])

# A step between near neighbours is taken to need no barrier.
fault(barrier-only-for-far-steps race block_bitonic.h
  [[__syncthreads(); // the step is complete]] [[if (step.distance != 2) { __syncthreads(); }]])

fault(values-not-swapped reference block_bitonic.h [[store_bits(values, value_bytes, high, low_value);]] "")

# Positions never have a high half.
fault(values-cut-to-32-bits reference block_bitonic.h [[const uint64_t low_value]] [[const uint32_t low_value]])
