// The comparison that rocPRIM's radix sorts use on short inputs makes its mask on the host as it does on the device, so
// this needs no GPU. Bits 8 to 32 should give 0xffffff00.
// hipcc -std=gnu++17 --offload-arch=gfx90a rocprim-window-mask.hip && ./a.out
// It exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/rocprim_version.hpp>

#include <cstdio>

int main() {
    const volatile unsigned begin_bit = 8, end_bit = 32;
    const rocprim::detail::radix_merge_compare<false, true, unsigned> compare(begin_bit, end_bit - begin_bit);
    printf("rocPRIM %d: the mask is 0x%08x\n", ROCPRIM_VERSION, compare.radix_mask);
    return compare.radix_mask == 0xffffff00 ? 0 : 1;
}
