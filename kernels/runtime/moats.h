// Memory between unmapped addresses, as pc_backend describes it.
#pragma once

#include <cstddef>

namespace pc {

bool has_moats(int device);
const char *map_between_moats(size_t *bytes, void **memory);
void unmap(void *memory, size_t bytes);

} // namespace pc
