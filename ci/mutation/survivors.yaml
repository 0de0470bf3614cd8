# The mutants that survive ci/mutate's suites, with model-labelled judgements. docs/development.md says how to
# judge one. Send a mutant to `cuda` only if you can show that its kernels end.
version: 1
survivors:
  - id: 3d36edd16b
    file: block_hillis_steele.h
    becomes: for (uint32_t step = 1; step <= Threads; step *= 2) {
    judgement: equivalent
    reason: In the extra step no thread is far enough in to combine anything.
  - id: 0cf99998eb
    file: block_look_back.h
    becomes: static constexpr uint16_t parts = sizeof(State) / sizeof(uint32_t);
    judgement: equivalent
    reason: The constant is 1 or 2.
  - id: 006457fb2a
    file: block_look_back.h
    becomes: __device__ tile_report<State> wait_for(uint16_t tile) const {
    judgement: too-large
    reason: It needs more than 65,536 tiles, which is over 2^24 items even on sim.
    larger:
      backend: cuda
      subject: own/lookback-scan
      case: scan:n=2^30+1001
      ends: The tile that it waits for is still an earlier one, which has started and publishes without waiting.
  - id: 12525d5ebf
    file: block_look_back.h
    becomes: uint8_t common = tile_has_total | tile_has_prefix;
    judgement: equivalent
    reason: A status has two bits.
  - id: 2381f21bdf
    file: block_look_back.h
    becomes: const uint32_t last = smaller(nearest_complete, width + 1);
    judgement: too-large
    reason: It needs a whole wave's window of 32 tiles in which none has its prefix yet. The cases that sim runs have
      too few of a GPU's tiles for that to happen.
    larger:
      backend: cuda
      subject: own/lookback-scan
      case: scan:n=2^30+1001
      ends: It changes only which lane's sum is taken. The loop over the unseen tiles does not depend on that.
  - id: 044ef88958
    file: block_radix_rank.h
    becomes: __device__ uint16_t counts_to_starts(uint32_t keys) {
    judgement: equivalent
    reason: A rank is below the size of a tile, which is at most 12,288.
  - id: 14654936a4
    file: block_radix_rank.h
    becomes: uint16_t next = start;
    judgement: equivalent
    reason: A rank is at most the size of a tile, which is at most 12,288.
  - id: 0a591a7210
    file: block_radix_sort.h
    becomes: for (uint32_t row = 0; row <= most_rows; row++) {
    judgement: missed
    reason: It writes one entry past a thread's own array, and gcc does not check the bounds of an array that is the
      last member of its class.
  - id: 05350a5297
    file: block_radix_sort.h
    becomes: for_rows([&](uint16_t row) { entries[row] = slots[index_in(entries[row])]; });
    judgement: equivalent
    reason: There are at most 64 rows.
  - id: 0c2c3c72ec
    file: block_radix_sort.h
    becomes: static constexpr uint16_t index_bits = 16;
    judgement: equivalent
    reason: The constant is 16.
  - id: 14aa77eb63
    file: block_radix_sort.h
    becomes: if (group + 1 < rows) {
    judgement: equivalent
    reason: Both `group` and `rows` are multiples of `row_group`, which is at least 2.
  - id: 120509e8dc
    file: block_radix_sort.h
    becomes: for (uint16_t row = 0; row < row_group; row++) {
    judgement: equivalent
    reason: The loop ends at 4 or sooner.
  - id: 0f51691ae4
    file: block_radix_sort.h
    becomes: __device__ void sort_by_digit(block_radix_rank &ranks, uint8_t shift) {
    judgement: equivalent
    reason: The shift is at most 24.
  - id: 1c3b6ff0f3
    file: block_scan.h
    becomes: for (uint32_t step = 1; step <= lanes; step *= 2) {
    judgement: equivalent
    reason: The extra step changes only the lanes from `lanes` on, which no caller reads.
  - id: 072467e8df
    file: block_stream.h
    becomes: constexpr uint16_t prefetch_lead = tuned(64, 1);
    judgement: equivalent
    reason: The constant is at most 64.
  - id: 04f2dbcff8
    file: block_stream.h
    becomes: for_items([&](uint16_t row, uint32_t item) {
    judgement: equivalent
    reason: There are at most 8 rows.
  - id: 15bd06b8a0
    file: block_stream.h
    becomes: __device__ static uint16_t offset_of(uint32_t row, uint32_t item) {
    judgement: equivalent
    reason: An offset is below 2,048.
  - id: 0c600e8230
    file: block_stream.h
    becomes: __device__ static uint32_t offset_of(uint8_t row, uint32_t item) {
    judgement: equivalent
    reason: There are at most 8 rows.
  - id: 0620c904e2
    file: block_stream.h
    becomes: __device__ bool holds(uint32_t row, uint16_t item) const {
    judgement: equivalent
    reason: A packet has at most 4 items.
  - id: 0f789e9598
    file: block_stream.h
    becomes: return static_cast<int16_t>(offset_of(row, item)) < static_cast<int32_t>(length - first);
    judgement: equivalent
    reason: An offset is below 2,048.
  - id: 1c943ea4f2
    file: block_stream.h
    becomes: return length == size && reinterpret_cast<uintptr_t>(array) / sizeof(packet<T, Width>) == 0;
    judgement: equivalent
    reason: Every tile then goes item by item, which is only slower.
  - id: 02a6c66e24
    file: block_stream.h
    becomes: uint16_t length;
    judgement: equivalent
    reason: A tile has at most 8,192 items.
  - id: 06916f97b7
    file: block_stream.h
    becomes: uint16_t first;
    judgement: equivalent
    reason: A tile has at most 8,192 items.
  - id: 261825cca7
    file: block_stream.h
    becomes: if (threadIdx.x == 0 && begin + tile_bytes < array_bytes) {
    judgement: equivalent
    reason: It only leaves out a prefetch.
  - id: 0ec31a305d
    file: block_stream.h
    becomes: inline uint64_t chain_words(uint64_t tiles, uint16_t state_bytes) {
    judgement: equivalent
    reason: A state has at most 8 bytes.
  - id: 14df5fc04c
    file: block_sweep.h
    becomes: constexpr uint8_t sector_items = 8;
    judgement: equivalent
    reason: The constant is 8.
  - id: 1268dc8bfc
    file: block_sweep.h
    becomes: const uint8_t room = (most_shared_bytes - sweep_declared_bytes) / radix_threads;
    judgement: equivalent
    reason: The room shrinks to no less than 96 bytes, which gives smaller tiles, and the host and the kernel agree on
      them.
  - id: 1157970b5f
    file: block_sweep.h
    becomes: __device__ inline uint16_t first_slot(uint32_t items) {
    judgement: equivalent
    reason: A tile has at most 12,288 slots.
  - id: 129257c89a
    file: block_sweep.h
    becomes: __device__ void load_stretch(T (&loaded)[Items], const T *tile, uint16_t length, T padding) {
    judgement: equivalent
    reason: A tile has at most 12,288 slots.
  - id: 0fddf58d25
    file: block_sweep.h
    becomes: for (uint8_t item = 0; item < Items; item++) {
    judgement: equivalent
    reason: A thread has at most 48 items.
  - id: 09bda31a75
    file: block_sweep.h
    becomes: const uint64_t begin = uint32_t{tile} * size;
    judgement: too-large
    reason: It needs more than 2^32 items.
    larger:
      backend: cuda
      subject: own/onesweep
      case: sort:key=u8,n=2^32+2^28+5
      ends: It changes only which keys a tile reads. Every tile still publishes its counts, and no loop depends on
        `begin` but through a length of at most one tile.
  - id: 0437e4f92d
    file: block_sweep.h
    becomes: for (uint16_t item = 0; item < items; item++) {
    judgement: equivalent
    reason: A thread has at most 48 items.
  - id: 1375056724
    file: block_sweep.h
    becomes: const uint32_t digit_start = pass.digit_starts[threadIdx.x];
    judgement: too-large
    reason: It needs more than 2^32 items.
    larger:
      backend: cuda
      subject: own/onesweep
      case: sort:key=u8,n=2^32+2^28+5
      ends: It changes only where keys are stored.
  - id: 14d6005ce6
    file: bucket.cu
    becomes: __device__ void get(T *to, uint8_t rank, size_t offset) const {
    judgement: too-large
    reason: It needs more than 256 ranks.
  - id: 13e5739629
    file: bucket_exchange.h
    becomes: static __global__ void put_notices(Link link, const notice *notices, uint32_t rank, uint16_t ranks) {
    judgement: too-large
    reason: It needs 65,536 ranks or more.
  - id: 0c35406d7e
    file: bucket_exchange.h
    becomes: for (uint64_t to = grid_thread(); to < ranks; to -= grid_threads()) {
    judgement: too-large
    reason: It needs more ranks than the grid has threads, which is 192 on sim.
  - id: 0fb49080dd
    file: bucket_sort.h
    becomes: const char *count_by_bin(const Key *keys, uint32_t n, bins by, const bucket_workspace &space,
    judgement: too-large
    reason: It needs 2^32 keys on one rank.
  - id: d8ab46c4c1
    file: bucket_sort.h
    becomes: ;
    judgement: equivalent
    reason: Each transport waits for all ranks again before it frees its window.
  - id: 1564351e92
    file: bucket_sort.h
    becomes: if (pc_type_bytes(call->key) <= sizeof(uint32_t)) {
    judgement: equivalent
    reason: It only declines more cases, those with 32-bit keys.
  - id: 047b9a43b9
    file: bucket_sort.h
    becomes: if (pc_type_bytes(call->key) + 1 < sizeof(uint32_t)) {
    judgement: equivalent
    reason: No key has 3 bytes.
  - id: 0bf78acf94
    file: bucket_sort.h
    becomes: "return bucket_width(*call) < widest_bucket ? nullptr : \"too many key values to count each\";"
    judgement: equivalent
    reason: It only declines more cases, those with exactly the widest bucket.
  - id: 00f940d4f0
    file: device_block_radix.h
    becomes: constexpr uint8_t short_segment = tuned(64, 24);
    judgement: equivalent
    reason: The constant is at most 64.
  - id: 05c446a1b8
    file: device_block_radix.h
    becomes: const uint16_t index = threadIdx.x;
    judgement: equivalent
    reason: A block has at most 256 threads.
  - id: 1df7557128
    file: device_block_radix.h
    becomes: if (!values_fit || sort.values.bytes != 0) {
    judgement: equivalent
    reason: It only moves values that are absent, or that `permute` writes again after a barrier.
  - id: 28bc62f245
    file: device_block_radix.h
    becomes: if (keys.length < short_segment) {
    judgement: equivalent
    reason: Both ways of sorting are right for a segment of that length.
  - id: 025da7e971
    file: device_block_radix.h
    becomes: static uint32_t segments(const pc_call &call) {
    judgement: too-large
    reason: It needs 2^32 segments.
  - id: 0bc0dd0038
    file: device_edge_reduce.h
    becomes: const uint8_t thread = threadIdx.x;
    judgement: equivalent
    reason: A block has at most 256 threads.
  - id: 081e9fe43f
    file: device_edge_reduce.h
    becomes: edges.for_each(storage, vertices, [&](uint32_t vertex, uint32_t edge) {
    judgement: too-large
    reason: It needs more than 2^32 items.
    larger:
      backend: cuda
      subject: own/edge-reduce-walk
      case: segreduce:type=u8,n=2^32+2^28+5,segments=rows-8191,with=argmax
      ends: The loop counts in 64 bits, and only the copy that it hands on is cut.
  - id: 0fb97c1d31
    file: device_heads.h
    becomes: static __global__ void flag_run_starts(key_runs runs, uint32_t n, uint8_t *flags) {
    judgement: too-large
    reason: It needs 2^32 items.
    larger:
      backend: cuda
      subject: own/heads
      case: heads:key=u8,n=2^32+1000,runs=every-4
      ends: The index still has 64 bits, and only its bound shrinks.
  - id: 21eae4f8c5
    file: device_level_scan.h
    becomes: return launch(add_back<Word>, over_items(scan.n + level_tile), stream, combine, scan.out, scan.n, totals);
    judgement: equivalent
    reason: It only launches more blocks for a loop that strides over the grid.
  - id: 135f0eb38b
    file: device_level_scan.h
    becomes: return level_scan(arithmetic_of<uint32_t>(PC_SUM, PC_U64), {counts, format_of(type), sums, n, false, 0},
    judgement: too-large
    reason: It needs a count of 2^32.
    larger:
      backend: cuda
      subject: own/packed-store
      case: select:type=u8,n=2^32+1000,keep=all
      ends: It changes only sums, which give places to store at and bound no loop.
  - id: 0f71880ce3
    file: device_onesweep.h
    becomes: constexpr uint16_t histogram_blocks = tuned(2048, 3);
    judgement: equivalent
    reason: The constant is at most 2,048.
  - id: 109c53c099
    file: device_onesweep.h
    becomes: for (uint8_t item = 0; item < histogram_items; item++) {
    judgement: equivalent
    reason: A thread has at most 8 items.
  - id: 0f480ceb8e
    file: device_onesweep.h
    becomes: inline uint32_t sweep_tiles(const sweep_request &sort) {
    judgement: too-large
    reason: The size of the tiles' counts overflows at 2^24 tiles, which is over 2^32 items.
  - id: 045cf3c4da
    file: device_onesweep.h
    becomes: inline const char *next_step(mover &step, const mover &whole, void *spare, uint8_t passes_left, uint64_t n,
    judgement: equivalent
    reason: There are at most 19 passes.
  - id: 000edf0886
    file: device_packed_store.h
    becomes: constexpr uint16_t pack_tile = tuned(256, 16);
    judgement: equivalent
    reason: The constant is at most 256.
  - id: 03b538c5d0
    file: device_packed_store.h
    becomes: if (threadIdx.x != 0) {
    judgement: equivalent
    reason: The other threads all store the same count, which GPUs allow and sim notes.
  - id: 202fb80545
    file: device_packed_store.h
    becomes: for (uint64_t tile = blockIdx.x; tile * pack_tile <= pack.n; tile += gridDim.x) {
    judgement: equivalent
    reason: The extra tile keeps nothing, and reads only the last sum.
  - id: 064936cfaa
    file: device_stream_select.h
    becomes: prefetch_tile(in, select.n + sizeof(T), tile_part::size * sizeof(T));
    judgement: equivalent
    reason: It changes only which tiles are prefetched, and a prefetch reaches no 16-byte unit outside the array.
  - id: 2269c162f3
    file: device_stream_select.h
    becomes: prefetch_tile(in, select.n * sizeof(T), tile_part::size + sizeof(T));
    judgement: equivalent
    reason: It changes only which bytes of the array are prefetched.
  - id: 0e41d540cf
    file: device_stream_select.h
    becomes: part.for_items([&](uint16_t row, uint32_t item) {
    judgement: equivalent
    reason: There are at most 8 rows.
  - id: 46c8ea9e27
    file: device_stream_select.h
    becomes: for (uint32_t item = 0; item <= width; item++) {
    judgement: equivalent
    reason: A row's marks have only `width` bits, so the extra step stores nothing.
  - id: 0ceda50519
    file: device_stream_sum.h
    becomes: inline uint64_t *take_sum_workspace(uint64_t n, uint16_t item_bytes, arena &scratch) {
    judgement: equivalent
    reason: An item has at most 8 bytes.
  - id: 14286cd32d
    file: digit_chain.h
    becomes: constexpr uint8_t digit_window = 2;
    judgement: equivalent
    reason: The constant is 2.
  - id: 14e8cf211e
    file: digit_chain.h
    becomes: uint16_t pass;
    judgement: equivalent
    reason: There are at most 19 passes.
  - id: 0c53bc5bf2
    file: digit_chain.h
    becomes: __device__ uint64_t *word_of(uint32_t tile) const {
    judgement: too-large
    reason: The index overflows at 2^24 tiles, which is over 2^32 items.
  - id: 14831a6d42
    file: digit_chain.h
    becomes: for (uint16_t step = 0; step < digit_window; step++) {
    judgement: equivalent
    reason: The loop ends at 2.
  - id: 044852d311
    file: digit_chain.h
    becomes: for (uint8_t step = 0; step < digit_window; step++) {
    judgement: equivalent
    reason: The loop ends at 2.
  - id: 182a9529fe
    file: edge_reduce_owner.cu
    becomes: uint64_t high = vertices;
    judgement: equivalent
    reason: The search still reads only the vertices' ends, and finds the same owner for each edge that has one.
  - id: 03508b6439
    file: edge_reduce_walk.cu
    becomes: const uint32_t edges = tile.boundaries[vertex_tile - 1];
    judgement: too-large
    reason: It needs 2^32 items in one block's segments.
  - id: 019ac3ed95
    file: grid.h
    becomes: return uint32_t{gridDim.x} * blockDim.x;
    judgement: equivalent
    reason: The grids that use it have at most 2^24 threads.
  - id: 10f9f568b3
    file: keys.h
    becomes: uint16_t shift;
    judgement: equivalent
    reason: The shift is below 128.
  - id: 07ea601ad1
    file: lookback_select.cu
    becomes: lengths[before.reported] = static_cast<int32_t>(index + 1 - after.last_head);
    judgement: too-large
    reason: It needs a run of 2^31 keys.
    larger:
      backend: cuda
      subject: own/lookback-select
      case: rle:key=u8,n=2^31+4097,runs=none
      ends: It changes only the value of an output.
  - id: 05466e9aa2
    file: lookback_select.cu
    becomes: const uint32_t n = call->n;
    judgement: too-large
    reason: It needs 2^32 items.
    larger:
      backend: cuda
      subject: own/lookback-select
      case: select:type=u8,n=2^32+1000,keep=all
      ends: The whole call is made for fewer items, in a workspace that is large enough.
  - id: 0fe19f08df
    file: onesweep.cu
    becomes: const uint16_t payload = payload_bytes(pc_type_bytes(call->value));
    judgement: equivalent
    reason: A payload has at most 8 bytes.
  - id: 0ecc6f79ca
    file: quicksort.cu
    becomes: uint32_t depth;
    judgement: equivalent
    reason: The depth is at most 16.
  - id: 130c6e659c
    file: quicksort.cu
    becomes: uint16_t room;
    judgement: equivalent
    reason: The ring has at most 32,768 records.
  - id: 038e1b7332
    file: quicksort.cu
    becomes: uint8_t room;
    judgement: equivalent
    reason: The ring only seems fuller than it is, and a range that finds no record is sorted by its block.
  - id: 0d5ecafb6e
    file: quicksort.cu
    becomes: __host__ __device__ uint32_t blocks_for(uint64_t length, uint16_t most) {
    judgement: equivalent
    reason: A range gets at most 2,048 blocks.
  - id: 07697ff8f6
    file: quicksort.cu
    becomes: __host__ __device__ uint8_t blocks_for(uint64_t length, uint32_t most) {
    judgement: too-large
    reason: It needs a range of 256 blocks, which is over 522,240 keys.
    larger:
      backend: sim
      subject: own/quicksort
      case: sort:n=2^20,input=nas-is
  - id: 09d7915821
    file: quicksort.cu
    becomes: return static_cast<uint8_t>(smaller<uint64_t>(divide_up(length, split_tile), most));
    judgement: too-large
    reason: It needs a range of 256 blocks, which is over 522,240 keys.
    larger:
      backend: sim
      subject: own/quicksort
      case: sort:n=2^20,input=nas-is
  - id: 29272f1ed2
    file: quicksort.cu
    becomes: ticket <= device_launches &&
    judgement: equivalent
    reason: With 121 launches a round, 16 streams still stay under CUDA's limit of 2,048.
  - id: 38630c93fb
    file: quicksort.cu
    becomes: ticket + 1 < device_launches &&
    judgement: equivalent
    reason: The host launches the range that the device leaves.
  - id: 12a7faa2aa
    file: quicksort.cu
    becomes: "} else if (!__syncthreads_or(threadIdx.x == 0 && keys.depth <= depth_limit && enqueue(sort, keys))) {"
    judgement: equivalent
    reason: It only splits one level deeper before the bitonic sort takes over.
  - id: 49a8c0b4c1
    file: quicksort.cu
    becomes: "} else if (!__syncthreads_or(threadIdx.x == 0 && keys.depth + 1 < depth_limit && enqueue(sort, keys))) {"
    judgement: equivalent
    reason: The bitonic sort only takes over one level sooner.
  - id: 15b3add6bf
    file: quicksort.cu
    becomes: source[((3 * (keys.begin + keys.depth) - number) * golden_ratio >> 16) % keys.length]);
    judgement: equivalent
    reason: The pivot is still one of the range's keys.
  - id: 235bcb714d
    file: quicksort.cu
    becomes: source[((3 * (keys.begin + keys.depth) + number) * golden_ratio << 16) % keys.length]);
    judgement: equivalent
    reason: The pivot is still one of the range's keys.
  - id: 121edaf1df
    file: quicksort.cu
    becomes: "return c < low ? low : smaller(c, a <= b ? b : a);"
    judgement: equivalent
    reason: The pivot is still one of the range's keys.
  - id: 0c2aff6bdb
    file: quicksort.cu
    becomes: "return c + 1 < low ? low : smaller(c, a < b ? b : a);"
    judgement: equivalent
    reason: The pivot is still one of the range's keys.
  - id: 009e60c780
    file: quicksort.cu
    becomes: "return c < low ? low : smaller(c, a + 1 < b ? b : a);"
    judgement: equivalent
    reason: The pivot is still one of the range's keys.
  - id: 0303a10b10
    file: quicksort.cu
    becomes: __device__ bool split(const quicksort<Key> &sort, split_record &record, const range &keys, uint8_t block,
    judgement: too-large
    reason: It needs a range of over 256 blocks, which is over 524,288 keys.
    larger:
      backend: sim
      subject: own/quicksort
      case: sort:n=2^20,input=nas-is
  - id: 09e821472e
    file: quicksort.cu
    becomes: const pairs<Key> target = sort.buffer(keys.depth - 1, keys.begin);
    judgement: equivalent
    reason: Only the depth's parity chooses the buffer.
  - id: 3c1a997e40
    file: quicksort.cu
    becomes: const bool goes_left = code <= pivot || (code == pivot && index % 2 == 0);
    judgement: equivalent
    reason: Keys that equal the pivot may go to either side, and the limit on depth still ends the splitting.
  - id: 08c98fa373
    file: quicksort.cu
    becomes: const uint16_t blocks = blocks_for(keys.length, blocks_each);
    judgement: equivalent
    reason: A range gets at most 2,048 blocks.
  - id: 1f3fbcf8cb
    file: quicksort.cu
    becomes: dispatch(sort, {keys.begin, left, keys.depth - 1}, sorter);
    judgement: missed
    reason: The depth keeps its parity, so the output is right, but it no longer bounds the rounds, and keys placed
      against the pivots could be split for ever.
  - id: 104281bafc
    file: quicksort.cu
    becomes: const uint8_t head = ring.tail;
    judgement: too-large
    reason: It needs 256 records before a later round, which takes some hundreds of thousands of keys.
    larger:
      backend: sim
      subject: own/quicksort
      case: sort:n=2^20,input=nas-is
  - id: 1ecb98caa0
    file: rank_argsort.cu
    becomes: "return call->n >= most_keys ? \"it compares all pairs, and so takes only few keys\" : nullptr;"
    judgement: equivalent
    reason: It only declines more cases, those with exactly the most keys.
  - id: 21d70de4b9
    file: workspace.h
    becomes: return used + alignment + 1;
    judgement: equivalent
    reason: It only asks for two more bytes of scratch.
