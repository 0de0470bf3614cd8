/* Subjects for which there are known issues. Each word of $FAULTS adds a fault. */
#include "primcheck/module.h"

#include <stdlib.h>
#include <string.h>

static bool has(const char *word) {
    const char *faults = getenv("FAULTS");
    return faults != NULL && strstr(faults, word) != NULL;
}

static const char *accept_bytes(const pc_call *call, pc_contract *contract) {
    (void)contract;
    const char *from_ptx = getenv("CUDA_FORCE_PTX_JIT");
    if (has("quotes")) {
        return getenv("TOKEN");
    }
    if (has("declines") || (has("no-ptx") && from_ptx != NULL && from_ptx[0] == '1')) {
        return "declined";
    }
    return call->key == PC_U8 ? NULL : "only u8";
}

static const char *flag_heads(const pc_call *call) {
    static uint32_t calls;
    const uint8_t *keys = call->keys_in;
    const bool second_call = ++calls == 2;
    for (uint64_t i = 0; i < call->n - has("unwritten"); i++) {
        call->flags_out[i] = !has("zeros") && (i == 0 || keys[i] != keys[i - 1]);
    }
    if (has("first")) {
        call->flags_out[0] = 7;
    }
    if (has("middle") || (has("later") && second_call)) {
        call->flags_out[call->n / 2] = 9;
    }
    if (has("past")) {
        call->flags_out[call->n] = 0;
    }
    if (has("before")) {
        call->flags_out[-1] = 0;
    }
    if (has("input")) {
        ((uint8_t *)call->keys_in)[1] ^= 1;
    }
    if (has("dies") && second_call) {
        abort();
    }
    return has("error") ? "it gave up" : NULL;
}

static const char *accept_floats(const pc_call *call, pc_contract *contract) {
    (void)contract;
    return call->key == PC_F32 && !call->nontrivial ? NULL : "only f32";
}

/* As CUB does, it writes the last key of each run. */
static const char *encode_runs(const pc_call *call) {
    const float *keys = call->keys_in;
    float *out = call->keys_out;
    int64_t count = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        if (i == 0 || keys[i] != keys[i - 1]) {
            call->lengths_out[count++] = 0;
        }
        out[count - 1] = keys[i];
        call->lengths_out[count - 1]++;
    }
    call->count_out[0] = count;
    if (has("key")) {
        out[count - 1] = 123;
    }
    if (has("length")) {
        call->lengths_out[count - 1]++;
    }
    if (has("tail")) {
        out[count] = 0;
    }
    return NULL;
}

PC_SUBJECT(.name = "listed/heads", .ops = PC_HEADS, .version = "1.0", .accept = accept_bytes,
           .run = flag_heads);
PC_SUBJECT(.name = "cub/run-length", .ops = PC_RLE, .version = "3.0.1", .accept = accept_floats,
           .run = encode_runs);
PC_MODULE(BACKEND, 0, "cc", "", NULL)
