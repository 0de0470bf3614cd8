// Memory between unmapped addresses, as pc_backend describes it.
#pragma once

#include <cstddef>
#include <cstdint>

// Why the device cannot have moats, or nullptr if it can. The harness looks for this name.
extern "C" __attribute__((visibility("default"))) const char *primcheck_why_no_moats(uint32_t device);

namespace pc {

const char *map_between_moats(size_t *bytes, void **memory);
void unmap(void *memory, size_t bytes);

} // namespace pc
