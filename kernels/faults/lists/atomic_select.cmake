# The place is read back from the counter, so two items may get the same one.
fault(place-read-back race atomic_select.cu
  [[items.move(atomic_add(count, 1), index);]] [[atomic_add(count, 1); items.move(load_relaxed(count) - 1, index);]])

# Any order is right, but not any items.
fault(keeps-the-neighbour reference atomic_select.cu
  [[items.move(atomic_add(count, 1), index);]] [[items.move(atomic_add(count, 1), index == 700 ? 699 : index);]])

fault(place-of-16-bits reference atomic_select.cu
  [[items.move(atomic_add(count, 1), index);]]
  [[const uint64_t place = atomic_add(count, 1); if (place <= UINT16_MAX) { items.move(place, index); }]])
