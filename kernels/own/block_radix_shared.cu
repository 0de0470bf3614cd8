#include "device_block_radix.h"

namespace pc::own {

using in_shared = block_radix<index_space::shared>;

PC_SUBJECT("own/block-radix-shared", PC_SORT | PC_SEGSORT, nullptr, nullptr, in_shared::accept,
           size_scratch<in_shared::plan>, in_shared::run);

} // namespace pc::own
