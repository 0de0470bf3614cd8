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
