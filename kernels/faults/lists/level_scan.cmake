# One barrier a step where two are needed. A GPU usually gets the right answer.
fault(one-barrier race block_hillis_steele.h
  [[__syncthreads(); // all have read this step's prefixes]] "")

# The threads that skip the barrier overwrite what the others are reading, before any waits at the wrong one.
fault(barrier-in-branch race block_hillis_steele.h
  [[value = combine(prefixes[thread - step], value); } __syncthreads();]]
  [[value = combine(prefixes[thread - step], value); __syncthreads(); }]])

# The threads past the end leave their prefixes unwritten, and the tile's total is read from the last of them.
fault(early-return uninit
  device_level_scan.h [[const bool present = index < scan.n;]]
                      [[const bool present = index < scan.n; if (!present) { return; }]]
  device_level_scan.h [[if (thread == level_tile - 1) { combine.store(totals, tile, inclusive);]]
                      [[if (thread == 0) { combine.store(totals, tile, prefixes[level_tile - 1]);]])

# Right up to the square of the tile.
fault(two-levels reference device_level_scan.h
  [[level_scan(combine, above, totals + tiles, stream)]]
  [[launch(scan_tiles<Word>, over_tiles(tiles, level_tile), stream, combine, above, totals + tiles)]])

# Only an operator that does not commute shows it.
fault(operands-swapped reference device_level_scan.h
  [[combine(carry, combine.load(items, combine.result, index))]]
  [[combine(combine.load(items, combine.result, index), carry)]])

# Only a signed input with a wider output, or a maximum, shows it.
fault(no-sign-extension reference arithmetic.h [[(bits ^ format.sign) - format.sign]] [[bits]])

fault(init-in-every-tile reference device_level_scan.h [[index == 0 ?]] [[thread == 0 ?]])

# A maximum that starts from 0 is right for unsigned items.
fault(zero-identity reference arithmetic.h [[return sign | infinity_of(type);]] [[return 0;]])

# It aligns the scratch without having asked for room to do so.
fault(no-room-to-align bounds workspace.h [[used + alignment - 1]] [[used]])

fault(scratch-taken-as-aligned bounds workspace.h
  [[align(reinterpret_cast<uintptr_t>(scratch))]] [[reinterpret_cast<uintptr_t>(scratch)]])

# A 12-bit index stands for one of 32.
fault(narrow-index reference device_level_scan.h [[index / level_tile - 1]] [[(index / level_tile - 1) % 256]])

# Whole numbers pass through an int unharmed.
fault(float-carry-through-int reference device_level_scan.h
  [[combine(carry, combine.load(items, combine.result, index))]]
  [[combine(combine.floating && combine.with == PC_SUM ? combine.from_real(std::trunc(combine.to_real(carry))) : carry,
            combine.load(items, combine.result, index))]])

# Items that are summed keep only the 13 highest bits of their mantissa.
fault(float-items-cut-short reference arithmetic.h
  [[from_real(bit_cast<float>(static_cast<uint32_t>(bits)))]]
  [[from_real(bit_cast<float>(static_cast<uint32_t>(bits) & (with == PC_SUM ? ~0x3ffU : ~0U)))]])

# A float that is summed into a double is still added as a float.
fault(adds-in-the-input-type reference device_level_scan.h
  [[combine.store(scan.out, index, scan.exclusive ? exclusive : inclusive);]]
  [[const Word result = scan.exclusive ? exclusive : inclusive;
    const bool widens = combine.with == PC_SUM && scan.format.type == PC_F32 && sizeof(Word) == 8;
    combine.store(scan.out, index, widens ? combine.from_real(static_cast<float>(combine.to_real(result))) : result);]])

# An exclusive sum is the inclusive one less the item, so a large item wipes out those before it.
fault(exclusive-by-subtracting reference device_level_scan.h
  [[thread == 0 ? start : prefixes[thread - 1];]]
  [[thread == 0 ? start
    : combine.floating && combine.with == PC_SUM ? combine.from_real(combine.to_real(inclusive) - combine.to_real(item))
    : prefixes[thread - 1];]])

# The later items of a tile are multiplied by 0 and added, as in a product with a triangular matrix.
fault(later-infinity-reaches-back reference device_level_scan.h
  [[const Word exclusive = thread == 0 ? start : prefixes[thread - 1];]]
  [[Word exclusive = thread == 0 ? start : prefixes[thread - 1];
    if (combine.floating && combine.with == PC_SUM) {
        exclusive = combine.from_real(combine.to_real(exclusive) + 0 * combine.to_real(prefixes[level_tile - 1]));
    }]])

fault(init-as-int reference arithmetic.h
  [[call.exclusive, call.init}]]
  [[call.exclusive, call.item_out == PC_I64 && call.has_init ? uint64_t(int32_t(call.init)) : call.init}]])

fault(maximum-drops-nans reference arithmetic.h [[less(first, second) || is_nan(second)]] [[less(first, second)]])

# The last tile is padded with zeros, which reach no output.
fault(junk-for-the-operator operand device_level_scan.h
  [[combine.load(scan.in, scan.format, index)) : start;]] [[combine.load(scan.in, scan.format, index)) : Word{0};]])

# It allocates the totals as it goes, and reports success if it gets no memory.
fault(success-without-memory reference
  level_scan.cu [[const char *run(const pc_call *call) {]]
                [[const char *run(const pc_call *given) {
                      pc_call own = *given;
                      const pc_call *const call = &own;
                      own.scratch = own.graph ? own.scratch : given->allocate(given, own.scratch_bytes);
                      if (own.scratch == nullptr) { return nullptr; }]])
