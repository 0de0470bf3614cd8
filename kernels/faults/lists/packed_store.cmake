fault(one-barrier race block_hillis_steele.h [[__syncthreads(); // all have written the next step's]] "")

# The threads past the end skip the scan's barriers, and wait at another.
fault(barrier-in-branch barrier device_packed_store.h
  [[earlier + hillis_steele(prefixes, kept, plus{});]]
  [[earlier + (index < pack.n ? hillis_steele(prefixes, kept, plus{}) : __syncthreads_count(0));]])

# The threads past the end leave their prefixes unwritten, and the count is read from the last of them.
fault(early-return uninit
  device_packed_store.h [[const uint64_t earlier =]] [[if (index >= pack.n) { return; } const uint64_t earlier =]]
  device_packed_store.h [[static_cast<int64_t>(end)]] [[static_cast<int64_t>(earlier + prefixes[pack_tile - 1])]])

# Right up to the cube of the tile. Beyond it, tiles store over each other.
fault(three-levels race device_level_scan.h
  [[level_scan(combine, above, totals + tiles, stream)]]
  [[launch(scan_tiles<Word>, over_tiles(tiles, level_tile), stream, combine, above, totals + tiles)]])

# Mask bytes other than 0 and 1.
fault(flag-is-one reference items.h [[flags[index] != 0]] [[flags[index] == 1]])

fault(empty-count-unwritten reference device_packed_store.h
  [[fill(pack.count, 0, sizeof *pack.count, stream)]] [[nullptr]])

# A tile that keeps nothing leaves its count as the scratch had it.
fault(empty-tile-uncounted uninit device_packed_store.h [[threadIdx.x == 0]] [[threadIdx.x == 0 && count != 0]])

# Four flags in one load, which needs an alignment that shifted data lacks.
fault(word-loads bounds items.h
  [[flags[index] != 0]]
  [[(index == 3 ? *reinterpret_cast<const volatile uint32_t *>(flags) >> 24 : flags[index]) != 0]])

# It clears the mask as it goes, and the output is right.
fault(flags-consumed input device_packed_store.h
  [[if (kept != 0) {]]
  [[if (kept != 0) { if (pack.chosen.flags != nullptr) { const_cast<uint8_t *>(pack.chosen.flags)[index] = 0; }]])

# The output is right, with one stray item after it.
fault(store-past-count bounds device_packed_store.h
  [[if (index == pack.n - 1) {]] [[if (index == pack.n - 1) { if (kept == 0) { pack.items.move(end, index); }]])

fault(in-place-unstaged race packed_store.cu [[stage_if(call.inplace,]] [[stage_if(false,]])
