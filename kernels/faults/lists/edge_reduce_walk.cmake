# One step for each edge does not get past vertices with few edges, or none.
fault(one-step-walk reference edge_reduce_walk.cu [[while (number >=]] [[if (number >=]])

# One vertex with all the edges overflows a degree of 12 bits, which stands for one of 32.
fault(narrow-degree reference edge_reduce_walk.cu
  [[end - hillis_steele(tile.boundaries, end - begin,]]
  [[begin + (end - begin) % 4096 - hillis_steele(tile.boundaries, (end - begin) % 4096,]])

fault(last-block-stores-all bounds device_edge_reduce.h [[if (thread < count) {]] [[{]])

fault(empty-vertex-unwritten reference device_edge_reduce.h
  [[if (thread < count) {]] [[if (thread < count && vertices.begins[thread] != vertices.ends[thread]) {]])

fault(no-barrier-before-results race device_edge_reduce.h [[__syncthreads(); // the totals are complete]] "")

# A long segment takes another path, which leaves the register as the block's last long segment left it.
fault(stale-after-long-segment reference device_edge_reduce.h
  [[current = vertex; gathered = combine.identity();]]
  [[const auto is_long = [&](uint32_t v) { return vertices.ends[v] - vertices.begins[v] > 32768; };
    current = vertex;
    gathered = vertex >= 2 && is_long(vertex) && is_long(vertex - 2) ? gathered : combine.identity();]])

# Every item ties with a NaN, so the segment's first item wins.
fault(argmax-misses-nan reference device_edge_reduce.h
  [[&& combine.is_nan(item) == combine.is_nan(totals[vertex])]] "")
