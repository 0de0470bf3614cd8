// rocPRIM's look-back keeps words in the scratch that it reads and writes atomically. Its documentation asks for no
// alignment, so it must align them itself. The host lays them out, so this needs no GPU.
// hipcc -std=gnu++17 --offload-arch=gfx90a rocprim-scratch-alignment.hip && ./a.out
// It exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

// The next header needs this one, and does not include it.
#include <rocprim/functional.hpp>

#include <rocprim/device/detail/lookback_scan_state.hpp>

#include <cstdint>
#include <cstdio>
#include <cstring>

int main() {
    alignas(256) static char scratch[4096];
    // The state's only member points to its 8-byte words.
    const auto state = rocprim::detail::lookback_scan_state<unsigned>::create(scratch + 4, 2);
    uintptr_t words = 0;
    static_assert(sizeof state == sizeof words);
    memcpy(&words, &state, sizeof words);
    printf("with the scratch 4 bytes past a boundary, its 8-byte words are %u past one\n", unsigned(words % 8));
    return words % 8 == 0 ? 0 : 1;
}
