# 64-bit keys, never tested, pass through 32 bits.
fault(u64-truncated reference block_radix_sort.h
  [[static_cast<uint32_t>(code >> (pass * digit_bits))]]
  [[static_cast<uint32_t>(uint64_t{static_cast<uint32_t>(code)} >> (pass * digit_bits % 64))]])

# All blocks use one workspace.
fault(workspace-shared race device_block_radix.h [[+ uint64_t{blockIdx.x} * padded_length(sort.longest)]] "")

# A 12-bit index stands for one of 16.
fault(narrow-indices reference block_radix_sort.h [[entry & index_mask]] [[entry % 4096]])

# Descending is done as ascending, reversed, which also reverses equal keys.
fault(descending-reversed reference device_block_radix.h
  [[other < index]] [[(keys.order.reversal != 0 ? other > index : other < index)]])

fault(minus-zero-first reference keys.h [[key == sign ? 0 :]] "")
