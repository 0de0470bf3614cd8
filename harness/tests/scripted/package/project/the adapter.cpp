#include <primcheck/subject.h>

#include <gather.cuh>

static const char *run(const pc_call *call) {
    launch_gather(static_cast<const uint32_t *>(call->items_in), call->indices_in,
                  static_cast<uint32_t *>(call->items_out), call->n, call->stream);
    return nullptr;
}

PC_SUBJECT("demanding/gather", PC_GATHER, nullptr, nullptr, nullptr, nullptr, run);
