// Run-length encoding calls reduce_by_key, which pads its last tile with the last key so that no run starts in the
// padding. A NaN differs from itself, so a run starts at each place there, and is written out. This loads and flags
// a tile as the kernel does, with one thread on the host, so it needs no GPU.
// hipcc -std=gnu++17 --offload-arch=gfx90a rocprim-nan-padding.hip && ./a.out
// It exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <rocprim/config.hpp>
#include <rocprim/rocprim_version.hpp>

#undef ROCPRIM_DEVICE
#define ROCPRIM_DEVICE __host__ __device__
#define threadIdx dim3(0, 0, 0)
#define __syncthreads() (void)0
#include <rocprim/functional.hpp>

#include <rocprim/device/detail/device_reduce_by_key.hpp>

#include <cmath>
#include <cstdio>

int main() {
    using namespace rocprim::detail::reduce_by_key;
    constexpr unsigned n = 2, tile = 8;
    constexpr auto direct = rocprim::block_load_method::block_load_direct;
    const double input[n] = {1, NAN};
    const unsigned ones[n] = {1, 1};
    double keys[tile];
    unsigned values[tile], heads[tile];

    load_helper<double, unsigned, 1, tile, direct, direct> loader;
    decltype(loader)::storage_type load_storage;
    loader.load_keys_values(input, ones, true, n, keys, values, load_storage);

    discontinuity_helper<double, 1> flagger;
    decltype(flagger)::storage_type flag_storage;
#if ROCPRIM_VERSION_MAJOR >= 3
    flagger.flag_heads(input, keys, rocprim::equal_to<double>(), heads, true, true, n, flag_storage);
#else
    flagger.flag_heads(input, keys, rocprim::equal_to<double>(), heads, true, flag_storage);
#endif

    unsigned runs = 0;
    for (unsigned head : heads) {
        runs += head;
    }
    printf("the %u keys {1, NaN} start %u runs in a tile of %u\n", n, runs, tile);
    return runs == n ? 0 : 1;
}
