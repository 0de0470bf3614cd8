// rocPRIM keeps keys in shared memory as raw_storage, which must be aligned as the keys are. This needs no GPU.
// hipcc -std=gnu++17 --offload-arch=gfx90a rocprim-storage-alignment.hip && ./a.out
// It exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <rocprim/detail/various.hpp>

#include <cstdio>

int main() {
    using key = unsigned __int128;
    constexpr size_t alignment = alignof(rocprim::detail::raw_storage<key>);
    printf("a key needs %zu bytes of alignment, and its storage has %zu\n", alignof(key), alignment);
    return alignment >= alignof(key) ? 0 : 1;
}
