// rocPRIM's merge in place sizes its scratch by the logarithm of the longer input, which it takes to be 64 if
// both are empty. Asking for the size launches nothing, so this needs no GPU. hipcc -std=gnu++17
// --offload-arch=gfx90a rocprim-merge-inplace-empty.hip && ./a.out It exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <chrono>
#include <cstdio>
#include <iostream>

// The second header uses the first without including it.
#include <rocprim/type_traits_functions.hpp>

#include <rocprim/device/device_merge_inplace.hpp>

int main() {
    static unsigned keys[2];
    size_t for_none = 0, for_two = 0;
    if (rocprim::merge_inplace(nullptr, for_none, keys, 0, 0) != hipSuccess ||
        rocprim::merge_inplace(nullptr, for_two, keys, 1, 1) != hipSuccess) {
        return 2;
    }
    printf("it asks for %zu bytes to merge no keys, and for %zu to merge two\n", for_none, for_two);
    return for_none > for_two ? 1 : 0;
}
