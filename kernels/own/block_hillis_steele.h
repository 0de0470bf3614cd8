// A block's scan through shared memory alone, one item a thread.
#pragma once

#include "portable/platform.h"

namespace pc::own {

// Returns the caller's inclusive prefix. Every thread's is then in `prefixes`, until the next barrier.
template <uint32_t Threads, class T, class Combine>
__device__ T hillis_steele(T (&prefixes)[Threads], T value, const Combine &combine) {
    const uint32_t thread = threadIdx.x;
    prefixes[thread] = value;
    __syncthreads();
    for (uint32_t step = 1; step < Threads; step *= 2) {
        if (thread >= step) {
            value = combine(prefixes[thread - step], value);
        }
        __syncthreads(); // all have read this step's prefixes
        prefixes[thread] = value;
        __syncthreads(); // all have written the next step's
    }
    return value;
}

} // namespace pc::own
