fault(values-in-place race unique.cu [[stage_if(call.inplace, values_of(call),]] [[stage_if(false, values_of(call),]])

# The first key of each stretch of 1,024 is taken for a head.
fault(head-at-every-block reference device_heads.h
  [[runs.starts_at(index)]] [[index % 1024 == 0 || runs.starts_at(index)]])

# A 12-bit count stands for one of 32.
fault(narrow-count reference unique.cu [[space.values.array, call->n,]] [[space.values.array, call->n % 4096,]])

# It compares the first key with the one before the array, and then overrules the answer.
fault(reads-before-first bounds keys.h
  [[index == 0 || differ(index - 1, index)]] [[differ(index - 1, index) || index == 0]])
