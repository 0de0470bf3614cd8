// How the ranks of the bucket sort reach each other. Each has a window: an inbox with a notice from every
// rank, then its own keys, grouped by the rank that they go to. A transport is a struct that has:
//
//   static const char *accept(const pc_ranks &ranks);
//   const char *open(const pc_call &call, size_t bytes);
//       Sets `char *window`, this rank's, in device memory. All ranks give the same size.
//   const char *put(const notice *notices);
//       Puts notices[r] at this rank's place in the inbox of rank r.
//   const char *barrier();
//       Afterwards all puts and all windows are complete.
//   template <class Key> const char *get(const uint64_t *ends, uint64_t total, Key *received);
//       Fetches the keys of each notice in the inbox. Those from rank r end at received[ends[r]].
//   const char *close();
//
// All ranks call each of them. After an error they call nothing more.
#pragma once

#include "grid.h"
#include "primcheck/ranks.h"

namespace pc::own {

// "I have `count` keys for you, from my key `first` on."
struct notice {
    uint64_t count;
    uint64_t first;
};

__host__ __device__ constexpr size_t inbox_bytes(uint32_t ranks) {
    return ranks * sizeof(notice);
}

// Memory is reused, and what an earlier run left would hide a get that comes too early.
inline const char *clear_window(char *window, size_t bytes, const pc_call &call) {
    return fill(window, 0, bytes, stream_of(call));
}

template <class Link>
static __global__ void put_notices(Link link, const notice *notices, uint32_t rank, uint32_t ranks) {
    for (uint64_t to = grid_thread(); to < ranks; to += grid_threads()) {
        link.put(static_cast<uint32_t>(to), rank * sizeof(notice), &notices[to]);
    }
    link.complete();
}

template <class Link, class Key>
static __global__ void get_keys(Link link, const notice *inbox, const uint64_t *ends, uint32_t ranks,
                                Key *received) {
    for (uint32_t from = 0; from < ranks; from++) {
        const notice offered = inbox[from];
        for (uint64_t key = grid_thread(); key < offered.count; key += grid_threads()) {
            link.get(&received[ends[from] - offered.count + key], from,
                     inbox_bytes(ranks) + (offered.first + key) * sizeof(Key));
        }
    }
    link.complete();
}

// Most of a transport whose kernels reach other ranks themselves. What derives from it adds `accept`, `open`
// and `close`. A Link goes to the kernels, and has these device functions, in which offsets count a window's
// bytes:
//
//   template <class T> void put(uint32_t rank, size_t offset, const T *from) const;
//   template <class T> void get(T *to, uint32_t rank, size_t offset) const;
//   void complete() const;    Waits for the thread's puts and gets.
template <class Link>
struct direct_transport {
    const pc_call *call;
    char *window;
    Link link;

    const char *put(const notice *notices) const {
        const pc_ranks &ranks = *call->ranks;
        return launch(put_notices<Link>, over_items(ranks.count), stream_of(*call), link, notices, ranks.rank,
                      ranks.count);
    }

    const char *barrier() const {
        return call->ranks->barrier(call->ranks);
    }

    template <class Key>
    const char *get(const uint64_t *ends, uint64_t total, Key *received) const {
        return launch(get_keys<Link, Key>, over_items(total), stream_of(*call), link,
                      reinterpret_cast<const notice *>(window), ends, call->ranks->count, received);
    }
};

} // namespace pc::own
