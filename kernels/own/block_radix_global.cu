#include "device_block_radix.h"

namespace pc::own {

using in_global = block_radix<index_space::global>;

PC_SUBJECT("own/block-radix-global", PC_SORT | PC_SEGSORT, nullptr, nullptr, in_global::accept,
           size_scratch<in_global::plan>, in_global::run);

} // namespace pc::own
