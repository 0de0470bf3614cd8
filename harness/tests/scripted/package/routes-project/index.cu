#include <cstdint>

__device__ int64_t index_at(const int64_t *indices, uint64_t place) {
    return indices[place];
}
