fault(no-barrier-after-look-back race block_look_back.h
  [[__syncthreads(); // the other waves wait for the look-back]] "")

# A tile that keeps nothing publishes nothing.
fault(empty-tile-silent progress block_look_back.h
  [[if (wave_index() == 0) {]]
  [[const State none = {};
    bool empty = true;
    for (size_t byte = 0; byte < sizeof none; byte++) { empty &= reinterpret_cast<const char *>(&in_tile.total)[byte] == 0; }
    if (empty && tile + 1 < gridDim.x) { return none; }
    if (wave_index() == 0) {]])

# The last thread's loads run past the end, and their values are not used.
fault(reads-whole-threads bounds device_single_pass.h
  [[if (first + item < n) { items[item] = job.load(first + item);]]
  [[if (first < n) { items[item] = job.load(first + item); } if (first + item < n) {]])

fault(partition-in-place race lookback_select.cu [[call.inplace && call.op == PC_PARTITION]] [[false]])

fault(second-count-unwritten reference lookback_select.cu [[(call->ways == 3 ? 2 : 1) *]] "")

# A 12-bit length stands for one of 32.
fault(narrow-run-length reference lookback_select.cu
  [[(index + 1 - after.last_head)]] [[((index + 1 - after.last_head) % 4096)]])

# It reads the count back, which a graph cannot hold.
fault(synchronises-in-graph error lookback_select.cu
  [[return single_pass(job, n, space.pass, stream); } PC_TRY(space.items.prepare(n, stream));]]
  [[int64_t count = 0; PC_TRY(single_pass(job, n, space.pass, stream));
    return read_back(&count, call->count_out, sizeof count, stream); } PC_TRY(space.items.prepare(n, stream));]])

# In place, nothing orders a tile's stores after the earlier tiles' loads.
fault(in-place-without-fences race lookback_select.cu [[PC_SELECT && !call.inplace]] [[PC_SELECT]])
