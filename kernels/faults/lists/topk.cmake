# A block's second segment starts with the first one's candidates.
fault(stale-list bounds device_topk.h
  [[if (threadIdx.x == 0) { list.count = 0;]] [[if (threadIdx.x == 0 && first_chunk) { list.count = 0;]]
  device_topk.h [[const Key *keys, uint32_t length,]] [[bool first_chunk, const Key *keys, uint32_t length,]]
  device_topk.h [[find_best(list, keys + begin,]] [[find_best(list, chunk == blockIdx.x, keys + begin,]])

# Candidates that find the list full are lost.
fault(overflow-dropped reference device_topk.h [[return place < room;]] [[return place != room;]])

# Keys are told apart by their high 22 bits alone.
fault(coarse-bins reference device_topk.h
  [[candidate{code} << 32]] [[candidate{code} >> (sizeof(Key) == 4 ? 10 : 0) << 32]])

# The worst key of its type is taken for "no key", so a row that is mostly -inf comes up short.
fault(worst-key-as-sentinel reference device_topk.h
  [[to_beat = ~candidate{0};]] [[to_beat = list.make(order.window, 0);]])

# A short last chunk passes on k keys, of which it wrote only some.
fault(short-chunk-counted-whole uninit device_topk.h
  [[smaller<uint64_t>(request.k, segment_length % level.chunk_length);]]
  [[segment_length % level.chunk_length != 0 ? request.k : 0;]])

fault(no-barrier-between-chunks race device_topk.h [[__syncthreads(); // the list has been read]] "")
