// Each subject in this folder is an inclusive sum of u32, with a tile for each block. It is slow and simple
// but for one idiom, which it gets right or wrong.
#pragma once

#include <initializer_list>
#include <primcheck/subject.h>

#ifdef __HIPCC__
#define RUNTIME(name) hip##name
#else
#define RUNTIME(name) cuda##name
#endif

constexpr unsigned tile = 32;

struct scan_job {
    const unsigned *in;
    unsigned *out;
    unsigned n;
    unsigned tiles;
    unsigned *counter; // starts as 0, like the next two
    unsigned *flags;   // one for each tile
    unsigned *totals;  // likewise
    unsigned *spare;   // one for each item, and unwritten
    RUNTIME(Stream_t) stream;
};

__device__ inline unsigned sum_of(const unsigned *items, unsigned from, unsigned to) {
    unsigned sum = 0;
    for (unsigned i = from; i < to; i++) {
        sum += items[i];
    }
    return sum;
}

__device__ inline unsigned tile_total(const scan_job &job, unsigned number) {
    return sum_of(job.in, number * tile, min(job.n, (number + 1) * tile));
}

__device__ inline void write_tile(const scan_job &job, unsigned number, unsigned before) {
    const unsigned i = number * tile + threadIdx.x;
    if (i < job.n) {
        job.out[i] = before + sum_of(job.in, number * tile, i + 1);
    }
}

inline const char *accept(const pc_call *call, pc_contract *) {
    const bool plain = call->with == PC_SUM && !call->exclusive && !call->has_init && call->n > 0;
    return plain && call->item == PC_U32 && call->item_out == PC_U32 ? nullptr : "only inclusive sums of u32";
}

inline const char *size_scratch(const pc_call *call, size_t *bytes) {
    *bytes = (1 + 2 * ((call->n + tile - 1) / tile) + call->n) * sizeof(unsigned);
    return nullptr;
}

template <void Launch(scan_job)>
const char *run(const pc_call *call) {
    const unsigned n = static_cast<unsigned>(call->n);
    const unsigned tiles = (n + tile - 1) / tile;
    unsigned *words = static_cast<unsigned *>(call->scratch);
    const auto stream = static_cast<RUNTIME(Stream_t)>(call->stream);
    (void)RUNTIME(MemsetAsync)(words, 0, (1 + 2 * tiles) * sizeof *words, stream);
    Launch({static_cast<const unsigned *>(call->items_in), static_cast<unsigned *>(call->items_out), n, tiles,
            words, words + 1, words + 1 + tiles, words + 1 + 2 * tiles, stream});
    const auto status = RUNTIME(GetLastError)();
    return status == RUNTIME(Success) ? nullptr : RUNTIME(GetErrorString)(status);
}

template <void (*...Kernels)(scan_job)>
void launch_each(scan_job job) {
    for (void (*kernel)(scan_job) : {Kernels...}) {
        kernel<<<job.tiles, tile, 0, job.stream>>>(job);
    }
}

#define LAUNCHER(name, ...)                                                                                  \
    PC_SUBJECT("rules/" name, PC_SCAN, nullptr, nullptr, accept, size_scratch, run<__VA_ARGS__>)
#define KERNELS(name, ...) LAUNCHER(name, launch_each<__VA_ARGS__>)
