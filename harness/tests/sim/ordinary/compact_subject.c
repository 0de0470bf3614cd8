/* An adapter in C. */
#include <primcheck/subject.h>

uint32_t compact_odd(const uint32_t *items, uint32_t *kept, int n);
void store_count(int64_t *device, int64_t count);

static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->synchronous = true;
    return call->by_predicate && pc_type_bytes(call->item) == 4 ? NULL : "only 32-bit items, by predicate";
}

static const char *run(const pc_call *call) {
    store_count(call->count_out, compact_odd(call->items_in, call->items_out, (int)call->n));
    return NULL;
}

PC_SUBJECT(.name = "ordinary/compact", .ops = PC_SELECT, .accept = accept, .run = run);
