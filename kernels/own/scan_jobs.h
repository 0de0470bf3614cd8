// Scans as jobs of the single pass.
#pragma once

#include "arithmetic.h"

namespace pc::own {

template <class Word>
struct scan_job {
    using item = Word;
    using state = Word;

    arithmetic<Word> combine;
    scan_request scan;

    __device__ item load(uint64_t index) const {
        return combine.load(scan.in, scan.format, index);
    }

    __device__ state measure(uint64_t, item value) const {
        return value;
    }

    __device__ state identity() const {
        return combine.identity();
    }

    __device__ state operator()(state first, state second) const {
        return combine(first, second);
    }

    __device__ void store(uint64_t index, item, state before, state after) const {
        const Word init = combine.widen(scan.init_bits, combine.result);
        combine.store(scan.out, index, combine(init, scan.exclusive ? before : after));
    }
};

// What the jobs share whose scan starts again at some items.
template <class Word>
struct restarting_scan {
    struct state {
        Word value;    // since the last start
        Word restarts; // whether there was one; a whole word, so that the struct has no padding
    };

    scan_job<Word> plain;

    __device__ state identity() const {
        return {plain.identity(), 0};
    }

    __device__ state operator()(state first, state second) const {
        return second.restarts != 0 ? second : state{plain(first.value, second.value), first.restarts};
    }

    __device__ void store_at(uint64_t index, state loaded, state before, state after) const {
        plain.store(index, loaded.value, loaded.restarts != 0 ? plain.identity() : before.value, after.value);
    }
};

} // namespace pc::own
