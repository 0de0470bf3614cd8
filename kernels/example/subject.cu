// The adapter: what acme_scan can do, and how to call it.
#include "scan.h"

#include <primcheck/subject.h>

static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->allows_inplace = true;
    contract->allows_graph = true;
    contract->scratch_alignment = alignof(uint32_t);
    if ((call->item != PC_U32 && call->item != PC_I32) || call->item_out != call->item) {
        return "only 32-bit integers";
    }
    return call->with == PC_SUM && !call->exclusive && !call->has_init ? nullptr
                                                                       : "only inclusive sums from 0";
}

static const char *size_scratch(const pc_call *call, size_t *bytes) {
    *bytes = acme_scan_scratch_words(call->n) * sizeof(uint32_t);
    return nullptr;
}

static const char *run(const pc_call *call) {
    const cudaError_t status =
        acme_scan(static_cast<const uint32_t *>(call->items_in), static_cast<uint32_t *>(call->items_out),
                  call->n, static_cast<uint32_t *>(call->scratch), static_cast<cudaStream_t>(call->stream));
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

PC_SUBJECT("acme/scan", PC_SCAN, "Acme", "1.0", accept, size_scratch, run);
