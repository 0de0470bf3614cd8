# A vertex with no edges takes the next vertex's first.
fault(empty-vertex-owns-edge reference edge_reduce_owner.cu
  "static_cast<uint64_t>(ends[middle]) > edge"
  "static_cast<uint64_t>(ends[middle]) > edge || (middle > 0 && ends[middle - 1] == static_cast<int64_t>(edge))")

fault(last-block-taken-as-full bounds edge_reduce_owner.cu [[vertices.count - 1]] [[vertex_tile - 1]])

fault(plain-add race device_edge_reduce.h [[atomic_add(total, value);]] [[*total += value;]])

fault(ties-go-to-last reference
  device_edge_reduce.h [[atomic_min(&winners[vertex], edge);]]
                       [[atomic_compare_swap(&winners[vertex], no_edge, edge); atomic_max(&winners[vertex], edge);]])
