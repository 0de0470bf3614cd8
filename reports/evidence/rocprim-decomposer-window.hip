// The comparison with which rocPRIM's radix sorts merge their tiles runs on the host too, so this needs no GPU. With a
// decomposer, and the window from bit 3 to bit 8, it should put the key 7 before the key 32.
// hipcc -std=gnu++17 --offload-arch=gfx90a rocprim-decomposer-window.hip && ./a.out
// It exits with 1 while the fault is there.
#include <hip/hip_runtime.h>

#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/rocprim_version.hpp>

#include <cstdio>

struct Key {
    unsigned number;
};

struct Decomposer {
    __host__ __device__ rocprim::tuple<unsigned &> operator()(Key &key) const {
        return rocprim::tuple<unsigned &>(key.number);
    }
};

int main() {
    const unsigned begin_bit = 3, end_bit = 8;
    const rocprim::detail::radix_merge_compare<false, true, Key, Decomposer> before(begin_bit, end_bit - begin_bit, {});
    const bool right = before(Key{7}, Key{32});
    printf("rocPRIM %d: 7 comes %s 32\n", ROCPRIM_VERSION, right ? "before" : "after");
    return right ? 0 : 1;
}
