# To save scratch on longer inputs, the heads are flagged over the sorted keys themselves.
fault(heads-in-place race relabel.cu
  [[space.heads = scratch]] [[space.heads = call.n > 1000 ? static_cast<uint8_t *>(space.sorted_keys) : scratch]])

fault(labels-in-sorted-order reference relabel.cu "space.positions[index]" index)

# Every key of a run stores itself, and not only its head. Equal integers hide it.
fault(every-key-stored race relabel.cu [[if (space.heads[index] != 0) {]] [[{]])
