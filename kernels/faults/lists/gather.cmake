# A 12-bit index stands for one of 32.
fault(narrow-index reference gather.cu
  "static_cast<uint64_t>(sources[index])" "static_cast<uint64_t>(sources[index]) % 4096")

fault(one-past-the-end bounds gather.cu [[index < n]] [[index <= n]])
