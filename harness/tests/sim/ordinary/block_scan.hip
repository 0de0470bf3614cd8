// A user's kernel that is made of rocPRIM's block-level parts. One block walks through the tiles.
#include <hip/hip_runtime.h>

#include <primcheck/subject.h>
#include <rocprim/block/block_load.hpp>
#include <rocprim/block/block_scan.hpp>
#include <rocprim/block/block_store.hpp>

constexpr unsigned threads = 128;
constexpr unsigned items_a_thread = 3;
constexpr unsigned tile = threads * items_a_thread;

using load =
    rocprim::block_load<uint32_t, threads, items_a_thread, rocprim::block_load_method::block_load_transpose>;
using scan = rocprim::block_scan<uint32_t, threads>;
using store = rocprim::block_store<uint32_t, threads, items_a_thread>;

template <bool Waits>
__global__ void scan_tiles(const uint32_t *in, uint32_t *out, uint64_t n) {
    __shared__ union {
        load::storage_type loading;
        scan::storage_type scanning;
    } storage;
    uint32_t carried = 0;
    for (uint64_t first = 0; first < n; first += tile) {
        const unsigned count = n - first < tile ? n - first : tile;
        uint32_t items[items_a_thread];
        uint32_t total = 0;
        load().load(in + first, items, count, 0U, storage.loading);
        if (Waits) {
            __syncthreads();
        }
        scan().inclusive_scan(items, items, total, storage.scanning);
        for (uint32_t &item : items) {
            item += carried;
        }
        carried += total;
        store().store(out + first, items, count);
        __syncthreads();
    }
}

static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->allows_graph = true;
    const bool plain = call->with == PC_SUM && !call->exclusive && !call->has_init;
    return plain && call->item == PC_U32 && call->item_out == PC_U32 ? nullptr : "only inclusive sums of u32";
}

template <bool Waits>
static const char *run(const pc_call *call) {
    scan_tiles<Waits><<<1, threads, 0, static_cast<hipStream_t>(call->stream)>>>(
        static_cast<const uint32_t *>(call->items_in), static_cast<uint32_t *>(call->items_out), call->n);
    const hipError_t status = hipGetLastError();
    return status == hipSuccess ? nullptr : hipGetErrorString(status);
}

PC_SUBJECT("ordinary/block-scan", PC_SCAN, nullptr, nullptr, accept, nullptr, run<true>);
PC_SUBJECT("ordinary/block-scan-no-barrier", PC_SCAN, nullptr, nullptr, accept, nullptr, run<false>);
