// rocprim::transform stores each whole tile with this function whenever it is given pointers, and the sorts copy with
// transform. An array need only be aligned as its items are. This runs the function on the host, so it needs no GPU.
// hipcc -std=gnu++17 --offload-arch=gfx90a -Xarch_host -fsanitize=alignment -Xarch_host -fsanitize-trap=alignment \
//     rocprim-vector-alignment.hip && ./a.out
// It exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <rocprim/config.hpp>
#include <rocprim/intrinsics.hpp>
#include <rocprim/types.hpp>

#undef ROCPRIM_DEVICE
#define ROCPRIM_DEVICE __host__ __device__
#include <rocprim/block/block_store_func.hpp>

#include <csignal>
#include <cstdio>
#include <cstdlib>

int main() {
    signal(SIGILL, [](int) {
        fputs("it stores 16 bytes at once, 4 bytes past a boundary\n", stderr);
        _Exit(1);
    });
    alignas(16) static unsigned array[8];
    alignas(16) unsigned items[4] = {};
    unsigned *volatile output = array + 1;
    rocprim::block_store_direct_blocked_cast<rocprim::uint128_t, 64>(0, output, items);
    puts("each store is aligned");
    return 0;
}
