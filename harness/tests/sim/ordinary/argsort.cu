#include "argsort.h"

#include <primcheck/subject.h>

static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->unstable = true;
    contract->indices_only = true;
    contract->float_order = PC_LESS_ORDER;
    contract->allows_graph = true;
    const bool rows = call->row_length > 0 && call->row_length <= 1024 && call->segment_count <= 65535;
    const bool types = (call->key == PC_F32 || call->key == PC_I32) && call->argsort && call->value == PC_U32;
    return rows && types && !pc_call_has_window(call) ? NULL : "only 32-bit argsorts of short rows";
}

static const char *run(const pc_call *call) {
    const sort_order order = call->descending ? FALLING : RISING;
    const cudaStream_t stream = (cudaStream_t)call->stream;
    int *indices = (int *)call->values_out;
    if (call->segment_count > 0 && call->key == PC_F32) {
        argsort((const float *)call->keys_in, indices, call->row_length, call->segment_count, order, stream);
    } else if (call->segment_count > 0) {
        argsort((const int *)call->keys_in, indices, call->row_length, call->segment_count, order, stream);
    }
    return NULL;
}

PC_SUBJECT("ordinary/argsort", PC_SEGSORT, NULL, NULL, accept, NULL, run);
