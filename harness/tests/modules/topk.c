/* Top-k on the host, for the mock backend, where the device's checks run too. The subjects find the largest
 * u32 keys, with 32-bit values or none. */
#include "primcheck/module.h"

static const char *accept(const pc_call *call, pc_contract *contract) {
    (void)contract;
    const bool plain = call->key == PC_U32 && (call->value == PC_NONE || call->value == PC_U32);
    return plain && call->descending ? NULL : "only the largest u32";
}

static const char *accept_any_ties(const pc_call *call, pc_contract *contract) {
    contract->unstable = true;
    contract->clobbers_gaps = true;
    return accept(call, contract);
}

/* Each key counts those that beat it. */
static void keep_best(const pc_call *call, bool later_wins, bool pads) {
    const uint32_t *keys = call->keys_in;
    for (uint64_t s = 0; s < call->segment_count; s++) {
        uint32_t *best = (uint32_t *)call->keys_out + s * call->k;
        for (uint64_t place = 0; pads && place < call->k; place++) {
            best[place] = 0;
        }
        for (int64_t i = call->begins_in[s]; i < call->ends_in[s]; i++) {
            uint64_t place = 0;
            for (int64_t j = call->begins_in[s]; j < call->ends_in[s] && place < call->k; j++) {
                place += keys[j] > keys[i] || (keys[j] == keys[i] && (later_wins ? j > i : j < i));
            }
            if (place < call->k) {
                best[place] = keys[i];
            }
            if (place < call->k && call->value != PC_NONE) {
                ((uint32_t *)call->values_out)[s * call->k + place] = ((const uint32_t *)call->values_in)[i];
            }
        }
    }
}

static const char *right(const pc_call *call) {
    keep_best(call, false, false);
    return NULL;
}

static const char *pads_and_keeps_last(const pc_call *call) {
    keep_best(call, true, true);
    return NULL;
}

static const char *errs(const pc_call *call) {
    (void)call;
    return "no such kernel";
}

PC_SUBJECT("topk/right", PC_TOPK, "", "", accept, NULL, right);
PC_SUBJECT("topk/relaxed", PC_TOPK, "", "", accept_any_ties, NULL, pads_and_keeps_last);
PC_SUBJECT("topk/undeclared", PC_TOPK, "", "", accept, NULL, pads_and_keeps_last);
PC_SUBJECT("topk/errs", PC_TOPK, "", "", accept, NULL, errs);

PC_MODULE(BACKEND, 0, "cc", "", NULL)
