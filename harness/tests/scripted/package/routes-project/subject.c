#include <primcheck/subject.h>

void launch_gather(const uint32_t *items, const int64_t *indices, uint32_t *gathered, uint64_t n,
                   void *stream);

static const char *run(const pc_call *call) {
    launch_gather(call->items_in, call->indices_in, call->items_out, call->n, call->stream);
    return NULL;
}

PC_SUBJECT("routes/gather", PC_GATHER, NULL, NULL, NULL, NULL, run);
